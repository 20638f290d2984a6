#include "batch/plan.h"

#include "base/names.h"
#include "image/read.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void item_free(item *photo) {
    free(photo->image);
    free(photo->name);
    free(photo->problem);
    json_decref(photo->own);
}

static char *without_extension(const char *path) {
    return text_format("%.*s", path_stem_length(path), path);
}

bool plan_add(plan *photos, item added, app_error *error) {
    if (photos->count == photos->capacity) {
        const size_t capacity = 2 * photos->capacity + 64;
        item *items = realloc(photos->items, capacity * sizeof *items);
        if (!items) {
            item_free(&added);
            return app_fail_memory(error);
        }
        photos->items = items;
        photos->capacity = capacity;
    }
    if (!added.name)
        added.name = without_extension(path_base(added.image));
    photos->items[photos->count++] = added;
    return true;
}

static bool add_folder(plan *photos, const char *folder, const input_set *avoid, app_error *error) {
    listing found;
    app_error cause;
    bool done = listing_read(folder, avoid, &found, &cause) ||
                plan_add(photos, (item){text_format("%s", folder), .problem = text_format("%s", cause.message)}, error);
    for (size_t i = 0; done && i < found.count; i++) {
        const listed_file *file = &found.files[i];
        char *problem = file->problem ? text_format("%s", strerror(file->problem)) : NULL;
        done = plan_add(photos,
                        (item){text_format("%s", file->path), without_extension(file->relative), .problem = problem},
                        error);
    }
    listing_free(&found);
    return done;
}

bool plan_add_path(plan *photos, const char *path, const input_set *avoid, app_error *error) {
    if (is_folder(path))
        return add_folder(photos, path, avoid, error);
    // A shell's * and the output of find bring in whatever lies among the photos.
    if (!is_picture_file(path) && access(path, R_OK) == 0) {
        photos->passed_over++;
        return true;
    }
    return plan_add(photos, (item){.image = text_format("%s%s", file_is_standard(path) ? "./" : "", path)}, error);
}

void plan_drop(plan *photos, bool (*unwanted)(const item *photo, const void *user), const void *user) {
    size_t kept = 0;
    for (size_t i = 0; i < photos->count; i++)
        if (unwanted(&photos->items[i], user))
            item_free(&photos->items[i]);
        else
            photos->items[kept++] = photos->items[i];
    photos->count = kept;
}

const char *item_hint(const item *photo, const listing *hints, const char *role, app_error *error) {
    const char *name = photo->fixed_name ? path_base(photo->image) : photo->name;
    char *stem = photo->fixed_name || photo->keeps_extension ? without_extension(name) : NULL;
    const char *path = listing_find(hints, stem ? stem : name, role, error);
    free(stem);
    return path;
}

bool item_options(const item *photo, const options *values, options *own, app_error *error) {
    *own = *values;
    return !photo->own || options_from_json(own, photo->own, NULL, error);
}

void plan_free(plan *photos) {
    for (size_t i = 0; i < photos->count; i++)
        item_free(&photos->items[i]);
    free(photos->items);
    *photos = (plan){0};
}
