// The models that the sampler's tests share. Each is one program, steered by its data, since compiling is slow.
#ifndef TESTS_MCMC_MODELS_H
#define TESTS_MCMC_MODELS_H

#include "support/support.h"

enum { TRIAL_DATA = 5 };

// A model and its settings. It points into itself, so pass it by address.
typedef struct trial {
    cutout_mcmc_model model;
    cutout_mcmc_settings settings;
    cutout_mcmc_data data[TRIAL_DATA];
    double sd, limit, offset, period, y;
    int32_t script;
} trial;

// One parameter, one chain, no burn-in. The log-prior is offset - (x / sd)^2 / 2 where |x| <= limit. The observations
// in data[Y], none at first, are Normal(x, 1).
enum { SD, LIMIT, OFFSET, Y };
void walk(trial *made);

// One parameter, one chain, no burn-in, and proposals of its own.
typedef enum script {
    DRIFT,    // x + 0.5 + Normal(0, 1) on Normal(0, 1)
    LOG_WALK, // a log-normal walk on Gamma(3, 1)
    REFLECT,  // a walk folded at zero on Exponential(1)
    COUNT_UP, // x + 1, always accepted
    COIN,     // x + 1, or a point outside the support, by the toss of a coin
    UNIFORMS, // a uniform number, always accepted
} script;
void scripted(trial *made, script which);

// `parameters` values with sds from 0.01 to 100, where neighbours have the correlation 0.95.
void correlated(trial *made, int parameters);
double correlated_sd(int parameter, int parameters);

cutout_mcmc *start_trial(cutout_context *context, const trial *given);

// The next draws of every chain, for free().
double *draw_from(cutout_mcmc *sampler, const trial *given, int draws);
double *run_trial(cutout_context *context, const trial *given, int draws);

// Takes more draws, and returns the first chain of a model with one parameter.
cutout_mcmc_parameter advance(cutout_mcmc *sampler, int draws);

#endif
