// Negative log-likelihoods of samples and of pixels.
#include "gmm/internal.h"

#include <math.h>

enum { ROW_LENGTH = 4096, PIECE_LENGTH = 1024 };

static cutout_planes with_defaults(cutout_planes planes, int width, int height) {
    planes.stride = stride_or(planes.stride, width);
    planes.step = planes.step ? planes.step : (size_t)planes.stride * (size_t)height;
    return planes;
}

static cutout_program *scoring_program(cutout_context *context, bool from_image) {
    return cutout_program_with(context, "gmm/score_pixels.cl", "-DPIXELS_IN_IMAGE=%d", from_image);
}

void cutout_preload_mixtures(cutout_context *context) {
    photo_program(context);
    scoring_program(context, cutout_context_device(context)->has_images);
}

void cutout_queue_scores(const cutout_gmm *gmm, const cutout_pixels *image, float xy_scale, cutout_planes planes) {
    if (!gmm)
        return;
    planes = with_defaults(planes, image->width, image->height);
    CUTOUT_LAUNCH(scoring_program(gmm->context, cutout_buffer_is_image(image->buffer)), "gmm_score_pixels",
                  cutout_grid_rows(gmm->context, (size_t)image->width, (size_t)image->height, 1),
                  cutout_arg_buffer(image->buffer), cutout_arg_int(image->width),
                  cutout_arg_int(stride_or(image->stride, image->width)), cutout_arg_float(xy_scale),
                  cutout_arg_buffer(gmm->models), cutout_arg_int(gmm->count), cutout_arg_int(gmm->dimensions),
                  cutout_arg_buffer(planes.buffer), cutout_arg_ulong(planes.offset), cutout_arg_ulong(planes.step),
                  cutout_arg_int(planes.stride));
}

// The caller's planes, checked, or scratch ones if the scores are not kept.
static cutout_planes prepare_planes(const cutout_gmm *gmm, cutout_planes planes, int width, int height) {
    cutout_context *context = gmm->context;
    const size_t area = (size_t)width * (size_t)height;
    if (!planes.buffer)
        planes = (cutout_planes){.buffer = cutout_scratch(context, area * (size_t)gmm->count * sizeof(float))};
    planes = with_defaults(planes, width, height);
    if (planes.stride < width || planes.step < (size_t)width)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "planes overlap: their stride or step is less than a row");
    if (!planes_fit(cutout_buffer_size(planes.buffer) / sizeof(float), planes.offset, planes.step, gmm->count,
                    planes.stride, width, height))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "planes is too small for %d x %zu scores", gmm->count, area);
    require_parameters(gmm);
    return planes;
}

static void add_up(const cutout_gmm *gmm, cutout_planes planes, int width, int height, const cutout_buffer *weights,
                   size_t weight_offset, double *totals) {
    const size_t across = divide_up((size_t)width, PIECE_LENGTH), each = across * (size_t)height;
    cutout_buffer *pieces = cutout_scratch(gmm->context, each * (size_t)gmm->count * sizeof(float));
    const cutout_grid grid = {.items = {across, (size_t)height, (size_t)gmm->count}};
    CUTOUT_LAUNCH(tools_program(gmm->context), "gmm_total", grid, cutout_arg_buffer(planes.buffer),
                  cutout_arg_ulong(planes.offset), cutout_arg_ulong(planes.step), cutout_arg_int(planes.stride),
                  cutout_arg_int(width), cutout_arg_int(PIECE_LENGTH), cutout_arg_buffer(weights),
                  cutout_arg_ulong(weight_offset), cutout_arg_buffer(pieces));
    const float *sums = cutout_buffer_map(pieces, CUTOUT_READ);
    for (size_t m = 0; sums && m < (size_t)gmm->count; m++) {
        totals[m] = 0;
        for (size_t i = 0; i < each; i++)
            totals[m] += sums[m * each + i];
    }
}

cutout_status cutout_gmm_score(const cutout_gmm *gmm, const cutout_samples *samples, int set, cutout_planes planes,
                               double *totals, cutout_error *error) {
    if (!gmm)
        return null_argument("gmm", error);
    cutout_context *context = gmm->context;
    if (!cutout_check_samples(gmm, samples))
        return cutout_conclude(context, error);
    const size_t mark = cutout_scratch_mark(context), count = cutout_sample_count(samples, set);
    planes.stride = 0;
    planes = prepare_planes(gmm, planes, (int)count, 1);
    CUTOUT_LAUNCH(cutout_program_with(context, "gmm/score_samples.cl", "-DGMM_DIMS=%d", gmm->dimensions),
                  "gmm_score_samples", cutout_grid_rows(context, ROW_LENGTH, divide_up(count, ROW_LENGTH), 1),
                  cutout_arg_buffer(samples->planes), cutout_arg_uint((uint32_t)samples->stride), cutout_arg_int(set),
                  cutout_arg_int((int)count), cutout_arg_int(ROW_LENGTH), cutout_arg_buffer(gmm->models),
                  cutout_arg_int(gmm->count), cutout_arg_buffer(planes.buffer), cutout_arg_ulong(planes.offset),
                  cutout_arg_ulong(planes.step));
    if (totals)
        add_up(gmm, planes, (int)count, 1, samples->weights, (size_t)set * samples->stride, totals);
    cutout_scratch_rewind(context, mark);
    return cutout_conclude(context, error);
}

cutout_status cutout_gmm_score_image(const cutout_gmm *gmm, const cutout_pixels *image, float xy_scale,
                                     cutout_planes planes, double *totals, cutout_error *error) {
    if (!gmm)
        return null_argument("gmm", error);
    cutout_context *context = gmm->context;
    if (!cutout_check_pixels(context, image) ||
        !require(context, has_pixel_dimensions(gmm), "gmm must have 3 or 5 dimensions") ||
        !require(context, gmm->dimensions == GMM_RGB || (xy_scale > 0 && isfinite(xy_scale)),
                 "xy_scale must be above 0"))
        return cutout_conclude(context, error);
    const size_t mark = cutout_scratch_mark(context);
    planes = prepare_planes(gmm, planes, image->width, image->height);
    cutout_queue_scores(gmm, image, xy_scale, planes);
    if (totals)
        add_up(gmm, planes, image->width, image->height, NULL, 0, totals);
    cutout_scratch_rewind(context, mark);
    return cutout_conclude(context, error);
}
