// What the host shares with the mixture kernels.
#ifndef CUTOUT_KERNELS_GMM_MODEL_H
#define CUTOUT_KERNELS_GMM_MODEL_H

#define GMM_MAX_DIMS 8
#define GMM_MAX_COMPONENTS 32

// A photo's pixel is a colour, or a colour and a place.
#define GMM_RGB 3
#define GMM_RGB_XY 5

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
    gmm_component components[GMM_MAX_COMPONENTS];
} gmm_model;

#ifdef __OPENCL_VERSION__
static inline void reset_component(global gmm_component *component, float weight, float variance, int dims) {
    component->weight = weight;
    for (int i = 0; i < dims; i++)
        for (int j = 0; j <= i; j++)
            component->covariance[GMM_AT(i, j)] = (i == j) ? variance : 0;
}
#endif

// Sums for each component: the weight, then the first and second moments.
#define GMM_MOMENTS(dims) (1 + (dims) + GMM_TRIANGLE(dims))

// What gmm_maximise does before it factorises the covariances.
#define GMM_KEEP 0
#define GMM_BEGIN 1 // one component, at the first sample
#define GMM_STEP 2

typedef struct gmm_step {
    int action;
    int dims, components;
    int size, next_size; // components in use before and after; the difference comes from splitting
    int iteration;       // from 0; -1 while the mixture still grows
    int groups;          // of gmm_expect; a multiple of 4
    float floor, tolerance;
} gmm_step;

typedef struct sample_job {
    int width, height, pixel_stride, label_stride;
    int lowest[2], highest[2]; // labels, for each side
    int tile, levels;          // tiles of size tile >> level are tried
    int bands, band_height;    // work items, a multiple of 16, and the rows of each
    unsigned at_least, capacity, stride;
    int dims;
    float xy_scale;
} sample_job;

#endif
