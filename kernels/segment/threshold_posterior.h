// The posterior of a photo's two thresholds, low < high, over x = ((low + high) / 2, sqrt(high - low)). It is far
// closer to a normal in the root of the gap than in its logarithm.
//
// The prior is a normal for each threshold; the Jacobian adds log x[1]. The likelihood is the ordered-logistic model of
// weighted scores. People label no pixel as mixed, and that says nothing about how many there are. So without mixed
// counts it is conditional on a pixel being labelled: P(class) / (P(background) + P(foreground)).
//
// This is OpenCL C and C at once. Define ORDINAL_REAL and the scalar type `real` first.
#ifndef CUTOUT_SEGMENT_THRESHOLD_POSTERIOR_H
#define CUTOUT_SEGMENT_THRESHOLD_POSTERIOR_H

#include "ordinal/logistic.h"

// A point, and what is derived from it.
enum { THRESHOLD_MIDDLE, THRESHOLD_ROOT, THRESHOLD_LOW, THRESHOLD_HIGH, THRESHOLD_GAP_TERM, THRESHOLD_POINT };

// The numbers that define the prior, and the proposal: its centre, and the lower triangle of the Cholesky factor of
// the posterior's curvature there.
enum {
    THRESHOLD_MEANS = 0,
    THRESHOLD_SDS = 2,
    THRESHOLD_CONDITIONAL = 4,
    THRESHOLD_CENTRE = 5,
    THRESHOLD_FACTOR = 7,
    THRESHOLD_NUMBERS = 10,
};

static inline void threshold_derive_cuts(real *x) {
    const real gap = x[THRESHOLD_ROOT] * x[THRESHOLD_ROOT];
    x[THRESHOLD_LOW] = x[THRESHOLD_MIDDLE] - gap / 2;
    x[THRESHOLD_HIGH] = x[THRESHOLD_MIDDLE] + gap / 2;
}

static inline real threshold_log_prior(const real *x, real low_mean, real high_mean, real low_sd, real high_sd) {
    const real low = (x[THRESHOLD_LOW] - low_mean) / low_sd, high = (x[THRESHOLD_HIGH] - high_mean) / high_sd;
    return x[THRESHOLD_ROOT] > 0 ? log(x[THRESHOLD_ROOT]) - (low * low + high * high) / 2 : -INFINITY;
}

static inline ordinal_real threshold_log_likelihood(const real *x, bool conditional, ordinal_real score,
                                                    ordinal_real background, ordinal_real mixed,
                                                    ordinal_real foreground) {
    const ordinal_real low = x[THRESHOLD_LOW], high = x[THRESHOLD_HIGH], least = 1e-30F;
    const ordinal_tails tails = ordinal_tails_at(score, low, high);
    const ordinal_real scale = conditional ? 1 / (tails.below + tails.above + least) : (ordinal_real)1;
    return background * log(tails.below * scale + least) + foreground * log(tails.above * scale + least) +
           mixed * (tails.log_p + x[THRESHOLD_GAP_TERM]);
}

#endif
