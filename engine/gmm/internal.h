// What the files of this folder share.
#ifndef CUTOUT_GMM_INTERNAL_H
#define CUTOUT_GMM_INTERNAL_H

#include "compute/plane_size.h"
#include "compute/require.h"
#include "gmm/mixture.h"
#include "gmm/model.h"

enum { MAX_SAMPLES = 1 << 30, MAX_SETS = 4096 };

_Static_assert(GMM_MAX_DIMS == CUTOUT_GMM_MAX_DIMENSIONS && GMM_MAX_COMPONENTS == CUTOUT_GMM_MAX_COMPONENTS,
               "kernels/gmm/model.h repeats these");

// EM for 3 or 5 dimensions with full covariances, and the sampling.
static inline cutout_program *photo_program(cutout_context *context) {
    return cutout_program_with(context, "gmm/em.cl", "-DGMM_DIAGONAL=0");
}

static inline cutout_program *tools_program(cutout_context *context) {
    return cutout_program_file(context, "gmm/tools.cl");
}

static inline int stride_or(int stride, int width) {
    return stride ? stride : width;
}

static inline bool has_pixel_dimensions(const cutout_gmm *gmm) {
    return gmm->dimensions == GMM_RGB || gmm->dimensions == GMM_RGB_XY;
}

static inline bool require_parameters(const cutout_gmm *gmm) {
    return require(gmm->context, gmm->has_parameters, "gmm has no parameters yet: fit it or set them");
}

// Whether `planes` planes of `width` x `height` elements fit in `available` elements.
static inline bool planes_fit(size_t available, size_t offset, size_t step, int planes, int stride, int width,
                              int height) {
    const double last = (double)offset + (double)step * (planes - 1) + (double)stride * (height - 1) + width;
    return last <= (double)available;
}

bool cutout_check_pixels(cutout_context *context, const cutout_pixels *pixels);

// Whether the samples can be used with the mixtures.
bool cutout_check_samples(const cutout_gmm *gmm, const cutout_samples *samples);

// The size of one set; 0 after a failure.
size_t cutout_sample_count(const cutout_samples *samples, int set);

// Derives what scoring needs from the weights, means and covariances.
void cutout_queue_factorising(cutout_gmm *gmm);

// A copy of the mixtures, for free(); null after a failure.
gmm_model *cutout_read_models(const cutout_gmm *gmm);

#endif
