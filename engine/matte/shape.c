// Operations on masks and mattes.
#include "matte/plane.h"

#include <limits.h>

static const char shape_kernels[] = "matte/shape.cl";

static plane map_levels(plane grey, int offset, int gain, const cutout_buffer *pixels) {
    const plane out = plane_like(grey);
    CUTOUT_LAUNCH(program_for(grey, level_kernels), "map_levels", grid_over(grey), ARG_STRUCT(grey.size),
                  ARG_PLANE(grey), cutout_arg_int(offset), cutout_arg_int(gain), cutout_arg_buffer(pixels),
                  ARG_PLANE(out));
    return out;
}

plane cutout_map_levels(plane grey, int offset, int gain) {
    return map_levels(grey, offset, gain, NULL);
}

plane cutout_alpha_of(plane pixels, plane like) {
    return map_levels(like, 255, 0, pixels.buffer);
}

plane cutout_limit_to_alpha(plane grey, plane pixels) {
    return map_levels(grey, 0, 1, pixels.buffer);
}

cutout_buffer *cutout_find_calm(plane grey, int radius) {
    const int columns = grey.size.stride / CALM_SIDE, rows = (int)divide_up(grey.size.height, CALM_SIDE);
    const cutout_grid grid = grid_of_rows(grey.context, columns, rows);
    cutout_buffer *own = cutout_scratch(grey.context, (size_t)columns * rows);
    cutout_buffer *wide = cutout_scratch(grey.context, (size_t)columns * rows);
    cutout_program *program = program_for(grey, level_kernels);
    CUTOUT_LAUNCH(program, "find_calm", grid, ARG_STRUCT(grey.size), ARG_PLANE(grey), cutout_arg_buffer(own));
    CUTOUT_LAUNCH(program, "widen_calm", grid, cutout_arg_int(columns), cutout_arg_int(rows), cutout_arg_buffer(own),
                  cutout_arg_int((int)divide_up(radius, CALM_SIDE)), cutout_arg_buffer(wide));
    return wide;
}

static plane dilate(plane grey, int radius) {
    const cutout_buffer *calm = cutout_find_calm(grey, radius);
    const plane out = plane_like(grey), spare[2] = {plane_like(grey), plane_like(grey)};
    plane spans = grey;
    for (int reach = 0, pass = 0; reach <= radius; reach = 3 * reach + 1, pass++) {
        CUTOUT_LAUNCH(program_for(grey, shape_kernels), "dilate_chords", grid_over(grey), ARG_STRUCT(grey.size),
                      cutout_arg_buffer(calm), ARG_PLANE(spans), cutout_arg_int(reach), cutout_arg_int(radius),
                      ARG_PLANE(spare[pass % 2]), ARG_PLANE(out));
        spans = spare[pass % 2];
    }
    return out;
}

plane cutout_grow(plane grey, int radius) {
    return radius == 0 ? grey : radius > 0 ? dilate(grey, radius) : inverse_of(dilate(inverse_of(grey), -radius));
}

plane cutout_blur_grey(plane grey, float sigma) {
    const int reach = (int)(3 * sigma) + 1;
    const cutout_buffer *calm = cutout_find_calm(grey, reach);
    for (int down = 0; down < 2; down++) {
        const plane out = plane_like(grey);
        CUTOUT_LAUNCH(program_for(grey, shape_kernels), "blur_line", grid_over(grey), ARG_STRUCT(grey.size),
                      cutout_arg_buffer(calm), ARG_PLANE(grey), cutout_arg_float(sigma), cutout_arg_int(reach),
                      cutout_arg_int(down), ARG_PLANE(out));
        grey = out;
    }
    return grey;
}

cutout_box cutout_find_bounds(plane grey, int faintest) {
    int32_t bounds[4] = {INT_MAX, INT_MAX, 0, 0};
    cutout_buffer *found = cutout_buffer_upload(grey.context, bounds, sizeof bounds);
    CUTOUT_LAUNCH(program_for(grey, shape_kernels), "find_bounds", grid_of(grey.size.height), ARG_STRUCT(grey.size),
                  ARG_PLANE(grey), cutout_arg_int(faintest), cutout_arg_buffer(found));
    cutout_buffer_read(found, 0, sizeof bounds, bounds);
    cutout_buffer_destroy(found);
    if (bounds[0] == INT_MAX)
        return (cutout_box){0};
    return (cutout_box){bounds[0], bounds[1], -bounds[2] - bounds[0], -bounds[3] - bounds[1]};
}

void cutout_attach_alpha(plane pixels, plane alpha, plane out) {
    CUTOUT_LAUNCH(program_for(pixels, level_kernels), "attach_alpha", grid_over(pixels), ARG_STRUCT(pixels.size),
                  ARG_PLANE(pixels), ARG_PLANE(alpha), ARG_PLANE(out));
}
