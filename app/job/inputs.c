// Reading what a photo needs.
#include "job/job.h"

#include "base/parallel.h"
#include "image/hint.h"
#include "image/read.h"
#include "profile/profile.h"

#include <unistd.h>

bool job_assets_read(const options *values, job_assets *assets, app_error *error) {
    *assets = (job_assets){.profile = *cutout_builtin_profile()};
    if (values->profile && !profile_read(values->profile, &assets->profile, error))
        return false;
    const char *backdrop = option_path(values, option_find("background", FOR_SEGMENT));
    if (backdrop && !file_is_standard(backdrop) && access(backdrop, F_OK) != 0)
        return app_fail(error, APP_BAD_INPUT,
                        "%s: no such file; --background takes a picture, blur or a colour as '#rrggbb'", backdrop);
    return !backdrop || picture_read(backdrop, (size_t)values->max_pixels, &assets->backdrop, error);
}

void job_assets_free(job_assets *assets) {
    picture_free(&assets->backdrop);
}

bool job_read_photo(job *work, const char *path, app_error *error) {
    picture_free(&work->photo);
    return picture_read(path, (size_t)work->options.max_pixels, &work->photo, error);
}

static bool check_box(const job *work, app_error *error) {
    const cutout_box box = work->options.box;
    const int width = work->photo.image.width, height = work->photo.image.height;
    if (!box.width && !option_is_given(&work->options, option_find("box", FOR_SEGMENT)))
        return true;
    const bool empty = box.width <= 0 || box.height <= 0;
    if (empty || box.x >= width || box.y >= height || box.x + box.width <= 0 || box.y + box.height <= 0)
        return app_fail(error, APP_BAD_INPUT, "the box %d,%d,%d,%d %s the photo, which is %dx%d", box.x, box.y,
                        box.width, box.height, empty ? "is empty, and takes in none of" : "lies outside", width,
                        height);
    return true;
}

static bool read_trimap(job *work, app_error *error) {
    const options *values = &work->options;
    if (!values->trimap)
        return true;
    picture_free(&work->trimap);
    return trimap_read(values->trimap, values->trimap_values, (size_t)values->max_pixels, &work->trimap, error);
}

static bool read_mask(const job *work, const char *path, picture *mask, app_error *error) {
    if (!path)
        return true;
    picture_free(mask);
    return mask_read(path, (size_t)work->options.max_pixels, mask, error);
}

static bool read_hint_files(job *work, app_error *error) {
    return read_trimap(work, error) && read_mask(work, work->options.prior, &work->prior, error) &&
           read_mask(work, work->options.edge_marks, &work->edge_marks, error);
}

static bool check_hints(const job *work, app_error *error) {
    const char *trimap = work->options.trimap, *marks = work->options.edge_marks;
    return check_box(work, error) &&
           (!trimap || hint_check_size(trimap, &work->trimap, &work->photo, "photo", error)) &&
           (!marks || hint_check_size(marks, &work->edge_marks, &work->photo, "photo", error));
}

bool job_read_hints(job *work, app_error *error) {
    return read_hint_files(work, error) && check_hints(work, error);
}

enum { PHOTO, HINTS, ASSETS, PARTS };

typedef struct reading {
    job *work;
    const char *path;
    job_assets *assets;
    app_error errors[PARTS];
} reading;

static bool read_part(reading *all, size_t part) {
    app_error *error = &all->errors[part];
    return part == PHOTO   ? job_read_photo(all->work, all->path, error)
           : part == HINTS ? read_hint_files(all->work, error)
                           : job_assets_read(&all->work->options, all->assets, error);
}

static bool read_parts(void *user, size_t first, size_t end) {
    bool done = true;
    for (size_t part = first; done && part < end; part++)
        done = read_part(user, part);
    return done;
}

bool job_read_all(job *work, const char *path, job_assets *assets, app_error *error) {
    reading all = {work, path, assets};
    // Starting a thread has to wait while a driver is being loaded, so none is started for nothing.
    const options *values = &work->options;
    const bool has_pictures = values->trimap || values->prior || values->edge_marks || values->background;
    if (parallel_for(PARTS, has_pictures ? 1 : PARTS, read_parts, &all))
        return check_hints(work, error);
    const app_error *first = all.errors;
    while (!first->code)
        first++;
    return app_fail(error, first->code, "%s", first->message);
}

bool job_list_inputs(const options *values, input_set *inputs, app_error *error) {
    for (const option *row = option_table; row->name && row->group < PHOTO_GROUPS; row++)
        if (!input_set_add(inputs, option_path(values, row), error))
            return false;
    return true;
}
