// Mixtures for the rest of the engine. These calls only queue work, and accept null after a failure.
//
//     cutout_samples *samples = cutout_new_samples(context, 3, 2, 3000);
//     cutout_gmm *pair = cutout_new_gmm(context, 3, 8, 2, false);
//     cutout_queue_sampling(samples, &(cutout_labelled){...}, &sampling);
//     cutout_queue_fit(pair, samples, &fitting);
//     cutout_queue_scores(pair, &(cutout_pixels){...}, 0, planes);
//
// To score in a kernel of your own, include gmm/density.cl and pass `pair->models` as `global const gmm_model *`.
#ifndef CUTOUT_GMM_MIXTURE_H
#define CUTOUT_GMM_MIXTURE_H

#include "compute/compute.h"

#include <cutout/gmm.h>

struct cutout_samples {
    cutout_context *context;
    int dimensions, sets;
    size_t capacity, stride; // samples a set, and that rounded up to whole vectors
    cutout_buffer *planes;   // floats: [set][dimension][stride]
    cutout_buffer *weights;  // floats: [set][stride]; null if all are 1
    cutout_buffer *counts;   // a uint for each set
};

struct cutout_gmm {
    cutout_context *context;
    int dimensions, components, count;
    bool diagonal;
    bool has_parameters;
    cutout_buffer *models;  // `count` of gmm_model (kernels/gmm/model.h)
    cutout_buffer *history; // floats: [iteration][model]
};

// Room for `sets` sets of up to `capacity` samples. Free it with cutout_samples_destroy().
cutout_samples *cutout_new_samples(cutout_context *context, int dimensions, int sets, size_t capacity);

// `count` mixtures, for cutout_gmm_destroy().
cutout_gmm *cutout_new_gmm(cutout_context *context, int dimensions, int components, int count, bool diagonal);

// Runs sampleBg. Set 2 i takes the background of label plane i and set 2 i + 1 its foreground, as RGB for 3 dimensions
// and RGB+XY for 5. A set is thinned evenly to its capacity, which stands in for `sampling->at_most`: for a fixed
// number of samples, give a large tile (64) and the capacity as `at_least`.
void cutout_queue_sampling(cutout_samples *samples, const cutout_labelled *image, const cutout_sampling *sampling);

// Fits mixture i to set i. A set with fewer samples than components gets a broad mixture over the values 0 to 255.
// Every one of `max_iterations` is queued, so keep it small.
void cutout_queue_fit(cutout_gmm *gmm, const cutout_samples *samples, const cutout_fitting *fitting);

// Writes each pixel's NLL under each mixture. `image->buffer` may come from cutout_pack_image().
void cutout_queue_scores(const cutout_gmm *gmm, const cutout_pixels *image, float xy_scale, cutout_planes planes);

// Gets the programs that the calls above need for a small photo.
void cutout_preload_mixtures(cutout_context *context);

#endif
