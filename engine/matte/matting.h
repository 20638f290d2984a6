// Solving for alpha and for foreground colours.
#ifndef CUTOUT_MATTE_MATTING_H
#define CUTOUT_MATTE_MATTING_H

#include "matte/plane.h"

#include <cutout/matte.h>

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

// A trimap: the mask, unknown under the edge marks and, with CUTOUT_EDGE_AUTO, in a band that is narrow on hard edges
// and wide on soft ones. What `labels` decide stays known.
plane cutout_find_edges(cutout_photo *photo, plane mask, plane labels, const cutout_finish *options,
                        progress_span span);

// Gives the partly transparent pixels of `cutout`, whose alpha is `shown`, their foreground colours. `mixed` is the
// share of the foreground in `pixels`.
void cutout_estimate_colours(plane pixels, plane mixed, plane shown, plane cutout);

#endif
