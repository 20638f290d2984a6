// Queueing EM. kernels/gmm/em.cl has the model and its guards.
#include "gmm/internal.h"

#include <math.h>
#include <stdlib.h>

enum {
    CPU_TILE = 32, // vectors
    CPU_GROUPS = 64,
    GPU_GROUP = 128,
    GPU_GROUPS_PER_UNIT = 2,
    LOCAL_RESERVE = 1024, // bytes that a driver may keep for itself
    ITERATIONS_PER_SETTLING = 8,
    MAX_SETTLING = 4, // steps at each size
    STEPS_PER_CHECK = 8,
    MAX_ITERATIONS = 1000000,
};

typedef struct em_run {
    cutout_gmm *gmm;
    const cutout_samples *samples;
    cutout_program *program;
    gmm_step step;
    size_t group, tile; // items and vectors
    size_t share_bytes, sum_bytes;
    cutout_buffer *partials;
} em_run;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

cutout_fitting cutout_fitting_defaults(void) {
    return (cutout_fitting){.max_iterations = 100, .tolerance = 1e-3f, .variance_floor = 1e-3f, .start_variance = 30};
}

static cutout_program *em_program(const cutout_gmm *gmm) {
    if (!gmm->diagonal && has_pixel_dimensions(gmm))
        return photo_program(gmm->context);
    return cutout_program_with(gmm->context, "gmm/em.cl", "-DGMM_DIMS=%d -DGMM_DIAGONAL=%d", gmm->dimensions,
                               gmm->diagonal);
}

static size_t group_for(const em_run *run, const char *kernel) {
    const bool is_cpu = cutout_context_device(run->gmm->context)->is_cpu;
    return is_cpu ? 1 : smaller(GPU_GROUP, cutout_kernel_max_group(run->program, kernel));
}

// The largest tile and group that local memory holds.
static void plan_tiles(em_run *run) {
    const cutout_device *device = cutout_context_device(run->gmm->context);
    const size_t components = (size_t)run->gmm->components, lanes = (size_t)device->lanes;
    const size_t moments = GMM_MOMENTS((size_t)run->gmm->dimensions);
    run->group = group_for(run, "gmm_expect");
    for (run->tile = device->is_cpu ? CPU_TILE : run->group;; run->tile /= 2) {
        run->group = smaller(run->group, 2 * run->tile);
        run->share_bytes = (components + 1) * run->tile * lanes * sizeof(float);
        run->sum_bytes = ((run->group > components ? run->group : components) * moments + run->group) * sizeof(float);
        if (run->tile == 1 || run->share_bytes + run->sum_bytes + LOCAL_RESERVE <= device->local_memory_bytes)
            break;
    }
    const size_t most = device->is_cpu ? CPU_GROUPS : GPU_GROUPS_PER_UNIT * (size_t)device->compute_units;
    const size_t tiles = divide_up(run->samples->stride, run->tile * lanes);
    const size_t groups = round_up(divide_up(tiles, divide_up(tiles, most)), 4); // gmm_maximise adds float4s
    run->step.groups = (int)groups;
    run->partials = cutout_buffer_create(run->gmm->context,
                                         (size_t)run->gmm->count * (components * moments + 1) * groups * sizeof(float));
}

static em_run describe_run(cutout_gmm *gmm, const cutout_samples *samples) {
    const int size = gmm->components;
    return (em_run){
        .gmm = gmm,
        .samples = samples,
        .program = em_program(gmm),
        .step = {.dims = gmm->dimensions, .components = size, .size = size, .next_size = size, .iteration = -1},
    };
}

static void maximise(em_run *run, int action) {
    const size_t group = group_for(run, "gmm_maximise");
    const cutout_grid grid = {.items = {group, (size_t)run->gmm->count}, .group = {group}};
    run->step.action = action;
    CUTOUT_LAUNCH(run->program, "gmm_maximise", grid, cutout_arg_buffer(run->samples->planes),
                  cutout_arg_buffer(run->samples->counts), cutout_arg_uint((uint32_t)run->samples->stride),
                  cutout_arg_buffer(run->partials), cutout_arg_bytes(&run->step, sizeof run->step),
                  cutout_arg_buffer(run->gmm->models), cutout_arg_buffer(run->gmm->history));
    run->step.size = run->step.next_size;
}

static void take_step(em_run *run) {
    const cutout_samples *samples = run->samples;
    const cutout_grid grid = {.items = {run->group * (size_t)run->step.groups, (size_t)run->gmm->count},
                              .group = {run->group}};
    CUTOUT_LAUNCH(run->program, "gmm_expect", grid, cutout_arg_buffer(samples->planes),
                  cutout_arg_buffer(samples->weights), cutout_arg_buffer(samples->counts),
                  cutout_arg_uint((uint32_t)samples->stride), cutout_arg_buffer(run->gmm->models),
                  cutout_arg_bytes(&run->step, sizeof run->step), cutout_arg_int((int)run->tile),
                  cutout_arg_local(run->share_bytes), cutout_arg_local(run->sum_bytes),
                  cutout_arg_buffer(run->partials));
    maximise(run, GMM_STEP);
}

void cutout_queue_factorising(cutout_gmm *gmm) {
    const cutout_samples none = {0};
    em_run run = describe_run(gmm, &none);
    maximise(&run, GMM_KEEP);
}

// Sizes run 1, 2, 3, 5, 8, 13...: doubling would split every component, the tight ones too.
// A long fit also lets each size settle, which repairs a split through the middle of a cluster.
static void grow(em_run *run, int max_iterations) {
    const size_t settling = smaller((size_t)max_iterations / ITERATIONS_PER_SETTLING, MAX_SETTLING);
    gmm_step *step = &run->step;
    step->size = step->next_size = 1;
    maximise(run, GMM_BEGIN);
    do {
        for (size_t i = 0; i < settling && step->size > 1; i++)
            take_step(run);
        step->next_size = (int)smaller(((size_t)step->size * 8 + 2) / 5, (size_t)step->components);
        take_step(run);
    } while (step->size < step->components);
}

static void pick_means(const em_run *run, const cutout_fitting *fitting) {
    const cutout_samples *samples = run->samples;
    const cutout_grid grid = {.items = {(size_t)run->gmm->count}, .group = {1}};
    CUTOUT_LAUNCH(tools_program(samples->context), "gmm_pick", grid, cutout_arg_buffer(samples->planes),
                  cutout_arg_buffer(samples->weights), cutout_arg_buffer(samples->counts),
                  cutout_arg_uint((uint32_t)samples->stride), cutout_arg_int(samples->dimensions),
                  cutout_arg_int(run->gmm->components), cutout_arg_int(fitting->start == CUTOUT_START_SPREAD),
                  cutout_arg_float(fitting->start_variance), cutout_arg_buffer(run->gmm->models));
    cutout_queue_factorising(run->gmm);
}

// Queues the start. The caller destroys the run's partials.
static em_run begin_run(cutout_gmm *gmm, const cutout_samples *samples, const cutout_fitting *fitting) {
    const size_t history_bytes = (size_t)fitting->max_iterations * (size_t)gmm->count * sizeof(float);
    if (cutout_buffer_size(gmm->history) < history_bytes) {
        cutout_buffer_destroy(gmm->history);
        gmm->history = cutout_buffer_create(gmm->context, history_bytes);
    }
    em_run run = describe_run(gmm, samples);
    run.step.floor = fitting->variance_floor;
    run.step.tolerance = fitting->tolerance;
    plan_tiles(&run);
    if (fitting->start == CUTOUT_START_SPREAD || fitting->start == CUTOUT_START_PLAIN)
        pick_means(&run, fitting);
    else if (fitting->start == CUTOUT_START_SPLIT || !gmm->has_parameters)
        grow(&run, fitting->max_iterations);
    else if (fitting->max_iterations == 0)
        cutout_queue_factorising(gmm); // clears the last fit's summary
    gmm->has_parameters = !cutout_failed(gmm->context);
    return run;
}

static void take_steps(em_run *run, int first, int end) {
    for (run->step.iteration = first; run->step.iteration < end; run->step.iteration++)
        take_step(run);
}

void cutout_queue_fit(cutout_gmm *gmm, const cutout_samples *samples, const cutout_fitting *fitting) {
    if (!gmm || !samples || cutout_failed(gmm->context))
        return;
    em_run run = begin_run(gmm, samples, fitting);
    take_steps(&run, 0, fitting->max_iterations);
    cutout_buffer_destroy(run.partials);
}

static bool is_positive(float value) {
    return value > 0 && isfinite(value);
}

static bool check_fitting(const cutout_gmm *gmm, const cutout_fitting *fitting) {
    cutout_context *context = gmm->context;
    return require(context, (unsigned)fitting->start <= CUTOUT_START_PLAIN, "start is not a cutout_gmm_start") &&
           require(context, fitting->start != CUTOUT_START_CURRENT || gmm->has_parameters,
                   "start is CUTOUT_START_CURRENT, but gmm has no parameters yet") &&
           cutout_require_range(context, "max_iterations", fitting->max_iterations, 0, MAX_ITERATIONS) &&
           require(context, fitting->tolerance >= 0, "tolerance must not be negative") &&
           require(context, is_positive(fitting->variance_floor), "variance_floor must be above 0") &&
           require(context, is_positive(fitting->start_variance), "start_variance must be above 0");
}

static bool check_samples(const cutout_gmm *gmm, const cutout_samples *samples) {
    cutout_context *context = gmm->context;
    if (!cutout_check_samples(gmm, samples))
        return false;
    if (samples->sets != gmm->count)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "samples has %d sets for %d mixtures", samples->sets, gmm->count);
    uint32_t *counts = cutout_allocate(context, (size_t)gmm->count, sizeof *counts);
    const bool read = counts && cutout_buffer_read(samples->counts, 0, (size_t)gmm->count * sizeof *counts, counts);
    for (int i = 0; read && i < gmm->count; i++)
        if (counts[i] < (uint32_t)gmm->components)
            cutout_fail(context, CUTOUT_ERROR_ARGUMENT,
                        "set %d of samples has %u samples, fewer than the %d components", i, counts[i],
                        gmm->components);
    free(counts);
    return !cutout_failed(context);
}

// Waits for the queued steps, and says whether every mixture has converged.
static bool summarise(const cutout_gmm *gmm, cutout_fit_summary *summaries) {
    gmm_model *models = cutout_read_models(gmm);
    bool converged = true;
    for (int i = 0; models && i < gmm->count; i++) {
        const gmm_model *model = &models[i];
        if (model->iterations && model->total_weight == 0)
            cutout_fail(gmm->context, CUTOUT_ERROR_DOMAIN, "the weights of set %d are all zero", i);
        if (!isfinite(model->nll) || !isfinite(model->total_weight))
            cutout_fail(gmm->context, CUTOUT_ERROR_DOMAIN, "set %d overflows a float: scale its values or weights", i);
        converged &= model->converged != 0;
        if (summaries)
            summaries[i] = (cutout_fit_summary){model->iterations, model->converged != 0};
    }
    free(models);
    return converged;
}

cutout_status cutout_gmm_fit(cutout_gmm *gmm, const cutout_samples *samples, const cutout_fitting *fitting,
                             cutout_fit_summary *summaries, cutout_error *error) {
    if (!gmm)
        return null_argument("gmm", error);
    const cutout_fitting chosen = fitting ? *fitting : cutout_fitting_defaults();
    if (!check_fitting(gmm, &chosen) || !check_samples(gmm, samples))
        return cutout_conclude(gmm->context, error);
    em_run run = begin_run(gmm, samples, &chosen);
    int done = 0;
    do {
        const int end = (int)smaller((size_t)done + STEPS_PER_CHECK, (size_t)chosen.max_iterations);
        take_steps(&run, done, end);
        done = end;
    } while (!summarise(gmm, summaries) && done < chosen.max_iterations &&
             cutout_proceed(gmm->context, &chosen.progress, (double)done / chosen.max_iterations));
    cutout_buffer_destroy(run.partials);
    return cutout_conclude(gmm->context, error);
}
