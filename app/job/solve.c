// Options turned into calls of the engine.
#include "job/job.h"

#include <string.h>

static const cutout_image *if_present(const picture *held) {
    return held->image.pixels ? &held->image : NULL;
}

bool job_upload(job *work, cutout_context *context, app_error *error) {
    cutout_error cause;
    job_release(work);
    return cutout_photo_create(context, &work->photo.image, &work->uploaded, &cause) == CUTOUT_OK ||
           app_fail_engine(error, &cause);
}

cutout_hints job_hints(const job *work) {
    return (cutout_hints){
        .trimap = if_present(&work->trimap),
        .box = work->options.box.width ? &work->options.box : NULL,
        .prior = if_present(&work->prior),
    };
}

cutout_segment_settings job_settings(const job *work) {
    const options *values = &work->options;
    cutout_segment_settings settings = cutout_segment_defaults();
    settings.profile = &work->assets->profile;
    settings.seed = values->seed;
    settings.update = (cutout_threshold_update)values->update;
    settings.thresholds = values->thresholds[0] < values->thresholds[1] ? values->thresholds : NULL;
    settings.preview_pixels = work->preview_pixels;
    settings.progress = work->progress;
    return settings;
}

bool job_solve(job *work, app_error *error) {
    const cutout_hints hints = job_hints(work);
    const cutout_segment_settings settings = job_settings(work);
    cutout_error cause;
    return cutout_segment(work->uploaded, &hints, &settings, &work->summary, &cause) == CUTOUT_OK ||
           app_fail_engine(error, &cause);
}

// The shared picture where it will do, else a copy in the photo's colour space.
static bool fit_backdrop(job *work, const cutout_image **fitted, app_error *error) {
    const picture *shared = &work->assets->backdrop;
    picture *own = &work->backdrop;
    *fitted = if_present(shared);
    if (!*fitted || colour_spaces_match(&shared->space, &work->photo.space))
        return true;
    *fitted = &own->image;
    return picture_copy_pixels(shared, own, error) &&
           (colour_space_assign(&own->space, &shared->space) || app_fail_memory(error)) &&
           picture_convert(own, &work->photo.space, error);
}

static bool choose_backdrop(job *work, cutout_finish *finish, app_error *error) {
    const char *background = work->options.background;
    if (!background)
        return true;
    if (strcmp(background, "blur") == 0) {
        finish->backdrop = CUTOUT_BACKDROP_BLUR;
        return true;
    }
    if (background[0] == '#' && colour_parse(background, finish->colour)) {
        finish->backdrop = CUTOUT_BACKDROP_COLOUR;
        return colour_convert(finish->colour, &work->photo.space, error);
    }
    finish->backdrop = CUTOUT_BACKDROP_PICTURE;
    return fit_backdrop(work, &finish->picture, error);
}

bool job_finish(job *work, app_error *error) {
    const options *values = &work->options;
    cutout_finish finish = {
        .keep_largest = values->keep_largest,
        .fill_holes = values->fill_holes,
        .edge = (cutout_edge)values->edge,
        .edge_marks = if_present(&work->edge_marks),
        .invert = values->invert,
        .grow = values->grow - values->shrink,
        .feather = values->feather,
        .crop = values->crop,
        .margin = values->margin,
        .canvas_width = values->canvas[0],
        .canvas_height = values->canvas[1],
        .blur = values->blur,
        .progress = work->progress,
    };
    if ((long long)values->canvas[0] * values->canvas[1] > values->max_pixels)
        return app_fail(error, APP_BAD_USAGE, "a canvas of %dx%d is more than --max-pixels allows", values->canvas[0],
                        values->canvas[1]);
    if (!choose_backdrop(work, &finish, error))
        return false;
    cutout_error cause;
    return cutout_photo_finish(work->uploaded, &finish, &work->frame, &cause) == CUTOUT_OK ||
           app_fail_engine(error, &cause);
}

void job_release(job *work) {
    cutout_photo_destroy(work->uploaded);
    work->uploaded = NULL;
}

void job_free(job *work) {
    job_release(work);
    picture_free(&work->photo);
    picture_free(&work->trimap);
    picture_free(&work->prior);
    picture_free(&work->edge_marks);
    picture_free(&work->backdrop);
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
        picture_free(&work->results[kind]);
        bytes_free(&work->files[kind]);
    }
}
