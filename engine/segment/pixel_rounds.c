// The rounds over the draft's pixels: sample, fit the mixtures, score, sweep, fuse. All of it stays on the device.
#include "segment/regions.h"

// What a caller's soft mask is worth beside the other cues, after smoothing along the photo's edges.
static const float prior_weight = 0.3F;

enum { SAMPLES = 2000 }; // of each side

// For the values that kernels/segment/cues.cl names, in their order.
static const field_costs round_costs = {
    .of[FIELD_DISTANCES] = {.plain = {1, 1, 0.05F, 0.05F, 0.05F, 0.05F, 0.1F, 0.1F},
                            .colour = {0, 0, 0.1F, 0.1F, 0, 0, 0.1F, 0.1F}},
    .of[FIELD_SCORES] = {.plain = {0.2F, 0.01F, 0.6F, 0.1F, 0.02F, 0.1F, 0.03F, 0.1F},
                         .colour = {0.005F, 0.002F, 0, 0.005F, 0.002F, 0.005F, 0.005F, 0.03F}},
    .of[FIELD_COLOURS] = {.plain = {0.3F, 0.3F, 0.3F, 0.3F, 0.3F, 0.3F, 0.3F, 0.3F}},
    .ratio = {0, 0, 0, 0, 3, 3, 0, 0},
};

void cutout_paint_regions(solver *s) {
    const region_graph *graph = s->graph;
    const draft *d = &s->draft;
    float values[2 * MAX_REGIONS];
    for (int i = 0; i < graph->count; i++) {
        values[i] = graph->score[i];
        values[graph->count + i] = graph->search[i];
    }
    cutout_buffer *buffer = cutout_buffer_upload(s->context, values, 2 * sizeof(float) * graph->count);
    CUTOUT_LAUNCH(s->program, "paint_regions", rows_of_plane(s, d->size), ARG_STRUCT(d->size),
                  cutout_arg_buffer(d->owners), cutout_arg_buffer(buffer), cutout_arg_int(graph->count),
                  cutout_arg_buffer(d->labels), cutout_arg_buffer(d->planes), cutout_arg_buffer(d->sides));
    cutout_buffer_destroy(buffer);
}

// Fits a pair of mixtures to the pixels that the last round was sure of, and scores every pixel with it.
static void score_colours(solver *s, cutout_gmm *pair, const cutout_buffer *image, int plane) {
    const draft *d = &s->draft;
    cutout_sampling sampling = cutout_sampling_defaults();
    sampling.tile = 16;
    sampling.at_least = SAMPLES;
    sampling.xy_scale = pair->dimensions > 3 ? 1 : 0;
    cutout_fitting fitting = cutout_fitting_defaults();
    fitting.start = pair->has_parameters ? CUTOUT_START_CURRENT : CUTOUT_START_SPLIT;
    fitting.max_iterations = 1;
    fitting.variance_floor = 4;

    cutout_samples *samples = cutout_new_samples(s->context, pair->dimensions, 2, sampling.at_least);
    cutout_pixels pixels = {d->pixels, d->size.width, d->size.height, d->size.stride};
    cutout_queue_sampling(samples, &(cutout_labelled){.pixels = pixels, .labels = d->sides}, &sampling);
    cutout_queue_fit(pair, samples, &fitting);
    pixels.buffer = image ? image : d->pixels;
    cutout_queue_scores(pair, &pixels, sampling.xy_scale,
                        (cutout_planes){.buffer = d->planes, .offset = plane * area_of(d->size)});
    cutout_samples_destroy(samples);
}

cutout_buffer *cutout_scratch_fields(solver *s) {
    const plane_size size = s->draft.size;
    return cutout_scratch(s->context,
                          sizeof(float) * FIELD_COUNT * FIELD_WIDTH * (size.width + FIELD_PADDING) * size.height);
}

void cutout_sweep_fields(solver *s, const field_costs *costs, int field_count, int passes, cutout_buffer *fields) {
    const draft *d = &s->draft;
    const bool on_cpu = cutout_context_device(s->context)->is_cpu;
    for (int pass = 0; pass < passes; pass++) {
        const size_t lines = pass % 2 ? d->size.width : d->size.height;
        CUTOUT_LAUNCH(s->program, "sweep_fields",
                      ((cutout_grid){.items = {on_cpu ? lines / SWEEP_BLOCK : lines * FIELD_WIDTH, field_count}}),
                      ARG_STRUCT(d->size), cutout_arg_buffer(d->planes), ARG_STRUCT(*costs), cutout_arg_int(pass % 2),
                      cutout_arg_buffer(fields));
    }
}

static pixel_fusion fusion_of(const solver *s, int round) {
    const cutout_regression *regression = &s->model->rounds[round];
    pixel_fusion fusion = {.prior = s->has_prior ? prior_weight : 0, .middle = middle_of(regression->thresholds)};
    for (int i = 0, cue; (cue = cutout_cue_at(s->kind, round, i)) >= 0; i++)
        fusion.weights[cue] = regression->weights[i];
    return fusion;
}

void cutout_pixel_round(solver *s, int round, cutout_buffer *observed) {
    const draft *d = &s->draft;
    cutout_buffer *image = cutout_pack_image(d->pixels, d->size.stride, d->size.height);
    score_colours(s, d->colours, image, PLANE_NLL);
    const bool with_places = cutout_round_uses(s->kind, round, PIXEL_PLACED_COLOUR);
    if (with_places)
        score_colours(s, d->placed_colours, image, PLANE_PLACED_NLL);
    cutout_buffer_destroy(image);

    const size_t mark = cutout_scratch_mark(s->context);
    const pixel_fusion fusion = fusion_of(s, round);
    cutout_buffer *fields = cutout_scratch_fields(s);
    CUTOUT_LAUNCH(s->program, "seed_fields", rows_of_plane(s, d->size), ARG_STRUCT(d->size),
                  cutout_arg_buffer(d->labels), cutout_arg_int(with_places), cutout_arg_buffer(d->planes),
                  cutout_arg_buffer(fields));
    cutout_sweep_fields(s, &round_costs, FIELD_COUNT, 2, fields);
    cutout_buffer *strips =
        s->kind == CUTOUT_HINT_BAND ? cutout_scratch(s->context, sizeof(band_tally) * d->size.height / CELL) : NULL;
    CUTOUT_LAUNCH(s->program, "gauge_band", grid_of(strips ? d->size.height / CELL : 0), ARG_STRUCT(d->size),
                  cutout_arg_buffer(fields), cutout_arg_buffer(d->labels), cutout_arg_buffer(d->planes),
                  cutout_arg_buffer(strips));
    CUTOUT_LAUNCH(s->program, "fuse_cues", rows_of_plane(s, d->size), ARG_STRUCT(d->size), cutout_arg_buffer(fields),
                  cutout_arg_buffer(strips), ARG_STRUCT(fusion), cutout_arg_buffer(d->labels),
                  cutout_arg_buffer(d->planes), cutout_arg_buffer(d->sides), cutout_arg_buffer(observed));
    cutout_scratch_rewind(s->context, mark);
}
