#include "gmm/helpers.h"

#include <stdlib.h>

cutout_samples *samples_of(cutout_context *context, int dimensions, const float *rows, const float *weights,
                           size_t count) {
    cutout_buffer *values = cutout_buffer_upload(context, rows, count * (size_t)dimensions * sizeof *rows);
    cutout_buffer *weighting = weights ? cutout_buffer_upload(context, weights, count * sizeof *weights) : NULL;
    const cutout_sample_set set = {.values = values, .weights = weighting, .count = count};
    cutout_samples *samples = NULL;
    assert_ok(cutout_samples_create(context, dimensions, &set, 1, &samples, &test_error));
    cutout_buffer_destroy(values);
    cutout_buffer_destroy(weighting);
    return samples;
}

cutout_gmm *gmm_of(cutout_context *context, cutout_gmm_shape shape) {
    cutout_gmm *gmm = NULL;
    assert_ok(cutout_gmm_create(context, shape, &gmm, &test_error));
    return gmm;
}

cutout_fitting steps_from(cutout_gmm_start start, int steps) {
    cutout_fitting fitting = cutout_fitting_defaults();
    fitting.start = start;
    fitting.max_iterations = steps;
    fitting.tolerance = 0;
    return fitting;
}

double total_nll(const cutout_gmm *gmm, const cutout_samples *samples) {
    double total = 0;
    assert_ok(cutout_gmm_score(gmm, samples, 0, (cutout_planes){0}, &total, &test_error));
    return total;
}

float *blobs(uint64_t seed, int dimensions, int clusters, size_t count) {
    float *rows = calloc(count * (size_t)dimensions, sizeof *rows);
    assert_non_null(rows);
    for (size_t n = 0; n < count; n++) {
        uint64_t centre = next_random(&seed) % (uint64_t)clusters;
        const double shared = 5 * next_normal(&seed);
        for (int i = 0; i < dimensions; i++)
            rows[n * (size_t)dimensions + (size_t)i] =
                (float)(30 + 200 * next_uniform(&centre) + shared + 3 * next_normal(&seed));
    }
    return rows;
}
