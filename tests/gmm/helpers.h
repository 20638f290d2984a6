// Short forms of the mixture calls, which assert success.
#ifndef TESTS_GMM_HELPERS_H
#define TESTS_GMM_HELPERS_H

#include "support/support.h"

// One set from host rows; `weights` may be null.
cutout_samples *samples_of(cutout_context *context, int dimensions, const float *rows, const float *weights,
                           size_t count);
cutout_gmm *gmm_of(cutout_context *context, cutout_gmm_shape shape);

// Exactly that many steps from that start.
cutout_fitting steps_from(cutout_gmm_start start, int steps);

double total_nll(const cutout_gmm *gmm, const cutout_samples *samples);

// Rows from `clusters` correlated blobs between 0 and 255, for free().
float *blobs(uint64_t seed, int dimensions, int clusters, size_t count);

#endif
