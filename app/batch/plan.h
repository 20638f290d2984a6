// The list of a batch's photos, and the names of their results.
#ifndef APP_BATCH_PLAN_H
#define APP_BATCH_PLAN_H

#include "batch/folder.h"
#include "options/options.h"

// Owns its strings and JSON.
typedef struct item {
    char *image;
    char *name;           // of its results: below the output folder, without an extension
    char *problem;        // why it fails before it starts, or null
    json_t *own;          // options of its own, or null
    json_t *annotation;   // the COCO annotation that it stands for, or null; borrowed
    int size[2];          // that the photo is said to have, or zeros
    bool fixed_name;      // a list or a COCO file chose the name
    bool keeps_extension; // the name ends with the photo's, to tell it from another's
} item;

// Starts as {0}.
typedef struct plan {
    item *items;
    size_t count, capacity;
    size_t passed_over; // files that were named but are no pictures
} plan;

// Takes over the item. Without a name it gets its file's.
bool plan_add(plan *photos, item added, app_error *error);

// Adds a file, or the photos of a folder outside `avoid`.
bool plan_add_path(plan *photos, const char *path, const input_set *avoid, app_error *error);

// Adds the entries of a list: a path or a JSON object on each line. `name` is the list's own path.
bool plan_add_list(plan *photos, const byte_array *text, const char *name, const input_set *avoid, app_error *error);

// Drops the items for which `unwanted` is true.
void plan_drop(plan *photos, bool (*unwanted)(const item *photo, const void *user), const void *user);

// Sorts the items, drops repeats, and gives photos of one name different ones. Refuses results that still collide.
bool plan_settle_names(plan *photos, const options *values, app_error *error);

// The path of a result below the output folder. The caller frees it.
char *item_result(const item *photo, const options *values, output_kind kind);

// The item's file in a folder of hints, as listing_find() gives it.
const char *item_hint(const item *photo, const listing *hints, const char *role, app_error *error);

// The batch's options with the item's own on top. They borrow from both.
bool item_options(const item *photo, const options *values, options *own, app_error *error);

void plan_free(plan *photos);

#endif
