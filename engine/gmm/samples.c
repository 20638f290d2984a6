// Sets of samples on the device.
#include "gmm/internal.h"

#include <stdlib.h>

enum { CPU_CHUNK = 4096 }; // samples that a work item imports

cutout_samples *cutout_new_samples(cutout_context *context, int dimensions, int sets, size_t capacity) {
    cutout_samples *samples = cutout_allocate(context, 1, sizeof *samples);
    if (!samples)
        return NULL;
    const size_t stride = round_up(capacity ? capacity : 1, MOST_LANES);
    *samples = (cutout_samples){
        .context = context, .dimensions = dimensions, .sets = sets, .capacity = capacity, .stride = stride};
    samples->planes = cutout_buffer_create(context, (size_t)sets * (size_t)dimensions * stride * sizeof(float));
    samples->counts = cutout_buffer_create(context, (size_t)sets * sizeof(uint32_t));
    return samples;
}

void cutout_samples_destroy(cutout_samples *samples) {
    if (!samples)
        return;
    cutout_buffer_destroy(samples->planes);
    cutout_buffer_destroy(samples->weights);
    cutout_buffer_destroy(samples->counts);
    free(samples);
}

static bool check_set(cutout_context *context, int dimensions, const cutout_sample_set *set, int index) {
    const size_t row_bytes = set->packed ? sizeof(uint32_t) : (size_t)dimensions * sizeof(float);
    if (set->count > MAX_SAMPLES)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "sets[%d].count is above 2^30", index);
    if (set->packed && dimensions != GMM_RGB)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "sets[%d] is packed, so dimensions must be 3", index);
    if (cutout_buffer_size(set->values) < set->count * row_bytes)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "sets[%d].values holds fewer than %zu samples", index, set->count);
    if (set->weights && cutout_buffer_size(set->weights) < set->count * sizeof(float))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "sets[%d].weights holds fewer than %zu weights", index, set->count);
    return !cutout_failed(context);
}

static void import_set(cutout_samples *samples, const cutout_sample_set *set, int index, cutout_buffer *first_invalid) {
    cutout_context *context = samples->context;
    const uint32_t count = (uint32_t)set->count;
    const int chunk = cutout_context_device(context)->is_cpu ? CPU_CHUNK : 1;
    cutout_buffer_write(samples->counts, (size_t)index * sizeof count, sizeof count, &count);
    CUTOUT_LAUNCH(tools_program(context), "gmm_import", grid_of(divide_up(samples->stride, (size_t)chunk)),
                  cutout_arg_buffer(set->values), cutout_arg_buffer(set->weights), cutout_arg_uint(count),
                  cutout_arg_int(set->packed), cutout_arg_int(samples->dimensions), cutout_arg_int(index),
                  cutout_arg_uint((uint32_t)samples->stride), cutout_arg_int(chunk), cutout_arg_buffer(samples->planes),
                  cutout_arg_buffer(samples->weights), cutout_arg_buffer(first_invalid));
}

static void import_sets(cutout_samples *samples, const cutout_sample_set *sets) {
    cutout_context *context = samples->context;
    cutout_buffer *first_invalid = cutout_buffer_create(context, (size_t)samples->sets * sizeof(uint32_t));
    cutout_buffer_fill(first_invalid, 0xff);
    for (int i = 0; i < samples->sets; i++)
        if (sets[i].weights && !samples->weights)
            samples->weights = cutout_buffer_create(context, (size_t)samples->sets * samples->stride * sizeof(float));
    for (int i = 0; i < samples->sets; i++)
        import_set(samples, &sets[i], i, first_invalid);
    const uint32_t *invalid = cutout_buffer_map(first_invalid, CUTOUT_READ);
    for (int i = 0; invalid && i < samples->sets; i++)
        if (invalid[i] != UINT32_MAX)
            cutout_fail(
                context, CUTOUT_ERROR_DOMAIN,
                "sample %u of sets[%d]: values must lie within 1e12 of 0, and weights be finite and not negative",
                invalid[i], i);
    cutout_buffer_destroy(first_invalid);
}

cutout_status cutout_samples_create(cutout_context *context, int dimensions, const cutout_sample_set *sets,
                                    int set_count, cutout_samples **samples, cutout_error *error) {
    if (!context || !samples)
        return null_argument(context ? "samples" : "context", error);
    *samples = NULL;
    bool valid = cutout_require_range(context, "dimensions", dimensions, 1, GMM_MAX_DIMS) &&
                 require(context, sets, "sets is null") &&
                 cutout_require_range(context, "set_count", set_count, 1, MAX_SETS);
    size_t capacity = 0;
    for (int i = 0; valid && i < set_count; i++) {
        valid = check_set(context, dimensions, &sets[i], i);
        capacity = sets[i].count > capacity ? sets[i].count : capacity;
    }
    cutout_samples *made = valid ? cutout_new_samples(context, dimensions, set_count, capacity) : NULL;
    if (made)
        import_sets(made, sets);
    if (cutout_failed(context))
        cutout_samples_destroy(made);
    else
        *samples = made;
    return cutout_conclude(context, error);
}

size_t cutout_sample_count(const cutout_samples *samples, int set) {
    uint32_t count = 0;
    if (cutout_require_range(samples->context, "set", set, 0, samples->sets - 1))
        cutout_buffer_read(samples->counts, (size_t)set * sizeof count, sizeof count, &count);
    return count;
}

cutout_status cutout_samples_read(const cutout_samples *samples, int set, float *rows, size_t capacity, size_t *count,
                                  cutout_error *error) {
    if (!samples)
        return null_argument("samples", error);
    const size_t size = cutout_sample_count(samples, set), wanted = !rows ? 0 : size < capacity ? size : capacity;
    const size_t dimensions = (size_t)samples->dimensions;
    const float *planes = wanted ? cutout_buffer_map(samples->planes, CUTOUT_READ) : NULL;
    for (size_t i = 0; planes && i < wanted * dimensions; i++)
        rows[i] = planes[((size_t)set * dimensions + i % dimensions) * samples->stride + i / dimensions];
    cutout_buffer_unmap(samples->planes);
    if (count)
        *count = size;
    return cutout_conclude(samples->context, error);
}

bool cutout_check_samples(const cutout_gmm *gmm, const cutout_samples *samples) {
    if (!require(gmm->context, samples && samples->context == gmm->context, "samples is not from gmm's context"))
        return false;
    if (samples->dimensions != gmm->dimensions)
        cutout_fail(gmm->context, CUTOUT_ERROR_ARGUMENT, "samples has %d dimensions and gmm has %d",
                    samples->dimensions, gmm->dimensions);
    return !cutout_failed(gmm->context);
}
