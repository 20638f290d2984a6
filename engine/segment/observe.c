// Rows of cues beside their true outcomes, for fitting a round's regression.
#include "segment/regions.h"

enum { BACKGROUND = 1, MIXED, FOREGROUND };

static int class_at(const cutout_image *truth, int x, int y) {
    x = x < 0 ? 0 : x < truth->width ? x : truth->width - 1;
    y = y < 0 ? 0 : y < truth->height ? y : truth->height - 1;
    const int alpha = cutout_image_row(truth, y)[x];
    return 10 * alpha < 255 ? BACKGROUND : 10 * alpha > 9 * 255 ? FOREGROUND : MIXED;
}

static int outcome_under(const draft *d, const cutout_image *truth, size_t pixel) {
    const int column = (int)pixel % d->size.width, row = (int)pixel / d->size.width;
    const int x = d->view.x + (int)((column + 0.5) * d->view.width / d->size.width);
    const int y = d->view.y + (int)((row + 0.5) * d->view.height / d->size.height);
    const int own = class_at(truth, x, y), other = BACKGROUND + FOREGROUND - own;
    const bool touches = class_at(truth, x - 1, y) == other || class_at(truth, x + 1, y) == other ||
                         class_at(truth, x, y - 1) == other || class_at(truth, x, y + 1) == other;
    return touches ? MIXED : own;
}

// Where a round's cues are: in `planes` for a pixel round, else in the graph.
typedef struct cue_source {
    const float *planes;
    const int32_t *owners;
    const unsigned char *labels;
} cue_source;

static void add_row(const solver *s, int round, const cue_source *source, size_t pixel, const cutout_image *truth,
                    cutout_observations *out) {
    float *row = out->cues + out->count * out->cue_count;
    for (int i = 0; i < out->cue_count; i++) {
        const int cue = cutout_cue_at(s->kind, round, i);
        row[i] = source->planes ? source->planes[cue * area_of(s->draft.size) + pixel]
                                : s->graph->cues[cue][source->owners[pixel]];
    }
    out->outcomes[out->count++] = outcome_under(&s->draft, truth, pixel);
}

// One pixel from each equal stretch of the undecided ones, at a random place in it, lest a pattern follow the rows.
static void sample_rows(const solver *s, int round, const cue_source *source, const cutout_image *truth,
                        cutout_observations *out) {
    size_t undecided = 0;
    for (size_t pixel = 0; pixel < area_of(s->draft.size); pixel++)
        undecided += source->labels[pixel] == LABEL_UNDECIDED;
    const double stretch = fmax((double)undecided / (double)out->capacity, 1);
    uint32_t random = 0;
    size_t seen = 0, next = 0;
    for (size_t pixel = 0; pixel < area_of(s->draft.size) && out->count < out->capacity; pixel++) {
        if (source->labels[pixel] != LABEL_UNDECIDED || seen++ < next)
            continue;
        add_row(s, round, source, pixel, truth, out);
        random = 1664525 * random + 1013904223;
        next = (size_t)(stretch * ((double)out->count + random * 0x1p-32));
    }
}

static void observe(solver *s, const cutout_segment_settings *settings, int round, const cutout_image *truth,
                    cutout_observations *out) {
    const draft *d = &s->draft;
    cutout_run_rounds(s, round, &settings->progress);
    if (cutout_failed(s->context))
        return;
    cutout_prepare_round(s, round);
    cutout_buffer *planes = NULL;
    if (round >= region_rounds(s->kind)) {
        planes = cutout_scratch(s->context, sizeof(float) * PIXEL_CUES * area_of(d->size));
        cutout_pixel_round(s, round, planes);
    }
    const cue_source source = {cutout_buffer_map(planes, CUTOUT_READ), cutout_buffer_map(d->owners, CUTOUT_READ),
                               cutout_buffer_map(d->labels, CUTOUT_READ)};
    if (source.owners && source.labels)
        sample_rows(s, round, &source, truth, out);
}

static void check_request(const cutout_photo *photo, int round, const cutout_image *truth,
                          const cutout_observations *out) {
    cutout_context *context = photo->context;
    if (round < 0 || round >= CUTOUT_ROUNDS)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "round is %d, not from 0 to %d", round, CUTOUT_ROUNDS - 1);
    if (!out->cues || !out->outcomes)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "observations has no arrays");
    if (!truth || !truth->pixels)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "the truth has no pixels on the host");
    else if (cutout_check_grey(context, truth, "the truth") &&
             (truth->width != photo->width || truth->height != photo->height))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "the truth is %dx%d, but the photo is %dx%d", truth->width,
                    truth->height, photo->width, photo->height);
}

cutout_status cutout_observe(cutout_photo *photo, const cutout_hints *hints, const cutout_segment_settings *settings,
                             int round, const cutout_image *truth, cutout_observations *observations,
                             cutout_error *error) {
    if (!photo || !observations)
        return null_argument(photo ? "observations" : "photo", error);
    const cutout_segment_settings defaults = cutout_segment_defaults();
    settings = settings ? settings : &defaults;
    solver *s = photo->solver;
    const size_t mark = cutout_scratch_mark(s->context);
    check_request(photo, round, truth, observations);
    const bool has_work = cutout_begin_solve(photo, hints, settings);
    observations->kind = s->kind;
    observations->count = observations->cue_count = 0;
    while (cutout_cue_at(s->kind, round, observations->cue_count) >= 0)
        observations->cue_count++;
    if (has_work)
        observe(s, settings, round, truth, observations);
    cutout_scratch_rewind(s->context, mark);
    cutout_forget_solve(photo);
    return cutout_conclude(s->context, error);
}
