// Planes of bytes or of RGBA8 pixels on the device, and the operations on whole planes.
#ifndef CUTOUT_MATTE_PLANE_H
#define CUTOUT_MATTE_PLANE_H

#include "matte/shared.h"
#include "segment/photo.h"

static const char level_kernels[] = "matte/levels.cl", band_kernels[] = "matte/alpha.cl";

// A view. The functions here return scratch planes, and leave their inputs as they are.
typedef struct plane {
    cutout_context *context;
    plane_size size;
    int channels; // 1 or 4
    cutout_buffer *buffer;
} plane;

static inline size_t bytes_of(plane of) {
    return area_of(of.size) * (size_t)of.channels;
}

static inline plane photo_plane(const cutout_photo *photo, cutout_buffer *buffer) {
    return (plane){photo->context, cutout_plane_size(photo->width, photo->height), buffer == photo->pixels ? 4 : 1,
                   buffer};
}

static inline plane scratch_plane(cutout_context *context, plane_size size, int channels) {
    plane made = {context, size, channels, NULL};
    made.buffer = cutout_scratch(context, bytes_of(made));
    return made;
}

static inline plane plane_like(plane model) {
    return scratch_plane(model.context, model.size, model.channels);
}

static inline plane copy_of(plane source) {
    const plane copy = plane_like(source);
    cutout_buffer_copy(copy.buffer, 0, source.buffer, 0, bytes_of(source));
    return copy;
}

static inline cutout_grid grid_over(plane over) {
    return cutout_grid_rows(over.context, over.size.width, over.size.height, 1);
}

// For kernels that loop over `across` things in each row, from get_global_id(0) in steps of get_global_size(0).
static inline cutout_grid grid_of_rows(cutout_context *context, size_t across, size_t rows) {
    return cutout_grid_rows(context, across * (size_t)cutout_context_device(context)->lanes, rows, 1);
}

static inline cutout_program *program_for(plane where, const char *file) {
    return cutout_program_file(where.context, file);
}

#define ARG_PLANE(value) cutout_arg_buffer((value).buffer)

// offset + gain x value, within 0 to 255.
plane cutout_map_levels(plane grey, int offset, int gain);

static inline plane inverse_of(plane grey) {
    return cutout_map_levels(grey, 255, -1);
}

// The alpha channel. `like` is any grey plane of that size.
plane cutout_alpha_of(plane pixels, plane like);

// The lesser of each value and the pixel's alpha.
plane cutout_limit_to_alpha(plane grey, plane pixels);

// The map of kernels/matte/calm.cl, for work that looks up to `radius` pixels each way.
cutout_buffer *cutout_find_calm(plane grey, int radius);

// The maximum over a disc or, for a negative radius, the minimum. The plane's border is not an edge.
plane cutout_grow(plane grey, int radius);

plane cutout_blur_grey(plane grey, float sigma);

// The box round the values from `faintest` up; empty if there are none. Waits.
cutout_box cutout_find_bounds(plane grey, int faintest);

// These change the mask, and label the pixels that they change.
void cutout_keep_largest(plane mask, plane labels);
void cutout_fill_holes(plane mask, plane labels);

// Fills `out`, which may be `pixels`, with them and another alpha; with black where that is 0.
void cutout_attach_alpha(plane pixels, plane alpha, plane out);

// A transparent plane of `size` that shows the part `from` of the source in its part `to`.
plane cutout_place(plane source, cutout_box from, plane_size size, cutout_box to);

// The middle of the picture, scaled to cover `size`.
plane cutout_cover(plane picture, plane_size size);

// An opaque blur of what `alpha` leaves uncovered, placed likewise, but continued to fill all of `size`.
plane cutout_blur_behind(plane pixels, plane alpha, float sigma, cutout_box from, plane_size size, cutout_box to);

#endif
