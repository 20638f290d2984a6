// Alpha matting: closed-form matting with a data term from sampled colours.
//
// Each round samples both classes round every tile, turns the samples into a target and a weight for each pixel
// (evidence.cl), and minimises the matting Laplacian's energy plus that data term (alpha.cl). The first round samples
// the known pixels and mostly trusts them. The next also samples the pixels that have come out pure, which lie nearer,
// prefers explanations close to the last result, and leaves more to the Laplacian.
//
// The solver is the Chebyshev iteration of the fourth kind, projected onto 0 to 1. It needs no sums and no bound on the
// lowest eigenvalue, and a fixed number of steps keeps the effect of any change local. The data term carries the
// long-range information that would otherwise need a multigrid.
#include "matte/band.h"
#include "matte/matting.h"

enum { ROUNDS = 2, STEPS_BETWEEN_REPORTS = 8, PROBE_SAMPLES = 24 };

typedef struct matting_plan {
    int samples;
    float ridge;
    int steps[ROUNDS];
    weighing how[ROUNDS];
} matting_plan;

// Round a mask, doubt falls back on the mask. In an open trimap the mask is only a start.
// The larger ridge keeps an edge of low contrast from snapping to a JPEG's blocks.
static const weighing probe_weighing = {.noise = 1.0F, .stray = 1.5e-5F, .trust = 3e-4F, .anchor = 4};
static const matting_plan plans[] = {
    [MATTING_EDGE] = {32,
                      10,
                      {8, 20},
                      {{.noise = 2, .stray = 1.5e-5F, .trust = 3e-4F, .anchor = 1},
                       {.noise = 2, .hold = 100, .stray = 1.5e-5F, .trust = 8e-5F, .anchor = 1}}},
    [MATTING_OPEN] = {64, 0.3F, {16, 48}, {{.noise = 1, .trust = 2e-3F}, {.noise = 1, .hold = 50, .trust = 1.2e-4F}}},
};

typedef struct solver {
    band band;
    cutout_buffer *targets, *weights;
    cutout_buffer *stencils;
    cutout_buffer *older; // the values of the step before
} solver;

static solver start_solver(plane pixels, plane trimap, plane alpha, int samples) {
    solver made = {.band = cutout_find_band(pixels, trimap, alpha, samples)};
    made.targets = cutout_scratch(pixels.context, made.band.count * TILE_PIXELS * sizeof(float));
    made.weights = cutout_scratch(pixels.context, made.band.count * TILE_PIXELS * sizeof(float));
    return made;
}

static void start_smoothing(solver *state, float ridge) {
    const band *within = &state->band;
    state->stencils = cutout_scratch(within->pixels.context, within->count * TILE_PIXELS * TAPS * sizeof(int16_t));
    state->older = cutout_copy_atlas(within, within->values);
    CUTOUT_LAUNCH(band_program(within->pixels), "build_stencils", band_grid(within), cutout_arg_buffer(within->tiles),
                  ARG_STRUCT(within->pixels.size), cutout_arg_buffer(within->colours), cutout_arg_float(ridge),
                  cutout_arg_buffer(state->stencils));
}

static void sample_known(const band *within, plane trimap, plane guess) {
    cutout_gather_samples(within, within->knows_back ? trimap : guess, within->knows_fore ? trimap : guess);
}

// This and relax() also store their result in `alpha`, unless that is null.
static void weigh_samples(const solver *state, weighing how, const cutout_buffer *alpha) {
    const band *within = &state->band;
    CUTOUT_LAUNCH(band_program(within->pixels), "weigh_samples", band_grid(within), cutout_arg_buffer(within->tiles),
                  cutout_arg_buffer(within->colours), cutout_arg_buffer(within->values),
                  cutout_arg_int(within->sample_count), cutout_arg_buffer(within->samples), ARG_STRUCT(how),
                  cutout_arg_buffer(state->targets), cutout_arg_buffer(state->weights), ARG_STRUCT(within->pixels.size),
                  cutout_arg_buffer(alpha));
}

static void relax(solver *state, int number, const cutout_buffer *alpha) {
    band *within = &state->band;
    const float k = (float)number, step = (8 * k + 4) / (2 * k + 3), momentum = number ? (2 * k - 1) / (2 * k + 3) : 0;
    CUTOUT_LAUNCH(band_program(within->pixels), "relax", band_grid(within), cutout_arg_buffer(within->tiles),
                  ARG_STRUCT(within->pixels.size), cutout_arg_buffer(state->stencils),
                  cutout_arg_buffer(state->targets), cutout_arg_buffer(state->weights), cutout_arg_float(step),
                  cutout_arg_float(momentum), cutout_arg_buffer(within->values), cutout_arg_buffer(state->older),
                  cutout_arg_buffer(alpha));
    cutout_buffer *newest = state->older;
    state->older = within->values;
    within->values = newest;
}

// Waits for the work so far only if someone listens.
static void report(cutout_context *context, const cutout_progress *progress, double done) {
    if (!progress->report)
        return;
    cutout_begin_stage(context, "matting");
    cutout_proceed(context, progress, done);
}

void cutout_probe_alpha(plane pixels, plane trimap, plane part, plane alpha) {
    const size_t mark = cutout_scratch_mark(pixels.context);
    const solver state = start_solver(pixels, part, alpha, PROBE_SAMPLES);
    sample_known(&state.band, trimap, alpha);
    weigh_samples(&state, probe_weighing, alpha.buffer);
    cutout_scratch_rewind(pixels.context, mark);
}

void cutout_solve_alpha(plane pixels, plane trimap, plane alpha, matting_effort effort,
                        const cutout_progress *progress) {
    const size_t mark = cutout_scratch_mark(pixels.context);
    const matting_plan *plan = &plans[effort];
    report(pixels.context, progress, 0);
    solver state = start_solver(pixels, trimap, alpha, plan->samples);
    start_smoothing(&state, plan->ridge);
    for (int round = 0; round < ROUNDS; round++) {
        report(pixels.context, progress, (double)round / ROUNDS);
        if (round == 0)
            sample_known(&state.band, trimap, alpha);
        else
            cutout_gather_samples(&state.band, alpha, alpha);
        weigh_samples(&state, plan->how[round], NULL);
        const int steps = plan->steps[round];
        for (int step = 0; step < steps; step++) {
            if (step % STEPS_BETWEEN_REPORTS == 0)
                report(pixels.context, progress, (round + 0.5 + 0.5 * step / steps) / ROUNDS);
            relax(&state, step, step + 1 == steps ? alpha.buffer : NULL);
        }
    }
    cutout_scratch_rewind(pixels.context, mark);
}
