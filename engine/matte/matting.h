// Solving for alpha and for foreground colours.
#ifndef CUTOUT_MATTE_MATTING_H
#define CUTOUT_MATTE_MATTING_H

#include "matte/plane.h"

// The part of a progress report that one step fills.
typedef struct progress_span {
    const cutout_progress *progress;
    double from, to;
} progress_span;

typedef enum matting_effort {
    MATTING_PROBE, // enough to see where alpha is soft
    MATTING_EDGE,  // round the edge of a mask that is mostly right
    MATTING_OPEN,  // in a trimap's undecided area
} matting_effort;

// Solves `alpha`, which starts as a guess, at the pixels of `trimap` that are neither 0 nor 255.
void cutout_solve_alpha(plane pixels, plane trimap, plane alpha, matting_effort effort, progress_span span);

// Where alpha may be unknown. A plane without a buffer is absent.
typedef struct edge_hints {
    bool automatic; // look for soft edges along the mask's
    plane labels;   // only its undecided pixels can be unknown
    plane opacity;  // the photo's own alpha, whose edges need no matting
    plane mixed;    // 255 x the probability that a pixel is mixed
    plane marks;    // unknown from 128 up
} edge_hints;

// A trimap: the mask, unknown in a band that is narrow on hard edges and wide on soft ones.
plane cutout_find_edges(plane pixels, plane mask, edge_hints hints, progress_span span);

// Gives the partly transparent pixels of `cutout`, whose alpha is `shown`, their foreground colours. `mixed` is the
// share of the foreground in `pixels`.
void cutout_estimate_colours(plane pixels, plane mixed, plane shown, plane cutout);

#endif
