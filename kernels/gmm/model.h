// A fitted mixture as it lies on the device. The host includes this file too.
#ifndef CUTOUT_KERNELS_GMM_MODEL_H
#define CUTOUT_KERNELS_GMM_MODEL_H

#define GMM_MAX_DIMS 8
#define GMM_MAX_COMPONENTS 32

// Symmetric and triangular matrices keep their lower triangle, by rows.
#define GMM_TRIANGLE(dims) ((dims) * ((dims) + 1) / 2)
#define GMM_AT(row, column) (GMM_TRIANGLE(row) + (column))

// log2(weight x density at x) = peak - |whitening (x - mean)|^2
typedef struct gmm_component {
    float weight, peak;
    float mean[GMM_MAX_DIMS];
    float whitening[GMM_TRIANGLE(GMM_MAX_DIMS)];
    float covariance[GMM_TRIANGLE(GMM_MAX_DIMS)];
} gmm_component;

typedef struct gmm_model {
    int size; // components in use
    int iterations;
    int converged;
    float nll;          // the weighted mean over the samples, before the last step
    float total_weight; // of the samples
    int padding;
    gmm_component components[GMM_MAX_COMPONENTS];
} gmm_model;

#endif
