// Quantiles of the normal and chi-squared distributions.
#include "mcmc/draws.h"

#include <math.h>

// Hastings's rational guess, good to 4.5e-4, then one step of Halley's method, good to 1e-9.
double cutout_normal_quantile(double probability) {
    const double tail = fmin(probability, 1 - probability), t = sqrt(-2 * log(tail));
    const double guess =
        t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
    const double newton = (erfc(guess * M_SQRT1_2) / 2 - tail) * sqrt(2 * M_PI) * exp(guess * guess / 2);
    return copysign(guess + newton / (1 - guess * newton / 2), probability - 0.5);
}

// P(chi-squared > x). Each two degrees of freedom add a Poisson term to the tail for none or one.
static double chi_squared_tail(double x, int freedom) {
    double tail = freedom % 2 ? erfc(sqrt(x / 2)) : 0;
    int sign = 0;
    for (int below = freedom - 2; below >= 0; below -= 2)
        tail += exp(below / 2.0 * log(x / 2) - x / 2 - lgamma_r(below / 2.0 + 1, &sign));
    return tail;
}

double cutout_chi_squared_upper_quantile(double tail, int freedom) {
    double low = 0, high = freedom;
    while (chi_squared_tail(high, freedom) > tail)
        high *= 2;
    for (int halving = 0; halving < 64; halving++) {
        const double middle = (low + high) / 2;
        *(chi_squared_tail(middle, freedom) > tail ? &low : &high) = middle;
    }
    return high;
}
