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
    int open_rows;    // a bit for each row that may hold an unknown pixel
} tile;

typedef struct sample {
    float r, g, b;
} sample;

// In a trimap, any value but 0 and 255 is unknown. THIN marks a part of the mask too thin to hold a known pixel.
enum { UNKNOWN = 128, THIN = 192 };

// A tile's survey has a bit for each row from REACH above it to REACH below it, and then these.
enum { SURVEY_ROWS = TILE_HEIGHT + 2 * REACH, SURVEY_BACK = 1 << SURVEY_ROWS, SURVEY_FORE = 2 << SURVEY_ROWS };

// How one round of matting weighs its evidence.
typedef struct weighing {
    float noise;  // of the background, in squared levels
    float hold;   // the pull of the present alpha on the choice between explanations
    float stray;  // the density of "like no sample, so alpha stays as it is"
    float trust;  // the weight of the evidence, times its variance
    float anchor; // the weight of the present alpha, over that variance
} weighing;

// The side, in pixels of the reduced photo, of the cells in which softness is measured.
enum { CELL = 8 };

#endif
