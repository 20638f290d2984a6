// The life of a sampler.
#include "mcmc/sampler.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cutout_mcmc_settings cutout_mcmc_defaults(void) {
    return (cutout_mcmc_settings){
        .chains = 4,
        .burn_in = 1000,
        .start_count = 1,
        .batch_sweeps = 50,
        .target = 0.44,
        .damping = 1,
        .batch_problems = MCMC_USUAL_BATCH,
    };
}

void cutout_mcmc_log(const cutout_mcmc *sampler, const char *format, ...) {
    if (!sampler->settings.log)
        return;
    char line[1024];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    sampler->settings.log(sampler->settings.log_user, line);
}

bool cutout_mcmc_allocate_chains(cutout_context *context, const cutout_mcmc_state_info *state, mcmc_chains *chains) {
    chains->counts = cutout_allocate(context, chain_count(state), counts_per_chain(state) * sizeof *chains->counts);
    chains->values = cutout_allocate(context, chain_count(state), values_per_chain(state) * sizeof *chains->values);
    return chains->values;
}

void cutout_mcmc_free_chains(mcmc_chains *chains) {
    free(chains->counts);
    free(chains->values);
}

static double *row_of(const cutout_mcmc *sampler, size_t chain, int row) {
    const cutout_mcmc_state_info *state = &sampler->state;
    return sampler->chains.values + chain * values_per_chain(state) + 1 + (size_t)row * state->parameters;
}

static void start_chains(cutout_mcmc *sampler, const cutout_mcmc_settings *settings) {
    const cutout_mcmc_state_info *state = &sampler->state;
    const size_t chains_per_point = settings->start ? chain_count(state) / settings->start_count : 1;
    for (size_t chain = 0; chain < chain_count(state); chain++) {
        sampler->chains.values[chain * values_per_chain(state)] = NAN; // no spare normal
        double *position = row_of(sampler, chain, MCMC_POSITION), *scale = row_of(sampler, chain, MCMC_SCALE);
        for (int i = 0; i < state->parameters; i++) {
            position[i] = settings->start ? settings->start[chain / chains_per_point * state->parameters + i] : 0;
            scale[i] = settings->scales ? settings->scales[i] : 1;
        }
    }
}

static void gather_tuning(cutout_mcmc *sampler, const cutout_mcmc_model *model, const cutout_mcmc_settings *settings) {
    const int side = model->parameters;
    const double weight = settings->covariance_weight > 0 ? settings->covariance_weight : 10.0 * side * side;
    const double scalars[] = {settings->target, settings->damping, settings->covariance ? weight : 0,
                              settings->independence};
    const double epsilon = sampler->state.has_covariance ? 1e-20 : 1e-5;
    sampler->tuning_count =
        CUTOUT_COUNT(scalars) + 2 * (size_t)side + (sampler->state.has_covariance ? triangle_size(side) : 0);
    sampler->tuning = cutout_allocate(sampler->devices[0].context, sampler->tuning_count, sizeof *sampler->tuning);
    if (!sampler->tuning)
        return;
    memcpy(sampler->tuning, scalars, sizeof scalars);
    double *periods = sampler->tuning + CUTOUT_COUNT(scalars), *epsilons = periods + side, *triangle = epsilons + side;
    for (int i = 0; i < side; i++) {
        periods[i] = model->periods ? model->periods[i] : 0;
        epsilons[i] = settings->epsilons ? settings->epsilons[i] : epsilon;
        for (int j = 0; settings->covariance && j <= i; j++)
            *triangle++ = settings->covariance[i * side + j];
    }
}

static void take_devices(cutout_mcmc *sampler, cutout_context *context, const cutout_mcmc_settings *settings) {
    sampler->device_count = 1 + settings->more_context_count;
    sampler->state.precision = settings->precision == CUTOUT_MCMC_SINGLE ? CUTOUT_MCMC_SINGLE : CUTOUT_MCMC_DOUBLE;
    for (int i = 0; i < sampler->device_count; i++) {
        mcmc_device *device = &sampler->devices[i];
        device->context = i ? settings->more_contexts[i - 1] : context;
        device->fraction = settings->split == CUTOUT_MCMC_BY_FRACTIONS ? settings->fractions[i] : 1;
        const cutout_device *about = cutout_context_device(device->context);
        if (about->has_doubles)
            continue;
        sampler->state.precision = CUTOUT_MCMC_SINGLE;
        if (settings->precision == CUTOUT_MCMC_DOUBLE)
            cutout_fail(context, CUTOUT_ERROR_UNSUPPORTED, "settings.precision is double, which %s lacks", about->name);
    }
}

static void set_up(cutout_mcmc *sampler, cutout_context *context, const cutout_mcmc_model *model,
                   const cutout_mcmc_settings *settings) {
    sampler->state = (cutout_mcmc_state_info){
        .problems = model->problems,
        .chains = settings->chains,
        .parameters = model->parameters,
        .has_covariance = needs_covariance(model, settings),
        .seed = settings->seed,
        .burn_in = (uint64_t)settings->burn_in,
    };
    sampler->settings = *settings;
    sampler->observations = model->observations;
    sampler->derived = model->derived;
    sampler->data_count = model->data_count;
    for (int i = 0; i < model->data_count; i++)
        sampler->data[i] = model->data[i];
    sampler->model_starts = !settings->start;
    sampler->warms_up = sampler->state.has_covariance && !settings->covariance;
    take_devices(sampler, context, settings);
    gather_tuning(sampler, model, settings);
    if (cutout_mcmc_allocate_chains(context, &sampler->state, &sampler->chains))
        start_chains(sampler, settings);
}

cutout_status cutout_mcmc_create(cutout_context *context, const cutout_mcmc_model *model,
                                 const cutout_mcmc_settings *settings, cutout_mcmc **sampler, cutout_error *error) {
    if (!context || !sampler)
        return null_argument(context ? "sampler" : "context", error);
    *sampler = NULL;
    const cutout_mcmc_settings defaults = cutout_mcmc_defaults();
    settings = settings ? settings : &defaults;
    cutout_mcmc_check(context, model, settings);
    cutout_mcmc *made = cutout_allocate(context, 1, sizeof *made);
    if (made)
        set_up(made, context, model, settings);
    cutout_status status = cutout_conclude(context, error);
    for (int i = 0; made && status == CUTOUT_OK && i < made->device_count; i++) {
        cutout_mcmc_build(made, model, &made->devices[i]);
        status = cutout_conclude(made->devices[i].context, error);
    }
    if (status == CUTOUT_OK)
        *sampler = made;
    else
        cutout_mcmc_destroy(made);
    return status;
}

void cutout_mcmc_destroy(cutout_mcmc *sampler) {
    if (!sampler)
        return;
    cutout_mcmc_free_chains(&sampler->chains);
    free(sampler->tuning);
    free(sampler);
}

uint64_t cutout_mcmc_sweeps(const cutout_mcmc *sampler) {
    return sampler ? sampler->state.sweeps : 0;
}

cutout_status cutout_mcmc_chain(const cutout_mcmc *sampler, size_t problem, int chain,
                                cutout_mcmc_parameter *parameters, cutout_error *error) {
    if (!sampler || !parameters)
        return null_argument(sampler ? "parameters" : "sampler", error);
    const cutout_mcmc_state_info *state = &sampler->state;
    if (problem >= state->problems || chain < 0 || chain >= state->chains)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "there is no chain %d of problem %zu", chain, problem);
    const size_t index = problem * (size_t)state->chains + (size_t)chain;
    const uint64_t counted = state->sweeps - (state->sweeps > moments_from(sampler) ? moments_from(sampler) : 0);
    for (int i = 0; i < state->parameters; i++)
        parameters[i] = (cutout_mcmc_parameter){
            .position = row_of(sampler, index, MCMC_POSITION)[i],
            .scale = row_of(sampler, index, MCMC_SCALE)[i],
            .mean = row_of(sampler, index, MCMC_MEAN)[i],
            .variance = counted < 2 ? 0 : row_of(sampler, index, MCMC_SQUARES)[i] / (double)(counted - 1),
            .tried = state->sweeps,
            .accepted = sampler->chains.counts[index * counts_per_chain(state) + 1 + i],
        };
    return CUTOUT_OK;
}
