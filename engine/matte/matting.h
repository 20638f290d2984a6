// Solving for alpha and for foreground colours.
#ifndef CUTOUT_MATTE_MATTING_H
#define CUTOUT_MATTE_MATTING_H

#include "matte/plane.h"

#include <cutout/matte.h>

typedef enum matting_effort {
    MATTING_EDGE, // round the edge of a mask that is mostly right
    MATTING_OPEN, // in a trimap's undecided area
} matting_effort;

// Solves `alpha`, which starts as a guess, at the pixels of `trimap` that are neither 0 nor 255.
void cutout_solve_alpha(plane pixels, plane trimap, plane alpha, matting_effort effort,
                        const cutout_progress *progress);

// The same from the sampled colours alone, with no smoothing: enough to see where alpha is soft. Only the pixels that
// are unknown in `part` are solved.
void cutout_probe_alpha(plane pixels, plane trimap, plane part, plane alpha);

// Whether enough of each class is known to solve the rest from. Waits.
bool cutout_knows_both_classes(plane trimap);

// A trimap: the mask, unknown under the edge marks and, unless the edge is hard, in a band that widens where the edge
// is soft. What `labels` decide stays known.
plane cutout_find_edges(cutout_photo *photo, plane mask, plane labels, const cutout_finish *options);

// Gives the partly transparent pixels of `cutout`, whose alpha is `shown`, their foreground colours. `mixed` is the
// share of the foreground in `pixels`.
void cutout_estimate_colours(plane pixels, plane mixed, plane shown, plane cutout);

#endif
