// Checking draws and taking one parameter out of them.
#include "mcmc/draws.h"
#include "mcmc/matrix.h"

#include <math.h>
#include <stdlib.h>

static const char *argument_fault(const cutout_draws *draws, int parameter, const void *result) {
    if (!draws || !draws->values)
        return draws ? "draws.values is null" : "draws is null";
    if (draws->chains < 1)
        return "draws.chains must be at least 1";
    if (draws->count < 4 || draws->count > SIZE_MAX / sizeof(double) / (size_t)draws->chains)
        return "draws.count must be at least 4, and fit in memory";
    if (parameter < 0 || parameter >= draws->parameters)
        return "parameter must be from 0 to draws.parameters - 1";
    return result ? NULL : "the pointer for the result is null";
}

cutout_status cutout_take_series(const cutout_draws *draws, int parameter, const void *result, mcmc_series *series,
                                 cutout_error *error) {
    *series = (mcmc_series){0};
    const char *fault = argument_fault(draws, parameter, result);
    if (fault)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "%s", fault);
    const size_t size = (size_t)draws->chains * draws->count;
    double *values = malloc(size * sizeof *values);
    if (!values)
        return cutout_set_error(error, CUTOUT_ERROR_MEMORY, "out of memory for %zu draws", size);

    // Measuring from the first draw makes a constant series exactly zero.
    const double origin = draws->values[parameter];
    double sum = 0;
    for (size_t i = 0; i < size; i++) {
        values[i] = draws->values[i * (size_t)draws->parameters + (size_t)parameter] - origin;
        sum += values[i];
    }
    const double offset = sum / (double)size;
    for (size_t i = 0; i < size; i++)
        values[i] -= offset;
    const double variance = cutout_dot(values, values, size) / (double)(size - 1);
    if (!isfinite(variance)) {
        free(values);
        return cutout_set_error(error, CUTOUT_ERROR_DOMAIN, "the draws of parameter %d are not all finite", parameter);
    }
    *series = (mcmc_series){values, (size_t)draws->chains, draws->count, origin + offset, variance};
    return CUTOUT_OK;
}
