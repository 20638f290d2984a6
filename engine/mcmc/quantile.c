// Quantiles of the normal distribution.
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
