// What the host and the matting kernels agree on.
#ifndef CUTOUT_MATTE_SHARED_H
#define CUTOUT_MATTE_SHARED_H

#include "compute/plane_size.h"

// How a resampled plane lies over its source.
typedef struct resampling {
    int left, top, right, bottom; // pixels outside these bounds are left transparent
    float x, y;                   // the source point at the bounds' top left corner
    float step_x, step_y;         // source pixels to a pixel
    float radius;                 // of the tent filter, in source pixels; at least 1
} resampling;

enum {
    TILE_WIDTH = 16,
    TILE_HEIGHT = 8,
    TILE_PIXELS = TILE_WIDTH * TILE_HEIGHT,
    REACH = 2,                                // of the matting Laplacian, in pixels
    TAPS = (2 * REACH + 1) * (2 * REACH + 1), // of its stencil
};

// A tile of the band.
typedef struct tile {
    int x, y;         // its corner in the photo
    int above, below; // its neighbours' numbers; its own where the band ends
} tile;

typedef struct sample {
    float r, g, b;
} sample;

// In a trimap, any value but 0 and 255 is unknown. THIN marks a part of the mask too thin to hold a known pixel.
enum { UNKNOWN = 128, THIN = 192 };

// What a tile's survey finds within REACH of it.
enum { SURVEY_BACK = 1, SURVEY_FORE = 2, SURVEY_UNKNOWN = 4 };

// How one round of matting weighs its evidence.
typedef struct weighing {
    float noise;  // of the background, in squared levels
    float hold;   // the pull of the present alpha on the choice between explanations
    float stray;  // the density of "like no sample, so alpha stays as it is"
    float trust;  // the weight of the evidence, times its variance
    float anchor; // the weight of the present alpha, over that variance
} weighing;

// Softness is measured at nodes this many pixels of the reduced photo apart.
enum { NODE_SPACING = 8 };

// How mark_unknown finds its way in the planes that are not of the trimap's size.
typedef struct zoning {
    int radius;   // of the band round the mask's edge; 0 for none
    int halvings; // from the trimap to the reduced photo
    int mixed_stride, node_stride;
} zoning;

// The band reaches this many pixels further inside, on slopes.
enum { RAMP_DEPTH = 2 };

// The side of the squares of a calm map (calm.cl).
enum { CALM_SIDE = 16 };

#endif
