// The ordered-logistic model: P(y <= k) = 1 / (1 + exp(lambda - cut[k])) for outcomes y from 1 to K.
// docs/ordinal.md has examples. Every call waits for its results and keeps nothing, so threads with contexts of their
// own may share the arrays on the host.
#ifndef CUTOUT_ORDINAL_H
#define CUTOUT_ORDINAL_H

#include <cutout/buffer.h>
#include <cutout/diagnostics.h>

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// An array on the host or on the device; set one of the two. Outcomes are int32_t. Reals are doubles on the host, and
// on the device they are doubles or floats, as the model computes. Counts are in elements.
typedef struct cutout_ordinal_input {
    const void *host;
    size_t count;
    const cutout_buffer *device;
} cutout_ordinal_input;

// Room for a result, laid out likewise and apart from the inputs. With neither set, the result is not computed.
// After a failed call it may hold anything.
typedef struct cutout_ordinal_output {
    void *host;
    cutout_buffer *device;
} cutout_ordinal_output;

// N observations' distributions. Give either `lambda`, or `x` and `beta` for lambda = x beta. All reals are finite.
typedef struct cutout_ordinal_model {
    int classes;                 // K, from 1
    cutout_ordinal_input cuts;   // K - 1, strictly increasing; or, with `lambda`, N such sets one after another
    cutout_ordinal_input lambda; // N
    cutout_ordinal_input x;      // N rows of M predictors, with no intercept; or one row for all outcomes
    cutout_ordinal_input beta;   // M
    bool in_floats;              // compute in floats, as a device without doubles always does; default false
} cutout_ordinal_model;

typedef struct cutout_ordinal_outcomes {
    cutout_ordinal_input y;       // N, or one for all; from 1 to K
    cutout_ordinal_input weights; // N, finite and not negative; default: all 1
} cutout_ordinal_outcomes;

// Each has the shape of its input, and is not computed by default. With `x` and `beta`, `lambda` may still be asked
// for, and has N elements.
typedef struct cutout_ordinal_gradients {
    cutout_ordinal_output cuts, lambda, x, beta;
} cutout_ordinal_gradients;

// The weighted sum of the outcomes' log-probabilities, and its gradients unless `gradients` is null. It is 0 when N is
// 0 or K is 1. Sizes that do not conform give CUTOUT_ERROR_ARGUMENT, and values out of range CUTOUT_ERROR_DOMAIN.
cutout_status cutout_ordinal_log_probability(cutout_context *context, const cutout_ordinal_model *model,
                                             const cutout_ordinal_outcomes *outcomes, double *log_probability,
                                             const cutout_ordinal_gradients *gradients, cutout_error *error);

// Fills N rows of K probabilities.
cutout_status cutout_ordinal_probabilities(cutout_context *context, const cutout_ordinal_model *model,
                                           cutout_ordinal_output probabilities, cutout_error *error);

// Draws N outcomes. Each depends on the seed, its index and its own distribution alone.
cutout_status cutout_ordinal_draw(cutout_context *context, const cutout_ordinal_model *model, uint64_t seed,
                                  cutout_ordinal_output y, cutout_error *error);

// What a posterior fit explains, all on the host. Its parameters are M coefficients and then K - 1 cuts:
// CUTOUT_MCMC_MAX_PARAMETERS at most.
typedef struct cutout_ordinal_data {
    size_t rows;           // N, from 1
    int predictors;        // M, from 0; they need no scaling, and may be strongly correlated
    int classes;           // K, from 2; a class may be empty
    const double *x;       // N rows of M, finite
    const int32_t *y;      // N, from 1 to K
    const double *weights; // N, finite and not negative; null: all 1
} cutout_ordinal_data;

typedef struct cutout_ordinal_fit_settings {
    // Independent Gaussian priors, one for each parameter; the cuts are also held in order. With both null (default)
    // the priors are weak whatever the predictors' units, and no predictor may be a combination of the others.
    const double *prior_means, *prior_sds;
    uint64_t seed;    // of the chains' random numbers; default 0
    int chains;       // 2 to 2^20; default 4
    int draws;        // kept from each chain, from 10; default 1000
    double most_rhat; // converged means that every R-hat is below this; above 1; default 1.01...
    double least_ess; // ...and that every ESS reaches this; from 0; default 400
    int most_sweeps;  // a draw: a run that has not converged is repeated with more, up to this; from 1; default 64
    cutout_progress progress; // default: none
} cutout_ordinal_fit_settings;

cutout_ordinal_fit_settings cutout_ordinal_fit_defaults(void);

// The caller provides the arrays.
typedef struct cutout_ordinal_posterior {
    cutout_estimate *estimates; // one for each parameter
    double *draws;              // [chain][draw][parameter]; may be null
    bool converged;             // the estimates pass most_rhat and least_ess
} cutout_ordinal_posterior;

// Samples the posterior by Metropolis-Hastings. A fit that has not converged still succeeds: check `converged`.
// `settings` may be null.
cutout_status cutout_ordinal_fit(cutout_context *context, const cutout_ordinal_data *data,
                                 const cutout_ordinal_fit_settings *settings, cutout_ordinal_posterior *posterior,
                                 cutout_error *error);

#ifdef __cplusplus
}
#endif
#endif
