#include "calibrate/examples.h"

#include "base/names.h"
#include "batch/lines.h"
#include "batch/plan.h"
#include "calibrate/pairing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A listing without a folder was not asked for.
typedef struct paired_folders {
    listing truths, trimaps, priors;
} paired_folders;

static bool find_hint(const listing *hints, const item *photo, const char *role, const char **path, app_error *error) {
    *path = hints->folder ? listing_find(hints, photo->name, role, error) : NULL;
    return *path || !hints->folder;
}

static char *copy_of(const char *path) {
    return path ? text_format("%s", path) : NULL;
}

static bool add_photo(example_list *examples, const item *photo, const paired_folders *folders, app_error *error) {
    const char *truth = NULL, *trimap = NULL, *prior = NULL;
    if (photo->problem)
        return app_fail(error, APP_BAD_INPUT, "%s: %s", photo->image, photo->problem);
    if (!input_set_add(&examples->files, photo->image, error) ||
        !mask_find(&folders->truths, photo->name, mattes_first, &truth, error))
        return false;
    if (!truth) {
        examples->without_truth++;
        return true;
    }
    if (!find_hint(&folders->trimaps, photo, "trimap", &trimap, error) ||
        !find_hint(&folders->priors, photo, "prior", &prior, error))
        return false;
    examples->items[examples->count++] =
        (example){copy_of(photo->image), copy_of(truth), copy_of(trimap), copy_of(prior)};
    return input_set_add(&examples->files, truth, error) && input_set_add(&examples->files, trimap, error) &&
           input_set_add(&examples->files, prior, error);
}

static bool add_photos(example_list *examples, const plan *photos, const paired_folders *folders, app_error *error) {
    example *items = realloc(examples->items, (examples->count + photos->count + 1) * sizeof *items);
    if (!items)
        return app_fail_memory(error);
    examples->items = items;
    for (size_t i = 0; i < photos->count; i++)
        if (!add_photo(examples, &photos->items[i], folders, error))
            return false;
    return true;
}

// These folders may lie among the photos, so `avoid` learns of them.
static bool read_folder(const char *folder, listing *found, input_set *avoid, app_error *error) {
    return !folder || (listing_read_whole(folder, NULL, found, error) && input_set_add(avoid, folder, error));
}

bool examples_add_set(example_list *examples, example_set set, app_error *error) {
    if (access(set.images, R_OK) != 0)
        return app_fail(error, APP_BAD_INPUT, "%s: %s", set.images, strerror(errno));
    paired_folders folders = {0};
    input_set avoid = {0};
    plan photos = {0};
    const bool done = read_folder(set.truth, &folders.truths, &avoid, error) &&
                      read_folder(set.trimaps, &folders.trimaps, &avoid, error) &&
                      read_folder(set.priors, &folders.priors, &avoid, error) &&
                      plan_add_path(&photos, set.images, &avoid, error) &&
                      add_photos(examples, &photos, &folders, error);
    plan_free(&photos);
    input_set_free(&avoid);
    listing_free(&folders.truths);
    listing_free(&folders.trimaps);
    listing_free(&folders.priors);
    return done;
}

static bool add_line(example_list *examples, const char *line, size_t length, app_error *error) {
    json_error_t fault;
    json_t *object = json_loadb(line, length, JSON_REJECT_DUPLICATES, &fault);
    example_set set = {0};
    const size_t before = examples->count;
    bool done = object && json_unpack_ex(object, &fault, JSON_STRICT, "{s:s, s:s, s?s, s?s}", "images", &set.images,
                                         "truth", &set.truth, "trimaps", &set.trimaps, "priors", &set.priors) == 0;
    if (!done)
        app_fail(error, APP_BAD_INPUT, "not a JSON object of images, truth, trimaps and priors: %s", fault.text);
    done = done && examples_add_set(examples, set, error) &&
           (examples->count > before || app_fail(error, APP_BAD_INPUT, "no photo has a truth of its name"));
    json_decref(object);
    return done;
}

bool examples_add_sets(example_list *examples, const char *path, app_error *error) {
    byte_array text;
    if (!file_read(path, &text, error))
        return false;
    bool done = input_set_add(&examples->files, path, error);
    line_reader lines = lines_of(&text);
    const char *line = NULL;
    for (size_t length = 0; done && lines_next(&lines, &line, &length);) {
        char *place = text_format("%s:%zu", file_input_name(path), lines.number);
        done = add_line(examples, line, length, error) || app_blame(error, place);
        free(place);
    }
    bytes_free(&text);
    return done;
}

void examples_free(example_list *examples) {
    for (size_t i = 0; i < examples->count; i++) {
        free(examples->items[i].image);
        free(examples->items[i].truth);
        free(examples->items[i].trimap);
        free(examples->items[i].prior);
    }
    free(examples->items);
    input_set_free(&examples->files);
    *examples = (example_list){0};
}
