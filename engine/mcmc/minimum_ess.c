// The effective sample size that a precision needs, after Vats, Flegal and Jones:
//
//     ESS x precision^2 = 2^(2/p) pi / (p Gamma(p/2))^(2/p) x chi2quantile(1 - alpha, p)
#include "compute/compute.h"

#include <cutout/diagnostics.h>

#include <math.h>

// P(chi-squared > x). Each two degrees of freedom add a Poisson term to the tail for none or one.
static double chi_squared_tail(double x, int freedom) {
    double tail = freedom % 2 ? erfc(sqrt(x / 2)) : 0;
    int sign = 0;
    for (int below = freedom - 2; below >= 0; below -= 2)
        tail += exp(below / 2.0 * log(x / 2) - x / 2 - lgamma_r(below / 2.0 + 1, &sign));
    return tail;
}

static double chi_squared_upper_quantile(double tail, int freedom) {
    double low = 0, high = freedom;
    while (chi_squared_tail(high, freedom) > tail)
        high *= 2;
    for (int halving = 0; halving < 64; halving++) {
        const double middle = (low + high) / 2;
        if (chi_squared_tail(middle, freedom) > tail)
            low = middle;
        else
            high = middle;
    }
    return high;
}

// The right side above, over `divisor`, which is positive if the argument `name` is.
static cutout_status divide_bound(int parameters, double alpha, const char *name, double divisor, double *result,
                                  cutout_error *error) {
    if (parameters < 1)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "parameters must be at least 1");
    if (!(alpha > 0 && alpha < 1))
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "alpha must lie between 0 and 1");
    if (!(divisor > 0))
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "%s must be positive", name);
    if (!result)
        return null_argument("the pointer for the result", error);
    int sign = 0;
    const double log_volume = log(2.0 / parameters) - lgamma_r(parameters / 2.0, &sign);
    *result = M_PI * exp(2 * log_volume / parameters) * chi_squared_upper_quantile(alpha, parameters) / divisor;
    return CUTOUT_OK;
}

cutout_status cutout_minimum_ess(int parameters, double alpha, double precision, double *ess, cutout_error *error) {
    return divide_bound(parameters, alpha, "precision", precision * fabs(precision), ess, error);
}

cutout_status cutout_ess_precision(int parameters, double alpha, double ess, double *precision, cutout_error *error) {
    const cutout_status status = divide_bound(parameters, alpha, "ess", ess, precision, error);
    if (status == CUTOUT_OK)
        *precision = sqrt(*precision);
    return status;
}
