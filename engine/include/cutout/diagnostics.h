// How far the draws of Markov chains can be trusted. These run on the host, and any thread may call them.
#ifndef CUTOUT_DIAGNOSTICS_H
#define CUTOUT_DIAGNOSTICS_H

#include <cutout/status.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// A view of one problem's draws, laid out as cutout_mcmc_sample() writes them. Chains are pooled about their common
// mean, so chains that disagree count for little. A parameter that never moves has an infinite R-hat and an ESS of 0.
typedef struct cutout_draws {
    const double *values; // [chain][draw][parameter], finite
    int chains;           // from 1
    size_t count;         // draws a chain; at least 4
    int parameters;       // values a draw; from 1
} cutout_draws;

typedef struct cutout_estimate {
    double mean, sd;          // over all chains
    double low, median, high; // the quantiles 2.5%, 50% and 97.5%
    double rhat;              // as cutout_split_rhat(); trust the rest only below about 1.01
    double ess;               // as cutout_ess()
    double mcse;              // the standard error of the mean: sd / sqrt(ess)
} cutout_estimate;

// The usual summary of one parameter.
cutout_status cutout_estimate_parameter(const cutout_draws *draws, int parameter, cutout_estimate *estimate,
                                        cutout_error *error);

// Rank-normalised split R-hat: the larger of its values for x and for |x - median|.
cutout_status cutout_split_rhat(const cutout_draws *draws, int parameter, double *rhat, cutout_error *error);

// Fills the autocorrelations at lags 0 to `lags` - 1. `lags` is at most draws->count.
cutout_status cutout_autocorrelation(const cutout_draws *draws, int parameter, size_t lags, double *correlations,
                                     cutout_error *error);

// tau = 1 + 2 x the sum of the autocorrelations, up to the first non-positive pair or lag min(count / 3, 1000).
cutout_status cutout_autocorrelation_time(const cutout_draws *draws, int parameter, double *tau, cutout_error *error);

// The effective sample size of all chains together: chains x count / tau.
cutout_status cutout_ess(const cutout_draws *draws, int parameter, double *ess, cutout_error *error);

typedef enum cutout_batch_size {
    CUTOUT_BATCH_SQUARE_ROOT, // of the draws a chain
    CUTOUT_BATCH_CUBE_ROOT,
    CUTOUT_BATCH_SCANNED, // of the sizes from the cube root to twice the square root, that with the largest error
} cutout_batch_size;

// All zero is the default.
typedef struct cutout_batching {
    cutout_batch_size size; // the draws in a batch
    bool overlapping;       // a batch starts at every draw, not after the last batch
} cutout_batching;

// The Monte Carlo standard error of the mean, and the effective sample size, from batch means.
cutout_status cutout_mcse(const cutout_draws *draws, int parameter, cutout_batching batching, double *mcse,
                          cutout_error *error);
cutout_status cutout_batch_ess(const cutout_draws *draws, int parameter, cutout_batching batching, double *ess,
                               cutout_error *error);

// n (det Lambda / det Sigma)^(1/p), from the sample and batch-means covariances. It needs more batches than parameters.
cutout_status cutout_multivariate_ess(const cutout_draws *draws, cutout_batching batching, double *ess,
                                      cutout_error *error);

// The multivariate ESS at which a 1 - alpha confidence region for the mean has the relative size `precision`, and the
// inverse. `alpha` lies between 0 and 1; the other arguments are positive.
cutout_status cutout_minimum_ess(int parameters, double alpha, double precision, double *ess, cutout_error *error);
cutout_status cutout_ess_precision(int parameters, double alpha, double ess, double *precision, cutout_error *error);

#ifdef __cplusplus
}
#endif
#endif
