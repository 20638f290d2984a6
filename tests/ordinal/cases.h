// Short ways to state ordered-logistic calls.
#ifndef TESTS_ORDINAL_CASES_H
#define TESTS_ORDINAL_CASES_H

#include "compute/compute.h"
#include "support/support.h"

#include <math.h>

#define ARRAY(array) ((cutout_ordinal_input){.host = (array), .count = CUTOUT_COUNT(array)})
#define REALS(...) ARRAY(((const double[]){__VA_ARGS__}))
#define CLASSES(...) ARRAY(((const int32_t[]){__VA_ARGS__}))

static inline cutout_ordinal_input on_host(const void *values, size_t count) {
    return (cutout_ordinal_input){.host = values, .count = count};
}

// The model's definition, in long doubles: P(y <= k).
static inline long double at_most(const double *cuts, int classes, int k, long double lambda) {
    return k == 0 ? 0 : k == classes ? 1 : 1 / (1 + expl(lambda - cuts[k - 1]));
}

static inline long double chance_of(const double *cuts, int classes, int y, long double lambda) {
    return at_most(cuts, classes, y, lambda) - at_most(cuts, classes, y - 1, lambda);
}

static inline int32_t draw_class(const double *cuts, int classes, double lambda, uint64_t *seed) {
    const double u = next_uniform(seed);
    int32_t y = 1;
    while (y < classes && u >= at_most(cuts, classes, y, lambda))
        y++;
    return y;
}

// Increasing, from about -2 to 2.
static inline void random_cuts(double *cuts, int classes, uint64_t *seed) {
    for (int k = 0; k < classes - 1; k++)
        cuts[k] = -2 + 4 * (k + 0.2 + 0.6 * next_uniform(seed)) / (classes - 1);
}

#endif
