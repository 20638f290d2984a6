#include "editor/workpiece.h"

#include "base/names.h"

#include <string.h>

void workpiece_set_photo(workpiece *self, picture photo) {
    workpiece_free(self);
    self->assets.profile = *cutout_builtin_profile();
    self->work = (job){.assets = &self->assets, .photo = photo};
}

// They change the matting alone.
static const mark *skip_edge_strokes(const mark *newest) {
    while (newest && newest->kind == MARK_EDGE)
        newest = newest->previous;
    return newest;
}

static bool same_cut(const project *one, const project *other) {
    for (const option *row = option_table; row->group <= GROUP_MODEL; row++) {
        char texts[2][OPTION_TEXT_SIZE];
        if (!same_text(option_text(&one->options, row, texts[0]), option_text(&other->options, row, texts[1])))
            return false;
    }
    return skip_edge_strokes(one->marks) == skip_edge_strokes(other->marks);
}

static bool load_named_files(workpiece *self, const options *now, app_error *error) {
    options *held = &self->prepared.options;
    if (!same_text(held->profile, now->profile) || !same_text(held->background, now->background)) {
        job_assets fresh;
        if (!job_assets_read(now, &fresh, error))
            return false;
        job_assets_free(&self->assets);
        self->assets = fresh;
        held->profile = now->profile;
        held->background = now->background;
    }
    if (same_text(held->prior, now->prior))
        return true;
    held->prior = NULL;
    picture_free(&self->work.prior);
    return job_read_hints(&self->work, error);
}

bool workpiece_prepare(workpiece *self, const project *state, app_error *error) {
    job *work = &self->work;
    work->options = state->options;
    memset(work->options.given, 0, sizeof work->options.given); // or a cleared box would be refused as empty
    work->progress = (cutout_progress){0};
    self->solved = self->solved && same_cut(&self->prepared, state);
    if (!load_named_files(self, &state->options, error))
        return false;
    if (repaint_job(work, self->prepared.marks, state->marks, error)) {
        self->prepared = *state;
        return true;
    }
    picture_free(&work->trimap);
    picture_free(&work->edge_marks);
    self->prepared.marks = NULL;
    self->solved = false;
    return false;
}

// A stroke sends only the rows that it has changed. The context keeps a failure for the solve to report.
static void send_labels(workpiece *self, cutout_context *context) {
    const cutout_image *trimap = &self->work.trimap.image;
    const size_t width = (size_t)trimap->width;
    cutout_box stale = box_of_image(trimap);
    if (self->labels)
        stale = box_intersection(stale, marks_difference(self->sent, self->prepared.marks));
    else
        self->labels = cutout_buffer_create(context, width * (size_t)trimap->height);
    self->sent = self->prepared.marks;
    if (stale.height && !cutout_buffer_write(self->labels, width * (size_t)stale.y, width * (size_t)stale.height,
                                             cutout_image_row(trimap, stale.y))) {
        cutout_buffer_destroy(self->labels);
        self->labels = NULL;
    }
}

bool workpiece_solve(workpiece *self, cutout_context *context, int preview_pixels, app_error *error) {
    job *work = &self->work;
    if (self->solved)
        return true;
    if (!work->uploaded && !job_upload(work, context, error))
        return false;
    const cutout_image *photo = &work->photo.image;
    cutout_hints hints = job_hints(work);
    if (hints.trimap)
        send_labels(self, context);
    const cutout_image labels = {NULL, photo->width, photo->height, .format = CUTOUT_GREY, .buffer = self->labels};
    hints.trimap = hints.trimap ? &labels : NULL;
    work->preview_pixels = preview_pixels;
    const cutout_segment_settings settings = job_settings(work);
    cutout_error cause;
    if (cutout_segment(work->uploaded, &hints, &settings, &work->summary, &cause) != CUTOUT_OK)
        return app_fail_engine(error, &cause);
    self->solved = work->summary.width == photo->width && work->summary.height == photo->height;
    return true;
}

void workpiece_free(workpiece *unwanted) {
    cutout_buffer_destroy(unwanted->labels);
    job_free(&unwanted->work);
    job_assets_free(&unwanted->assets);
    *unwanted = (workpiece){0};
}
