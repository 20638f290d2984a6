// Reading what a photo needs.
#include "job/job.h"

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
    trimap_legend legend = {0};
    if (work->options.trimap_values && !trimap_legend_parse(work->options.trimap_values, &legend, error))
        return false;
    picture_free(&work->trimap);
    return trimap_read(work->options.trimap, &legend, work->photo.image.width, work->photo.image.height, &work->trimap,
                       error);
}

static bool read_mask(const job *work, const char *path, picture *mask, app_error *error) {
    picture_free(mask);
    return mask_read(path, (size_t)work->options.max_pixels, mask, error);
}

static bool read_edge_marks(job *work, app_error *error) {
    if (!read_mask(work, work->options.edge_marks, &work->edge_marks, error))
        return false;
    const cutout_image *marks = &work->edge_marks.image, *photo = &work->photo.image;
    if (marks->width != photo->width || marks->height != photo->height)
        return app_fail(error, APP_BAD_INPUT, "%s: the edge marks are %dx%d, but the photo is %dx%d",
                        work->options.edge_marks, marks->width, marks->height, photo->width, photo->height);
    return true;
}

bool job_read_hints(job *work, app_error *error) {
    const options *values = &work->options;
    return check_box(work, error) && (!values->trimap || read_trimap(work, error)) &&
           (!values->prior || read_mask(work, values->prior, &work->prior, error)) &&
           (!values->edge_marks || read_edge_marks(work, error));
}

bool job_list_inputs(const options *values, input_set *inputs, app_error *error) {
    for (const option *row = option_table; row->name && row->group < PHOTO_GROUPS; row++)
        if (!input_set_add(inputs, option_path(values, row), error))
            return false;
    return true;
}
