// Autocorrelation, and the effective sample size from Geyer's initial positive sequence:
//
//     rho(k) = sum of x(t) x(t + k) / sum of x(t)^2      within chains, about their common mean
//     tau    = -1 + 2 sum of (rho(2j) + rho(2j + 1))     while those pairs are positive
//
// For a chain that alternates the sum can reach zero, so tau is at least 1 / log10 of the number of draws.
#include "mcmc/draws.h"
#include "mcmc/matrix.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_LAG = 1000 };

static double correlation_at(const mcmc_series *series, size_t lag) {
    if (lag == 0 || series->variance == 0)
        return 1;
    double sum = 0;
    for (size_t chain = 0; chain < series->chains; chain++) {
        const double *values = series->values + chain * series->count;
        sum += cutout_dot(values, values + lag, series->count - lag);
    }
    return sum / (series->variance * (double)(series_size(series) - 1));
}

double cutout_series_tau(const mcmc_series *series) {
    if (series->variance == 0)
        return INFINITY;
    const size_t last_lag = series->count / 3 < MAX_LAG ? series->count / 3 : MAX_LAG;
    double tau = -1;
    for (size_t lag = 0; lag < last_lag; lag += 2) {
        const double pair = correlation_at(series, lag) + correlation_at(series, lag + 1);
        if (pair <= 0)
            break;
        tau += 2 * pair;
    }
    return fmax(tau, fmin(1, 1 / log10((double)series_size(series))));
}

cutout_status cutout_autocorrelation(const cutout_draws *draws, int parameter, size_t lags, double *correlations,
                                     cutout_error *error) {
    if (draws && lags > draws->count)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "lags is %zu, but a chain has %zu draws", lags,
                                draws->count);
    mcmc_series series;
    const cutout_status status = cutout_take_series(draws, parameter, correlations, &series, error);
    for (size_t lag = 0; status == CUTOUT_OK && lag < lags; lag++)
        correlations[lag] = correlation_at(&series, lag);
    free(series.values);
    return status;
}

cutout_status cutout_autocorrelation_time(const cutout_draws *draws, int parameter, double *tau, cutout_error *error) {
    mcmc_series series;
    const cutout_status status = cutout_take_series(draws, parameter, tau, &series, error);
    if (status == CUTOUT_OK)
        *tau = cutout_series_tau(&series);
    free(series.values);
    return status;
}

cutout_status cutout_ess(const cutout_draws *draws, int parameter, double *ess, cutout_error *error) {
    const cutout_status status = cutout_autocorrelation_time(draws, parameter, ess, error);
    if (status == CUTOUT_OK)
        *ess = draws->chains * (double)draws->count / *ess;
    return status;
}
