// What the diagnostics share.
#ifndef CUTOUT_MCMC_DRAWS_H
#define CUTOUT_MCMC_DRAWS_H

#include "compute/compute.h"

#include <cutout/diagnostics.h>

// One parameter's draws, chain after chain, less their common mean.
typedef struct mcmc_series {
    double *values; // for free()
    size_t chains, count;
    double mean, variance;
} mcmc_series;

static inline size_t series_size(const mcmc_series *series) {
    return series->chains * series->count;
}

// Checks the arguments of a public call, `result` among them, and copies the parameter out.
cutout_status cutout_take_series(const cutout_draws *draws, int parameter, const void *result, mcmc_series *series,
                                 cutout_error *error);

// The integrated autocorrelation time; infinite for a constant series.
double cutout_series_tau(const mcmc_series *series);

// quantile.c
double cutout_normal_quantile(double probability);

#endif
