// Gaussian mixtures, fitted by EM on the device, and the sampling of a photo's labelled pixels that feeds them.
// Only the thread that is using a handle's context may use it. The same input gives the same bits on one device.
#ifndef CUTOUT_GMM_H
#define CUTOUT_GMM_H

#include <cutout/buffer.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CUTOUT_GMM_MAX_DIMENSIONS = 8, CUTOUT_GMM_MAX_COMPONENTS = 32 };

// One or more sets of samples on the device, laid out for fitting.
typedef struct cutout_samples cutout_samples;

typedef struct cutout_sample_set {
    const cutout_buffer *values;  // `count` rows of floats within 1e12 of 0, or of colours if `packed`
    const cutout_buffer *weights; // `count` floats, none negative; null (default): all 1
    size_t count;                 // up to 2^30
    bool packed;                  // 32-bit colours, red lowest, alpha ignored: 3 dimensions; default false
} cutout_sample_set;

// Copies 1 to 4096 sets, which may differ in size, of samples with 1 to 8 dimensions.
cutout_status cutout_samples_create(cutout_context *context, int dimensions, const cutout_sample_set *sets,
                                    int set_count, cutout_samples **samples, cutout_error *error);

// Accepts null.
void cutout_samples_destroy(cutout_samples *samples);

// Gives a set's size, and as many of its samples as fit in `capacity` rows of floats. Either output may be null.
cutout_status cutout_samples_read(const cutout_samples *samples, int set, float *rows, size_t capacity, size_t *count,
                                  cutout_error *error);

// RGBA8 pixels on the device, red lowest. Alpha is ignored.
typedef struct cutout_pixels {
    const cutout_buffer *buffer; // scoring also takes one from cutout_pack_image()
    int width, height;           // from 1, and 2^30 pixels at most
    int stride;                  // pixels from one row to the next; 0 means rows without padding
} cutout_pixels;

// Pixels with one or more planes of labels, a byte a pixel.
typedef struct cutout_labelled {
    cutout_pixels pixels;
    const cutout_buffer *labels; // planes as large as the pixels
    int stride;                  // bytes from one row to the next; 0 means rows without padding
    size_t offset, step;         // bytes before the first plane, and from one plane to the next (0: no gap)
    int planes;                  // up to 2048; 0 means 1
} cutout_labelled;

typedef struct cutout_label_range {
    unsigned char lowest, highest; // both included
} cutout_label_range;

typedef struct cutout_sampling {
    cutout_label_range background; // default 0 to 32; 0 to 223 is everything not foreground, a start for a box
    cutout_label_range foreground; // default 224 to 255
    int tile;                      // the four corners of each tile of this size are sampled; 1 to 256; default 8
    int at_least;   // tiles are halved, down to every pixel, until a side has this many samples; default 256
    int at_most;    // a side with more is thinned evenly; default 0: no limit
    float xy_scale; // above 0, x and y times this follow the colour as two more dimensions; default 0
} cutout_sampling;

cutout_sampling cutout_sampling_defaults(void);

// Makes two sets for each plane of labels, background then foreground, each in the order of the pixels.
// Null settings mean the defaults.
cutout_status cutout_sample_labels(cutout_context *context, const cutout_labelled *image,
                                   const cutout_sampling *sampling, cutout_samples **samples, cutout_error *error);

// One or more mixtures of the same shape, which are fitted and scored together.
typedef struct cutout_gmm cutout_gmm;

typedef struct cutout_gmm_shape {
    int dimensions; // 1 to 8
    int components; // 1 to 32
    int mixtures;   // up to 4096; 0 means 1
    bool diagonal;  // covariances; default false: full
} cutout_gmm_shape;

// The mixtures have no parameters until they are set or fitted.
cutout_status cutout_gmm_create(cutout_context *context, cutout_gmm_shape shape, cutout_gmm **gmm, cutout_error *error);

// Accepts null.
void cutout_gmm_destroy(cutout_gmm *gmm);

typedef struct cutout_gaussian {
    float weight;                          // its share of the mixture; not negative
    float mean[CUTOUT_GMM_MAX_DIMENSIONS]; // here and below, only the mixture's dimensions count
    float covariance[CUTOUT_GMM_MAX_DIMENSIONS][CUTOUT_GMM_MAX_DIMENSIONS];
} cutout_gaussian;

// Both take the components of every mixture, one mixture after another. Setting scales each mixture's weights to a sum
// of 1, and reads only the lower triangle of a covariance, which must be positive definite.
cutout_status cutout_gmm_set(cutout_gmm *gmm, const cutout_gaussian *components, cutout_error *error);
cutout_status cutout_gmm_get(const cutout_gmm *gmm, cutout_gaussian *components, cutout_error *error);

typedef enum cutout_gmm_start {
    CUTOUT_START_SPLIT,   // grow from one component by splitting the widest along their principal axes
    CUTOUT_START_CURRENT, // the parameters that were last set or fitted
    CUTOUT_START_SPREAD,  // equal weights, `start_variance`, and means picked by k-means++
    CUTOUT_START_PLAIN,   // the same, with mean j at sample floor(j (n - 1) / (K - 1)); equal picks never separate
} cutout_gmm_start;

typedef struct cutout_fitting {
    cutout_gmm_start start;   // default CUTOUT_START_SPLIT
    int max_iterations;       // EM steps after the start, 0 to 10^6; default 100
    float tolerance;          // from the third step, stop once the mean NLL changes by less; default 0.001; 0: never
    float variance_floor;     // added to each variance; above 0; default 0.001; about 4 suits photos
    float start_variance;     // of the starts that pick means; above 0; default 30
    cutout_progress progress; // told after every eight steps; default: none
} cutout_fitting;

cutout_fitting cutout_fitting_defaults(void);

typedef struct cutout_fit_summary {
    int iterations; // EM steps after the start
    bool converged; // it stopped by the tolerance
} cutout_fit_summary;

// Fits mixture i to set i, which needs at least a sample for each component. A component that no sample supports keeps
// its place, with next to no weight. `fitting` may be null, and so may `summaries`, which has an entry a mixture.
cutout_status cutout_gmm_fit(cutout_gmm *gmm, const cutout_samples *samples, const cutout_fitting *fitting,
                             cutout_fit_summary *summaries, cutout_error *error);

// The mean negative log-likelihood (NLL) before each step of the last fit: as many values as its iterations.
cutout_status cutout_gmm_history(const cutout_gmm *gmm, int mixture, float *history, cutout_error *error);

// Where scores go: a plane of floats for each mixture. All distances count floats.
typedef struct cutout_planes {
    cutout_buffer *buffer; // null: the scores are not kept
    size_t offset, step;   // before the first plane, and from one plane to the next (0: no gap)
    int stride;            // from one row of an image to the next; 0 means rows without padding
} cutout_planes;

// Scores one set under every mixture in one pass: the NLL of each sample, and in `totals`, which may be null, each
// mixture's weighted sum.
cutout_status cutout_gmm_score(const cutout_gmm *gmm, const cutout_samples *samples, int set, cutout_planes planes,
                               double *totals, cutout_error *error);

// The same for pixels, under mixtures of 3 dimensions, or of 5 with the `xy_scale` that they were sampled with.
cutout_status cutout_gmm_score_image(const cutout_gmm *gmm, const cutout_pixels *image, float xy_scale,
                                     cutout_planes planes, double *totals, cutout_error *error);

#ifdef __cplusplus
}
#endif
#endif
