#include "bench/window/floor.h"

#include "base/names.h"
#include "editor/solver.h"
#include "job/device.h"
#include "job/record.h"

#include <stdlib.h>

app_error failure;

void require(bool done) {
    if (done)
        return;
    fprintf(stderr, "bench-window: %s\n", failure.message);
    exit(EXIT_FAILURE);
}

static void require_engine(cutout_status status, const cutout_error *cause) {
    require(status == CUTOUT_OK || app_fail_engine(&failure, cause));
}

void floor_open_device(floor_job *self, const options *general) {
    require(device_open(general, &self->context, &failure));
}

void floor_free(floor_job *self) {
    picture_free(&self->result);
    job_free(&self->work);
    job_assets_free(&self->assets);
    cutout_context_destroy(self->context);
}

// Returns the time at which the step's clock starts.
static double adopt(floor_job *self, const project *state) {
    self->work.options = state->options;
    require(repaint_job(&self->work, self->painted, state->marks, &failure));
    self->painted = state->marks;
    return seconds_now();
}

static cutout_image room_for(const floor_job *self, int width, int height, cutout_format format) {
    return (cutout_image){self->result.image.pixels, width, height, .format = format};
}

static void render(floor_job *self, cutout_output output) {
    const cutout_image image = room_for(self, self->work.frame.width, self->work.frame.height,
                                        output == CUTOUT_OUTPUT_CUTOUT ? CUTOUT_RGBA : CUTOUT_GREY);
    cutout_error cause;
    require_engine(cutout_render(self->work.uploaded, output, &image, &cause), &cause);
}

double floor_decode(floor_job *self, const project *state) {
    job_free(&self->work);
    self->work = (job){.options = state->options, .assets = &self->assets};
    self->painted = NULL;
    const double start = seconds_now();
    require(job_read_photo(&self->work, state->photo, &failure));
    return seconds_now() - start;
}

double floor_first_preview(floor_job *self, const project *state) {
    const cutout_image *photo = &self->work.photo.image;
    if (!self->result.image.pixels)
        require(job_assets_read(&state->options, &self->assets, &failure) &&
                picture_create(&self->result, photo->width, photo->height, CUTOUT_RGBA, &failure));
    const double start = seconds_now();
    require(job_upload(&self->work, self->context, &failure));
    floor_preview(self, state);
    return seconds_now() - start;
}

double floor_next_photo(floor_job *self, const project *state) {
    const double decoding = floor_decode(self, state);
    return decoding + floor_first_preview(self, state);
}

double floor_preview(floor_job *self, const project *state) {
    const double start = adopt(self, state);
    self->work.preview_pixels = PREVIEW_PIXELS;
    require(job_solve(&self->work, &failure));
    const cutout_image mask = room_for(self, self->work.summary.width, self->work.summary.height, CUTOUT_GREY);
    cutout_error cause;
    require_engine(cutout_photo_mask(self->work.uploaded, &mask, &cause), &cause);
    return seconds_now() - start;
}

double floor_full(floor_job *self, const project *state) {
    const double start = adopt(self, state);
    self->work.preview_pixels = 0;
    require(job_solve(&self->work, &failure));
    floor_finish(self, state);
    return seconds_now() - start;
}

double floor_finish(floor_job *self, const project *state) {
    const double start = adopt(self, state);
    require(job_finish(&self->work, &failure));
    render(self, CUTOUT_OUTPUT_ALPHA);
    return seconds_now() - start;
}

double floor_cutout(floor_job *self, const project *state) {
    floor_full(self, state);
    const double start = seconds_now();
    render(self, CUTOUT_OUTPUT_CUTOUT);
    return seconds_now() - start;
}

double floor_save(floor_job *self, const project *state) {
    char *path = text_format("%s.cutout.png", state->photo);
    floor_full(self, state);
    self->work.options.outputs[OUTPUT_CUTOUT] = path;
    const double start = seconds_now();
    require(job_save(&self->work, &(write_policy){.force = true, .durable = true}, &failure));
    const double seconds = seconds_now() - start;
    free(path);
    return seconds;
}
