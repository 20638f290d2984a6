// The part of a photo that matting works on. kernels/matte/band.cl describes its layout.
#ifndef CUTOUT_MATTE_BAND_H
#define CUTOUT_MATTE_BAND_H

#include "matte/plane.h"

// All buffers are scratch.
typedef struct band {
    plane pixels;
    size_t count;                // of tiles
    bool knows_back, knows_fore; // the trimap has enough of that class to be sampled
    cutout_buffer *tiles;
    cutout_buffer *colours; // an atlas of RGB and the trimap
    cutout_buffer *values;  // an atlas of alpha, from 0 to 1
    int sample_count;       // of each class, for each tile
    cutout_buffer *samples;
} band;

// The band round the pixels of `trimap` that are neither 0 nor 255, with the values of `alpha`. Waits.
band cutout_find_band(plane pixels, plane trimap, plane alpha, int sample_count);

// An atlas of zeros, four bytes each.
cutout_buffer *cutout_band_atlas(const band *within);

cutout_buffer *cutout_copy_atlas(const band *within, const cutout_buffer *atlas);

// Samples the pixels that are nearly 0 in `back_classes`, and those that are nearly 255 in `fore_classes`.
void cutout_gather_samples(const band *within, plane back_classes, plane fore_classes);

static inline cutout_grid band_grid(const band *over) {
    return cutout_grid_rows(over->pixels.context, TILE_PIXELS, over->count, 1);
}

static inline cutout_program *band_program(plane where) {
    return program_for(where, band_kernels);
}

#endif
