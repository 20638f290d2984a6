#include "editor/solver.h"

#include "base/thread.h"
#include "editor/reading.h"
#include "editor/workpiece.h"
#include "job/device.h"
#include "job/first_run.h"
#include "job/record.h"

#include <stdlib.h>
#include <string.h>

struct solver {
    solver_link link;
    const task *running;

    options general;
    errand opening; // sets the next two
    cutout_context *context;
    app_error device_error;

    lookahead next;
    workpiece piece;
    uint64_t visit; // whose photo is in the workpiece; 0: none

    picture preview;         // the latest mask...
    picture settled_preview; // ...and the one that goes with the last result
};

void news_clear(news *item) {
    layer_free(&item->photo);
    patch_free(&item->preview);
    result_free(&item->result);
}

static void post(solver *self, news *item) {
    item->task = *self->running;
    self->link.post(self->link.user, item);
    news_clear(item);
}

static void announce_compiling(void *user) {
    post(user, &(news){.kind = NEWS_COMPILING});
}

static bool is_wanted(void *user, double done) {
    const solver *self = user;
    (void)done;
    return self->link.is_wanted(self->link.user, self->running);
}

// A driver takes as long to start as a large photo takes to decode, so the two overlap.
static void *open_device(void *user) {
    solver *self = user;
    cutout_context_settings settings;
    if (!device_settings(&self->general, &settings, &self->device_error))
        return NULL;
    settings.on_compile = announce_compiling;
    settings.user = self;
    cutout_error cause;
    if (cutout_context_create(&settings, &self->context, &cause) != CUTOUT_OK)
        app_fail_engine(&self->device_error, &cause);
    return NULL;
}

static bool await_device(solver *self, app_error *error) {
    errand_finish(&self->opening);
    if (!self->context)
        *error = self->device_error;
    return self->context && first_run_prepare(self->context, error);
}

static void forget_photo(solver *self) {
    workpiece_free(&self->piece);
    picture_free(&self->preview);
    picture_free(&self->settled_preview);
    self->visit = 0;
}

static bool load_photo(solver *self, const project *state, app_error *error) {
    decoded found;
    forget_photo(self);
    if (!lookahead_take(&self->next, state->photo, &found) &&
        !decoded_read(&found, state->photo, (size_t)state->options.max_pixels, error))
        return false;
    if (!project_check_size(state, found.photo.image.width, found.photo.image.height, error)) {
        decoded_free(&found);
        return false;
    }
    workpiece_set_photo(&self->piece, found.photo);
    post(self, &(news){.kind = NEWS_PHOTO, .photo = found.shown});
    self->visit = self->running->visit;
    return true;
}

// A preview is never cancelled: it is short, and a handle that is being dragged would get none at all.
static bool show_preview(solver *self, app_error *error) {
    const job *work = &self->piece.work;
    if (self->piece.solved)
        return true;
    if (!await_device(self, error))
        return false;
    const double start = seconds_now();
    picture_free(&self->preview);
    if (!workpiece_solve(&self->piece, self->context, PREVIEW_PIXELS, error) ||
        !picture_create(&self->preview, work->summary.width, work->summary.height, CUTOUT_GREY, error))
        return false;
    news item = {.kind = NEWS_PREVIEW, .summary = work->summary};
    cutout_error cause;
    if (cutout_photo_mask(work->uploaded, &self->preview.image, &cause) != CUTOUT_OK ||
        cutout_photo_histogram(work->uploaded, &item.histogram, &cause) != CUTOUT_OK)
        return app_fail_engine(error, &cause);
    item.solving_seconds = seconds_now() - start;
    const bool done = patch_create(&item.preview, &self->settled_preview.image, &self->preview, work->options.invert,
                                   box_of_image(&work->photo.image), error);
    if (done)
        post(self, &item);
    news_clear(&item);
    return done;
}

static bool solve_in_full(solver *self, app_error *error) {
    return workpiece_solve(&self->piece, self->context, 0, error);
}

// The frame in the photo's pixels. With a canvas it may be scaled, and reach beyond the photo.
static cutout_box frame_area(const cutout_frame *frame) {
    const cutout_box from = frame->source, to = frame->destination;
    const double across = to.width ? (double)from.width / to.width : 1;
    const double down = to.height ? (double)from.height / to.height : 1;
    return (cutout_box){from.x - (int)(to.x * across), from.y - (int)(to.y * down), (int)(frame->width * across + 0.5),
                        (int)(frame->height * down + 0.5)};
}

static bool render_layer(solver *self, output_kind kind, layer *made, app_error *error) {
    const job *work = &self->piece.work;
    picture rendered = {0};
    return is_wanted(self, 0) && job_render(work, kind, &rendered, error) &&
           layer_create(made, &rendered, frame_area(&work->frame), error);
}

// Hints are drawn on the whole photo, so the alpha and the probability are shown without cropping.
static bool render_result(solver *self, result *made, app_error *error) {
    job *work = &self->piece.work;
    const options chosen = work->options;
    const bool framed = chosen.crop || chosen.canvas[0];
    work->options.crop = false;
    work->options.canvas[0] = work->options.canvas[1] = work->options.margin = 0;
    bool done = job_finish(work, error) && render_layer(self, OUTPUT_ALPHA, &made->alpha, error) &&
                (made->extra_kind != EXTRA_PROBABILITY || render_layer(self, OUTPUT_PROBABILITY, &made->extra, error));
    work->options = chosen;
    done = done && (!framed || job_finish(work, error));
    made->frame = frame_area(&work->frame);
    return done && (made->extra_kind != EXTRA_CUTOUT || render_layer(self, OUTPUT_CUTOUT, &made->extra, error));
}

static bool show_result(solver *self, app_error *error) {
    news item = {.kind = NEWS_RESULT, .result.extra_kind = self->running->extra};
    self->piece.work.progress = (cutout_progress){is_wanted, self};
    const bool done = is_wanted(self, 0) && solve_in_full(self, error) && render_result(self, &item.result, error) &&
                      picture_copy_pixels(&self->preview, &self->settled_preview, error);
    item.summary = self->piece.work.summary;
    if (done)
        post(self, &item);
    news_clear(&item);
    return done || !is_wanted(self, 0);
}

static bool show(solver *self, const task *asked, app_error *error) {
    if (!show_preview(self, error) || !show_result(self, error))
        return false;
    if (asked->next_photo && is_wanted(self, 0))
        lookahead_start(&self->next, asked->next_photo, (size_t)asked->state.options.max_pixels);
    return true;
}

static bool write_trimap(const job *work, const char *path, const write_policy *policy, app_error *error) {
    picture trimap = {0};
    const bool done = paint_whole_trimap(work, &trimap, error) && picture_write(path, &trimap, policy, error);
    picture_free(&trimap);
    return done;
}

// The preview keeps the canvas in step, also when only a save asks for the solve.
static bool write_cutout(solver *self, const char *path, const write_policy *policy, app_error *error) {
    job *work = &self->piece.work;
    memset((void *)work->options.outputs, 0, sizeof work->options.outputs);
    work->options.outputs[OUTPUT_CUTOUT] = path;
    return show_preview(self, error) && solve_in_full(self, error) && job_save(work, policy, error);
}

static bool save(solver *self, const task *asked, app_error *error) {
    input_set inputs = {0};
    const write_policy policy = {.inputs = &inputs, .force = true, .make_folders = true, .durable = true};
    const bool done = project_list_inputs(&asked->state, &inputs, error) &&
                      (asked->kind == TASK_SAVE ? write_cutout(self, asked->path, &policy, error)
                                                : write_trimap(&self->piece.work, asked->path, &policy, error));
    input_set_free(&inputs);
    if (done)
        post(self, &(news){.kind = NEWS_SAVED});
    return done;
}

void solver_run(solver *self, const task *asked) {
    news failure = {.kind = NEWS_FAILED};
    app_error *error = &failure.error;
    self->running = asked;
    const bool prepared = (self->visit == asked->visit || load_photo(self, &asked->state, error)) &&
                          workpiece_prepare(&self->piece, &asked->state, error);
    if (!prepared || !(asked->kind == TASK_SHOW ? show(self, asked, error) : save(self, asked, error)))
        post(self, &failure);
    self->running = NULL;
}

solver *solver_create(const options *general, solver_link link) {
    solver *self = calloc(1, sizeof *self);
    if (self) {
        self->link = link;
        self->general = *general;
    }
    return self;
}

void solver_start(solver *self) {
    errand_start(&self->opening, open_device, self);
}

void solver_destroy(solver *unwanted) {
    if (!unwanted)
        return;
    errand_finish(&unwanted->opening);
    lookahead_free(&unwanted->next);
    forget_photo(unwanted);
    cutout_context_destroy(unwanted->context);
    free(unwanted);
}
