// The settings of the pipeline that are chosen rather than fitted. Lengths are in pixels of the draft.
#ifndef CUTOUT_SEGMENT_RECIPE_H
#define CUTOUT_SEGMENT_RECIPE_H

#include "segment/shared.h"

#include <cutout/profile.h>

typedef struct recipe {
    float draft_pixels, fewest_pixels;
    float margin; // how much labelled photo the draft shows round the undecided area, as a share of its size

    float compactness;         // of regions: the squared colour distance that one squared pixel of distance is worth
    float descriptor_scale[5]; // of lightness, chroma, spread, gradient and orientation
    float close, locality;     // in cells: densities discount regions this close, and local ones those this far
    float affinity_power;      // neighbours hold together by (1 - P(outline)) to this power
    float geodesic_step;       // what a step between regions costs besides P(outline)

    float x[16];
    float search_smoothness, search_density, search_bias;

    float components, placed_components, samples, xy_scale;
    field_costs costs;

    float smoothness, contrast, certain; // of the draft's cut
    float smallest_piece;                // as a share of the largest, where no label vouches for a piece

    float correction_costs[3]; // plain, colour and ratio, as in step_costs; a correction reaches to a distance of 1
    correction_shape correction;

    edge_weights edge; // and so on for the finer levels
    float edge_smoothness, edge_contrast;
} recipe;

const recipe *cutout_recipe(cutout_hint_kind kind);

#endif
