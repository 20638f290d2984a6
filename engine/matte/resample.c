// Moving, scaling and blurring pictures.
#include "matte/plane.h"

#include <math.h>

static plane resample(plane source, resampling how, plane_size size) {
    const plane out = scratch_plane(source.context, size, source.channels);
    how.radius = fmaxf(fmaxf(how.radius, 1), fmaxf(how.step_x, how.step_y));
    CUTOUT_LAUNCH(program_for(source, "matte/resample.cl"), "resample", grid_over(out), ARG_STRUCT(source.size),
                  ARG_PLANE(source), cutout_arg_int(source.channels), ARG_STRUCT(how), ARG_STRUCT(size),
                  ARG_PLANE(out));
    return out;
}

static resampling between(cutout_box from, cutout_box to) {
    return (resampling){.left = to.x,
                        .top = to.y,
                        .right = to.x + to.width,
                        .bottom = to.y + to.height,
                        .x = (float)from.x,
                        .y = (float)from.y,
                        .step_x = (float)from.width / (float)to.width,
                        .step_y = (float)from.height / (float)to.height};
}

static resampling stretched(plane_size from, plane_size to) {
    return between((cutout_box){0, 0, from.width, from.height}, (cutout_box){0, 0, to.width, to.height});
}

plane cutout_place(plane source, cutout_box from, plane_size size, cutout_box to) {
    return resample(source, between(from, to), size);
}

plane cutout_cover(plane picture, plane_size size) {
    resampling how = stretched(picture.size, size);
    how.step_x = how.step_y = fminf(how.step_x, how.step_y);
    how.x = ((float)picture.size.width - how.step_x * (float)size.width) / 2;
    how.y = ((float)picture.size.height - how.step_y * (float)size.height) / 2;
    return resample(picture, how, size);
}

// Shrinking, two blurs and enlarging are four tents in a row: nearly a Gaussian. A tent's variance is radius^2 / 6.
plane cutout_blur_behind(plane pixels, plane alpha, float sigma, cutout_box from, plane_size size, cutout_box to) {
    const float step = fmaxf(sigma / 2, 1), radius = sqrtf(fmaxf(3 * sigma * sigma / (step * step) - 1, 1));
    const plane_size small =
        cutout_plane_size((int)ceilf((float)pixels.size.width / step), (int)ceilf((float)pixels.size.height / step));
    // A weight of at least 1 leaves a colour deep behind the subject too. What the photo itself hides has none.
    const plane weights = cutout_limit_to_alpha(cutout_map_levels(cutout_map_levels(alpha, 254, -1), 1, 1), pixels);
    const plane weighted = plane_like(pixels);
    cutout_attach_alpha(pixels, weights, weighted);
    plane blurred = resample(weighted, stretched(pixels.size, small), small);
    resampling in_place = stretched(small, small);
    in_place.radius = radius;
    blurred = resample(resample(blurred, in_place, small), in_place, small);

    const plane opaque = scratch_plane(pixels.context, small, 1);
    cutout_buffer_fill(opaque.buffer, 255);
    cutout_attach_alpha(blurred, opaque, blurred);

    const resampling placed = between(from, to), shrunk = stretched(small, pixels.size);
    const resampling how = {.right = size.width,
                            .bottom = size.height,
                            .x = (placed.x - (float)to.x * placed.step_x) * shrunk.step_x,
                            .y = (placed.y - (float)to.y * placed.step_y) * shrunk.step_y,
                            .step_x = placed.step_x * shrunk.step_x,
                            .step_y = placed.step_y * shrunk.step_y};
    return resample(blurred, how, size);
}
