// EM as a textbook has it, in double: the twin that the kernels are compared with.
#ifndef TESTS_GMM_PLAIN_H
#define TESTS_GMM_PLAIN_H

#include <cutout/gmm.h>

double plain_nll(cutout_gmm_shape shape, const cutout_gaussian *components, const float *point);

// `weights` may be null.
void plain_step(cutout_gmm_shape shape, cutout_gaussian *components, const float *rows, const float *weights,
                size_t count, double variance_floor);

#endif
