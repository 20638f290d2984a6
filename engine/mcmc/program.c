// Wrapping a model's source in the sampler's. Sizes and values of data stay out of it, so programs are reused.
#include "compute/text.h"
#include "mcmc/sampler.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    GPU_GROUP = 128,
    LARGEST_GROUP = 256,
    ITEMS_PER_UNIT = 256,  // enough to keep a GPU's compute unit busy
    CALLS_PER_MEMBER = 64, // with more calls of the model than this, a larger team costs next to nothing
    // What repays a team of several groups for taking three launches a step.
    FEWEST_GPU_GROUPS = 4,
    FEWEST_CPU_OBSERVATIONS = 1 << 16,
    CPU_GROUPS = 64,
};

typedef struct team {
    size_t members, groups; // `members` work items in each of its groups
} team;

static team team_of(size_t size) {
    const size_t groups = divide_up(size, LARGEST_GROUP);
    return (team){size / groups, groups};
}

static team gpu_team(size_t calls, size_t chains, const cutout_device *device) {
    const size_t busy_size = divide_up((size_t)device->compute_units * ITEMS_PER_UNIT, chains);
    size_t size = 1;
    while (size < LARGEST_GROUP && size < calls && (size < busy_size || calls > size * CALLS_PER_MEMBER))
        size *= 2;
    const bool spans_groups = calls > size * CALLS_PER_MEMBER && busy_size >= FEWEST_GPU_GROUPS * size;
    while (spans_groups && size < MCMC_MAX_TEAM && size < calls && size < busy_size)
        size *= 2;
    return team_of(size);
}

// The team sets the order of the sums, so it must not depend on how the problems are batched or split.
static team choose_team(const cutout_mcmc_model *model, const cutout_mcmc_settings *settings,
                        const cutout_device *device) {
    if (settings->team_size)
        return team_of((size_t)settings->team_size);
    const size_t problems = model->problems < MCMC_USUAL_BATCH ? model->problems : MCMC_USUAL_BATCH;
    const size_t chains = problems * (size_t)settings->chains;
    if (!device->is_cpu)
        return gpu_team(divide_up(model->observations, model->vectorised ? (size_t)device->lanes : 1), chains, device);
    const bool spans_groups = model->observations >= FEWEST_CPU_OBSERVATIONS && chains < CPU_GROUPS;
    return (team){1, spans_groups ? CPU_GROUPS : 1};
}

static size_t choose_teams(const cutout_mcmc_model *model, size_t members, const cutout_device *device) {
    const size_t team_bytes = (members + (size_t)model->parameters + (size_t)model->derived + 1) * sizeof(double);
    size_t teams = device->is_cpu && members == 1 ? 1 : divide_up(GPU_GROUP, members);
    while (teams > 1 && teams * team_bytes > device->local_memory_bytes / 2)
        teams /= 2;
    return teams;
}

static void write_problem_data(FILE *out, const cutout_mcmc_model *model) {
    static const char *const types[] = {"real", "float", "int", "long", "uchar"};
    fputs("typedef struct problem_data {\nlong problem, observations;\n", out);
    for (int i = 0; i < model->data_count; i++) {
        const cutout_mcmc_data *data = &model->data[i];
        fprintf(out, data->length ? "global const %s *%s;\n" : "%s %s;\n", types[data->type], data->name);
    }
    fputs("} problem_data;\n"
          "static inline void mcmc_open_data(problem_data *data, global const uchar *inputs, const mcmc_plan *plan, "
          "uint at) {\n"
          "*data = (problem_data){plan->first_problem + at, plan->observations,\n",
          out);
    for (int i = 0; i < model->data_count; i++)
        fprintf(out, "%s(global const %s *)(inputs + plan->offsets[%d] + plan->strides[%d] * at),\n",
                model->data[i].length ? "" : "*", types[model->data[i].type], i, i);
    fputs("};\n}\n", out);
}

static void write_source(FILE *out, const void *subject) {
    const cutout_mcmc_model *model = subject;
    fputs("#include \"mcmc/model.cl\"\n", out);
    write_problem_data(out, model);
    fprintf(out, "#line 1 \"model\"\n%s\n#include \"mcmc/sampler.cl\"\n", model->source);
}

static void compile(const cutout_mcmc *sampler, const cutout_mcmc_model *model, const char *source,
                    mcmc_device *device) {
    const cutout_mcmc_hooks *hooks = &model->hooks;
    char options[1800];
    if (snprintf(options, sizeof options,
                 "-DPARAMETERS=%d -DDERIVED=%d -DREAL_IS_DOUBLE=%d -DVECTORISED=%d -DMCMC_TEAM=%zu -DMCMC_TEAMS=%zu "
                 "-DMCMC_GROUPS=%zu -DHAS_COVARIANCE=%d -DHAS_PERIODS=%d -DHAS_START=%d -DHAS_PROPOSE=%d "
                 "-DHAS_LOG_PROPOSAL=%d -DHAS_FOLD=%d -DHAS_ADAPT=%d %s",
                 model->parameters, model->derived, sampler->state.precision == CUTOUT_MCMC_DOUBLE, model->vectorised,
                 device->members, device->teams, device->groups, sampler->state.has_covariance, model->periods != NULL,
                 hooks->start, hooks->propose, hooks->log_proposal, hooks->fold, hooks->adapt,
                 model->options ? model->options : "") >= (int)sizeof options)
        cutout_fail(device->context, CUTOUT_ERROR_ARGUMENT, "model.options is too long");
    const cutout_device *about = cutout_context_device(device->context);
    cutout_mcmc_log(sampler, "building for %s (%s) in %s precision with %s", about->name, about->platform,
                    sampler->state.precision == CUTOUT_MCMC_DOUBLE ? "double" : "single", options);
    device->program = cutout_program_build(device->context, source, options);
}

static void fit_group(mcmc_device *device, size_t limit) {
    while (device->teams > 1 && device->members * device->teams > limit)
        device->teams /= 2;
    while (device->members > limit)
        device->members /= 2;
}

void cutout_mcmc_build(const cutout_mcmc *sampler, const cutout_mcmc_model *model, mcmc_device *device) {
    const cutout_device *about = cutout_context_device(device->context);
    const team chosen = choose_team(model, &sampler->settings, about);
    device->members = chosen.members;
    device->groups = chosen.groups;
    device->teams = choose_teams(model, device->members, about);
    char *source = cutout_compose(device->context, write_source, model);
    // Only the compiled kernel knows its limit, which a model that needs many registers lowers.
    for (size_t limit = about->max_group_size; !cutout_failed(device->context);) {
        fit_group(device, limit);
        compile(sampler, model, source, device);
        limit = cutout_kernel_max_group(device->program, device->groups > 1 ? "mcmc_score_step" : "mcmc_run");
        if (device->members * device->teams <= limit)
            break;
    }
    free(source);
}
