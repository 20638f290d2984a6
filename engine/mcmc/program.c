// Wrapping a model's source in the sampler's. Sizes and values of data stay out of it, so programs are reused.
#include "compute/text.h"
#include "mcmc/sampler.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    GPU_GROUP = 128,
    ITEMS_PER_UNIT = 256,  // enough to keep a GPU's compute unit busy
    CALLS_PER_MEMBER = 64, // with more calls of the model than this, a larger team costs next to nothing
    USUAL_BATCH = 10000,
};

// The team's size sets the order of the sums, so it must not depend on how the problems are batched or split.
static size_t choose_team_size(const cutout_mcmc_model *model, int chains, const cutout_device *device) {
    if (device->is_cpu)
        return 1;
    const size_t calls = divide_up(model->observations, model->vectorised ? (size_t)device->lanes : 1);
    const size_t teams = (model->problems < USUAL_BATCH ? model->problems : USUAL_BATCH) * (size_t)chains;
    size_t size = 1;
    while (size < MCMC_MAX_TEAM && size < calls &&
           (teams * size < (size_t)device->compute_units * ITEMS_PER_UNIT || calls > size * CALLS_PER_MEMBER))
        size *= 2;
    return size;
}

static size_t choose_teams(const cutout_mcmc_model *model, size_t team_size, const cutout_device *device) {
    const size_t team_bytes = (team_size + (size_t)model->parameters + (size_t)model->derived + 1) * sizeof(double);
    size_t teams = device->is_cpu && team_size == 1 ? 1 : divide_up(GPU_GROUP, team_size);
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
                 "-DPARAMETERS=%d -DDERIVED=%d -DREAL_IS_DOUBLE=%d -DVECTORISED=%d -DTEAM=%zu -DTEAMS=%zu "
                 "-DHAS_COVARIANCE=%d -DHAS_PERIODS=%d -DHAS_START=%d -DHAS_PROPOSE=%d -DHAS_LOG_PROPOSAL=%d "
                 "-DHAS_FOLD=%d -DHAS_ADAPT=%d %s",
                 model->parameters, model->derived, sampler->state.precision == CUTOUT_MCMC_DOUBLE, model->vectorised,
                 device->team_size, device->teams, sampler->state.has_covariance, model->periods != NULL, hooks->start,
                 hooks->propose, hooks->log_proposal, hooks->fold, hooks->adapt,
                 model->options ? model->options : "") >= (int)sizeof options)
        cutout_fail(device->context, CUTOUT_ERROR_ARGUMENT, "model.options is too long");
    const cutout_device *about = cutout_context_device(device->context);
    cutout_mcmc_log(sampler, "building for %s (%s) in %s precision with %s", about->name, about->platform,
                    sampler->state.precision == CUTOUT_MCMC_DOUBLE ? "double" : "single", options);
    device->program = cutout_program_build(device->context, source, options);
}

static void fit_group(mcmc_device *device, size_t limit) {
    while (device->team_size * device->teams > limit)
        *(device->teams > 1 ? &device->teams : &device->team_size) /= 2;
}

void cutout_mcmc_build(const cutout_mcmc *sampler, const cutout_mcmc_model *model, mcmc_device *device) {
    const cutout_device *about = cutout_context_device(device->context);
    const size_t asked = (size_t)sampler->settings.team_size;
    device->team_size = asked ? asked : choose_team_size(model, sampler->state.chains, about);
    device->teams = choose_teams(model, device->team_size, about);
    char *source = cutout_compose(device->context, write_source, model);
    // Only the compiled kernel knows its limit, which a model that needs many registers lowers.
    for (size_t limit = about->max_group_size; !cutout_failed(device->context);) {
        fit_group(device, limit);
        compile(sampler, model, source, device);
        limit = cutout_kernel_max_group(device->program, "mcmc_run");
        if (device->team_size * device->teams <= limit)
            break;
    }
    free(source);
}
