// The names of results. A photo's name is its file's, below the folder that it was found in. If photos from different
// folders would share one, all keep their path below the folder that holds them all. If a.jpg and a.png still share
// one, both keep their extension. Names depend on the set of photos alone, so every shard finds the same.
#include "batch/plan.h"

#include "base/names.h"
#include "image/write.h"

#include <stdlib.h>
#include <string.h>

char *item_result(const item *photo, const options *values, output_kind kind) {
    if (kind == OUTPUT_CUTOUT)
        return text_format("%s.%s", photo->name, format_extension(values->format));
    const char *extension = kind == OUTPUT_RLE ? "json" : kind == OUTPUT_OUTLINE ? "svg" : "png";
    return text_format("%s.%s.%s", photo->name, output_names[kind], extension);
}

static int by_name(const void *first, const void *second) {
    const item *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    if (order == 0)
        order = strcmp(path_base(a->image), path_base(b->image));
    return order ? order : strcmp(a->image, b->image);
}

static void sort(plan *photos) {
    if (photos->count)
        qsort(photos->items, photos->count, sizeof *photos->items, by_name);
}

// Links are resolved in the folder only, since a link's own name is the one that its user knows.
static char *real_folder(const char *path) {
    char *folder = path_folder(path), *real = realpath(folder, NULL);
    free(folder);
    return real;
}

static bool in_one_folder(const item *a, const item *b) {
    char *first = real_folder(a->image), *second = real_folder(b->image);
    const bool same = first && second && strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

static bool may_be_renamed(const item *photo) {
    return !photo->fixed_name && !photo->problem;
}

static bool shares_name_with_next(const item *photo, const plan *photos) {
    return photo + 1 < photos->items + photos->count && !photo[0].problem && !photo[1].problem &&
           strcmp(photo[0].name, photo[1].name) == 0;
}

static bool is_repeated(const item *photo, const void *photos) {
    return shares_name_with_next(photo, photos) && strcmp(path_base(photo[0].image), path_base(photo[1].image)) == 0 &&
           (photo[0].own == photo[1].own || json_equal(photo[0].own, photo[1].own)) &&
           (strcmp(photo[0].image, photo[1].image) == 0 || in_one_folder(photo, photo + 1));
}

static bool folders_clash(const plan *photos) {
    for (const item *photo = photos->items; photo < photos->items + photos->count; photo++)
        if (shares_name_with_next(photo, photos) && may_be_renamed(photo) && may_be_renamed(photo + 1) &&
            !in_one_folder(photo, photo + 1))
            return true;
    return false;
}

static void rename_item(item *photo, char *name) {
    free(photo->name);
    photo->name = name;
}

static void name_by_whole_path(plan *photos) {
    const char *first = NULL;
    size_t shared = 0;
    for (item *photo = photos->items; photo < photos->items + photos->count; photo++) {
        char *folder = may_be_renamed(photo) ? real_folder(photo->image) : NULL;
        if (!folder) {
            photo->fixed_name = true;
            continue;
        }
        const char *base = path_base(photo->image);
        rename_item(photo, text_format("%s/%.*s", folder[1] ? folder : "", path_stem_length(base), base));
        free(folder);
        if (!first) {
            first = photo->name;
            shared = (size_t)(path_base(first) - first);
        }
        while (strncmp(first, photo->name, shared) != 0 || first[shared - 1] != '/')
            shared--;
    }
    for (item *photo = photos->items; photo < photos->items + photos->count; photo++)
        if (may_be_renamed(photo))
            rename_item(photo, text_format("%s", photo->name + shared));
}

static void keep_clashing_extensions(plan *photos) {
    for (item *photo = photos->items; photo < photos->items + photos->count; photo++)
        if (shares_name_with_next(photo, photos) && may_be_renamed(photo) && may_be_renamed(photo + 1))
            photo[0].keeps_extension = photo[1].keeps_extension = true;
    for (item *photo = photos->items; photo < photos->items + photos->count; photo++)
        if (photo->keeps_extension)
            rename_item(photo, text_format("%s%s", photo->name, photo->image + path_stem_length(photo->image)));
}

// `writers` maps each result to the position of the item that writes it.
static bool claim_results(const plan *photos, size_t index, const options *values, json_t *writers, app_error *error) {
    const item *photo = &photos->items[index];
    options own;
    bool done = item_options(photo, values, &own, error);
    for (output_kind kind = 0; done && kind < OUTPUT_KINDS; kind++) {
        if (!(values->write >> kind & 1))
            continue;
        char *result = item_result(photo, &own, kind);
        const json_t *rival = json_object_get(writers, result);
        if (rival)
            done = app_fail(error, APP_BAD_USAGE,
                            "%s and %s would both be written as %s: rename one, or give it a \"name\" in a list",
                            photos->items[json_integer_value(rival)].image, photo->image, result);
        else if (json_object_set_new_nocheck(writers, result, json_integer((json_int_t)index)) != 0)
            done = app_fail_memory(error);
        free(result);
    }
    return done;
}

static void sort_without_repeats(plan *photos) {
    sort(photos);
    plan_drop(photos, is_repeated, photos);
}

bool plan_settle_names(plan *photos, const options *values, app_error *error) {
    if (!photos->count)
        return true;
    sort_without_repeats(photos);
    if (folders_clash(photos)) {
        name_by_whole_path(photos);
        sort_without_repeats(photos);
    }
    keep_clashing_extensions(photos);
    json_t *writers = json_object();
    bool done = true;
    for (size_t i = 0; done && i < photos->count; i++)
        done = photos->items[i].problem || claim_results(photos, i, values, writers, error);
    json_decref(writers);
    return done;
}
