#include "editor/solver.h"

#include "job/device.h"
#include "job/record.h"

#include <stdlib.h>
#include <string.h>

struct solver {
    solver_link link;
    options general;
    cutout_context *context;
    const task *running;

    job_assets assets;
    job work;
    uint64_t visit;   // whose photo is in the job; 0: none
    project prepared; // what the job and the assets hold
    bool solved;      // in full, as prepared

    picture preview;         // the latest mask...
    picture settled_preview; // ...and the one that goes with the last result
};

void news_clear(news *item) {
    layer_free(&item->photo);
    patch_free(&item->preview);
    layer_free(&item->result.alpha);
    layer_free(&item->result.extra);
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

static cutout_box whole_photo(const solver *self) {
    return (cutout_box){0, 0, self->work.photo.image.width, self->work.photo.image.height};
}

// Takes over the picture, also on failure.
static bool make_screen_layer(layer *made, picture *source, cutout_box area, app_error *error) {
    const bool done = (source->image.format == CUTOUT_GREY || picture_convert(source, NULL, error)) &&
                      layer_create(made, source, area, error);
    picture_free(source);
    return done;
}

static bool post_photo(solver *self, app_error *error) {
    const picture *photo = &self->work.photo;
    picture copy = {0};
    if (!picture_copy_pixels(photo, &copy, error))
        return false;
    copy.space = photo->space;
    copy.space.profile = (byte_array){0};
    if (photo->space.profile.size)
        bytes_append(&copy.space.profile, photo->space.profile.data, photo->space.profile.size);
    news item = {.kind = NEWS_PHOTO};
    if (!make_screen_layer(&item.photo, &copy, whole_photo(self), error))
        return false;
    post(self, &item);
    return true;
}

static void forget_photo(solver *self) {
    job_free(&self->work);
    job_assets_free(&self->assets);
    picture_free(&self->preview);
    picture_free(&self->settled_preview);
    self->assets.profile = *cutout_builtin_profile();
    self->visit = 0;
    self->prepared = (project){0};
    self->solved = false;
}

static bool load_photo(solver *self, const project *state, app_error *error) {
    forget_photo(self);
    if (!job_read_photo(&self->work, state->photo, error) ||
        !project_check_size(state, self->work.photo.image.width, self->work.photo.image.height, error) ||
        !post_photo(self, error))
        return false;
    self->visit = self->running->visit;
    return true;
}

static bool open_device(solver *self, app_error *error) {
    cutout_context_settings settings;
    if (!device_settings(&self->general, &settings, error))
        return false;
    settings.on_compile = announce_compiling;
    settings.user = self;
    cutout_error cause;
    return cutout_context_create(&settings, &self->context, &cause) == CUTOUT_OK || app_fail_engine(error, &cause);
}

static bool same_text(const char *one, const char *other) {
    return one && other ? strcmp(one, other) == 0 : one == other;
}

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

// A file that fails to load is tried again with the next task.
static bool load_named_files(solver *self, const options *now, app_error *error) {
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

static bool prepare(solver *self, const project *state, app_error *error) {
    job *work = &self->work;
    work->options = state->options;
    memset(work->options.given, 0, sizeof work->options.given);
    work->progress = (cutout_progress){0};
    work->preview_pixels = 0;
    if (self->visit != self->running->visit && !load_photo(self, state, error))
        return false;
    self->solved = self->solved && same_cut(&self->prepared, state);
    if (!load_named_files(self, &state->options, error))
        return false;
    if (!repaint_job(work, self->prepared.marks, state->marks, error)) {
        forget_photo(self);
        return false;
    }
    self->prepared = *state;
    return true;
}

static bool upload(solver *self, app_error *error) {
    return (self->context || open_device(self, error)) &&
           (self->work.uploaded || job_upload(&self->work, self->context, error));
}

// A preview is never cancelled: it is short, and a handle that is being dragged would get none at all.
static bool show_preview(solver *self, app_error *error) {
    job *work = &self->work;
    const double start = seconds_now();
    work->preview_pixels = PREVIEW_PIXELS;
    if (!job_solve(work, error))
        return false;
    picture_free(&self->preview);
    if (!picture_create(&self->preview, work->summary.width, work->summary.height, CUTOUT_GREY, error))
        return false;
    news item = {.kind = NEWS_PREVIEW, .summary = work->summary};
    cutout_error cause;
    if (cutout_photo_mask(work->uploaded, &self->preview.image, &cause) != CUTOUT_OK ||
        cutout_photo_histogram(work->uploaded, &item.histogram, &cause) != CUTOUT_OK)
        return app_fail_engine(error, &cause);
    item.solving_seconds = seconds_now() - start;
    const bool done = patch_create(&item.preview, &self->settled_preview.image, &self->preview, work->options.invert,
                                   whole_photo(self), error);
    if (done)
        post(self, &item);
    news_clear(&item);
    return done;
}

static bool solve_in_full(solver *self, app_error *error) {
    self->work.preview_pixels = 0;
    self->solved = self->solved || job_solve(&self->work, error);
    return self->solved;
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
    picture rendered = {0};
    if (!is_wanted(self, 0) || !job_render(&self->work, kind, &rendered, error))
        return false;
    return make_screen_layer(made, &rendered, frame_area(&self->work.frame), error);
}

// Hints are drawn on the whole photo, so the alpha and the probability are shown without cropping.
static bool render_result(solver *self, result *made, app_error *error) {
    job *work = &self->work;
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
    self->work.progress = (cutout_progress){is_wanted, self};
    const bool done = is_wanted(self, 0) && solve_in_full(self, error) && render_result(self, &item.result, error) &&
                      picture_copy_pixels(&self->preview, &self->settled_preview, error);
    item.summary = self->work.summary;
    if (done)
        post(self, &item);
    news_clear(&item);
    return done || !is_wanted(self, 0);
}

// The preview keeps the canvas in step, also when only a save asks for the solve.
static bool solve_preview(solver *self, app_error *error) {
    return upload(self, error) && (self->solved || show_preview(self, error));
}

static bool write_trimap(const job *work, const char *path, const write_policy *policy, app_error *error) {
    picture trimap = {0};
    const bool done = paint_whole_trimap(work, &trimap, error) && picture_write(path, &trimap, policy, error);
    picture_free(&trimap);
    return done;
}

static bool save(solver *self, const task *work, app_error *error) {
    input_set inputs = {0};
    const write_policy policy = {.inputs = &inputs, .force = true, .make_folders = true, .durable = true};
    memset((void *)self->work.options.outputs, 0, sizeof self->work.options.outputs);
    self->work.options.outputs[OUTPUT_CUTOUT] = work->path;
    bool done =
        input_set_add(&inputs, work->state.photo, error) && job_list_inputs(&work->state.options, &inputs, error);
    if (work->kind == TASK_SAVE_TRIMAP)
        done = done && write_trimap(&self->work, work->path, &policy, error);
    else
        done =
            done && solve_preview(self, error) && solve_in_full(self, error) && job_save(&self->work, &policy, error);
    input_set_free(&inputs);
    if (done)
        post(self, &(news){.kind = NEWS_SAVED});
    return done;
}

void solver_run(solver *self, const task *work) {
    news failure = {.kind = NEWS_FAILED};
    app_error *error = &failure.error;
    self->running = work;
    if (!prepare(self, &work->state, error) ||
        !(work->kind == TASK_SHOW ? solve_preview(self, error) && show_result(self, error) : save(self, work, error)))
        post(self, &failure);
    self->running = NULL;
}

solver *solver_create(const options *general, solver_link link) {
    solver *self = calloc(1, sizeof *self);
    if (self) {
        self->link = link;
        self->general = *general;
        self->work.assets = &self->assets;
    }
    return self;
}

void solver_destroy(solver *unwanted) {
    if (!unwanted)
        return;
    forget_photo(unwanted);
    cutout_context_destroy(unwanted->context);
    free(unwanted);
}
