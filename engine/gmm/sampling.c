// Sampling a photo's labelled pixels. kernels/gmm/sample.cl has the method.
#include "gmm/internal.h"

#include <math.h>

enum { MAX_TILE = 256, MAX_LABEL_PLANES = MAX_SETS / 2, CPU_BANDS = 16, GPU_BANDS = 512 };

cutout_sampling cutout_sampling_defaults(void) {
    return (cutout_sampling){.background = {0, 32}, .foreground = {224, 255}, .tile = 8, .at_least = 256};
}

static int label_planes(const cutout_labelled *image) {
    return image->planes ? image->planes : 1;
}

static size_t label_step(const cutout_labelled *image) {
    const size_t stride = (size_t)stride_or(image->stride, image->pixels.width);
    return image->step ? image->step : stride * (size_t)image->pixels.height;
}

static sample_job describe_job(const cutout_samples *samples, const cutout_labelled *image,
                               const cutout_sampling *sampling) {
    const cutout_pixels *pixels = &image->pixels;
    const size_t most_bands = cutout_context_device(samples->context)->is_cpu ? CPU_BANDS : GPU_BANDS;
    const size_t band_height = divide_up((size_t)pixels->height, most_bands);
    sample_job job = {
        .width = pixels->width,
        .height = pixels->height,
        .pixel_stride = stride_or(pixels->stride, pixels->width),
        .label_stride = stride_or(image->stride, pixels->width),
        .lowest = {sampling->background.lowest, sampling->foreground.lowest},
        .highest = {sampling->background.highest, sampling->foreground.highest},
        .tile = sampling->tile,
        .levels = 1,
        .bands = (int)round_up(divide_up((size_t)pixels->height, band_height), MOST_LANES),
        .band_height = (int)band_height,
        .at_least = (unsigned)sampling->at_least,
        .capacity = (unsigned)samples->capacity,
        .stride = (unsigned)samples->stride,
        .dims = samples->dimensions,
        .xy_scale = sampling->xy_scale,
    };
    while (job.at_least && (job.tile >> (job.levels - 1)) > 2)
        job.levels++;
    return job;
}

void cutout_queue_sampling(cutout_samples *samples, const cutout_labelled *image, const cutout_sampling *sampling) {
    if (!samples)
        return;
    const sample_job job = describe_job(samples, image, sampling);
    const size_t bands = (size_t)job.bands, levels = (size_t)job.levels, sets = (size_t)samples->sets;
    const size_t step = label_step(image);
    cutout_program *program = photo_program(samples->context);
    cutout_buffer *tallies = cutout_buffer_create(samples->context, sets * levels * bands * sizeof(uint32_t));
    CUTOUT_LAUNCH(program, "count_corners", ((cutout_grid){.items = {bands, levels, sets}}),
                  cutout_arg_buffer(image->labels), cutout_arg_ulong(image->offset), cutout_arg_ulong(step),
                  cutout_arg_bytes(&job, sizeof job), cutout_arg_buffer(tallies));
    CUTOUT_LAUNCH(program, "sampleBg", ((cutout_grid){.items = {bands, sets}}), cutout_arg_buffer(image->pixels.buffer),
                  cutout_arg_buffer(image->labels), cutout_arg_ulong(image->offset), cutout_arg_ulong(step),
                  cutout_arg_bytes(&job, sizeof job), cutout_arg_buffer(tallies), cutout_arg_buffer(samples->planes),
                  cutout_arg_buffer(samples->counts));
    cutout_buffer_destroy(tallies);
}

bool cutout_check_pixels(cutout_context *context, const cutout_pixels *pixels) {
    if (!require(context, pixels && pixels->buffer, "image has no pixels"))
        return false;
    const int width = pixels->width, height = pixels->height, stride = stride_or(pixels->stride, width);
    if (width < 1 || height < 1 || (double)width * height > MAX_SAMPLES)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "image must have from 1 to 2^30 pixels, not %d x %d", width,
                    height);
    require(context, stride >= width, "image's stride is less than its width");
    if (!planes_fit(cutout_buffer_size(pixels->buffer) / sizeof(uint32_t), 0, 0, 1, stride, width, height))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "image's buffer is too small for %d x %d pixels", width, height);
    return !cutout_failed(context);
}

static bool check_labelled(cutout_context *context, const cutout_labelled *image) {
    if (!require(context, image, "image is null") || !cutout_check_pixels(context, &image->pixels))
        return false;
    const int width = image->pixels.width, height = image->pixels.height, stride = stride_or(image->stride, width);
    return require(context, !cutout_buffer_is_image(image->pixels.buffer), "image must be in a plain buffer") &&
           cutout_require_range(context, "planes", image->planes, 0, MAX_LABEL_PLANES) &&
           require(context, stride >= width, "the labels' stride is less than the image's width") &&
           require(context,
                   planes_fit(cutout_buffer_size(image->labels), image->offset, label_step(image), label_planes(image),
                              stride, width, height),
                   "labels is too small for the image");
}

static bool check_sampling(cutout_context *context, const cutout_sampling *sampling) {
    return cutout_require_range(context, "tile", sampling->tile, 1, MAX_TILE) &&
           require(context, sampling->at_least >= 0 && sampling->at_most >= 0, "at_least or at_most is negative") &&
           require(context, sampling->xy_scale >= 0 && isfinite(sampling->xy_scale),
                   "xy_scale must be finite and not negative");
}

// Counts first, so that the planes are no larger than the largest set.
static size_t needed_capacity(cutout_context *context, int sets, const cutout_labelled *image,
                              const cutout_sampling *sampling) {
    cutout_samples counter = {.context = context, .sets = sets};
    counter.capacity = sampling->at_most ? (size_t)sampling->at_most : MAX_SAMPLES;
    counter.counts = cutout_buffer_create(context, (size_t)sets * sizeof(uint32_t));
    cutout_queue_sampling(&counter, image, sampling);
    const uint32_t *counts = cutout_buffer_map(counter.counts, CUTOUT_READ);
    size_t largest = 0;
    for (int i = 0; counts && i < sets; i++)
        largest = counts[i] > largest ? counts[i] : largest;
    cutout_buffer_destroy(counter.counts);
    return largest;
}

cutout_status cutout_sample_labels(cutout_context *context, const cutout_labelled *image,
                                   const cutout_sampling *sampling, cutout_samples **samples, cutout_error *error) {
    if (!context || !samples)
        return null_argument(context ? "samples" : "context", error);
    *samples = NULL;
    const cutout_sampling chosen = sampling ? *sampling : cutout_sampling_defaults();
    if (!check_labelled(context, image) || !check_sampling(context, &chosen))
        return cutout_conclude(context, error);
    const int sets = 2 * label_planes(image);
    const size_t capacity = needed_capacity(context, sets, image, &chosen);
    cutout_samples *made = cutout_new_samples(context, chosen.xy_scale > 0 ? GMM_RGB_XY : GMM_RGB, sets, capacity);
    cutout_queue_sampling(made, image, &chosen);
    if (cutout_failed(context))
        cutout_samples_destroy(made);
    else
        *samples = made;
    return cutout_conclude(context, error);
}
