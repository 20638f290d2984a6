// The cues of the region rounds, the features of the smaller models, and which cues each round fuses.
// The pixel rounds' cues are in kernels/segment/shared.h.
#ifndef CUTOUT_SEGMENT_CUES_H
#define CUTOUT_SEGMENT_CUES_H

#include <cutout/profile.h>

#include <stdbool.h>

enum {
    // Paths to the labels and to the outside.
    REGION_WALK,            // the log-odds that a random walk ends on the foreground
    REGION_WALK_LENGTH,     // and how long it takes
    REGION_SOFT_WALK,       // the same, where only sharp edges stop it: soft shadows drain away
    REGION_FROM_BACKGROUND, // geodesic distance
    REGION_GEODESIC,        // relative to that from the foreground
    REGION_PLAIN_FROM_BACKGROUND,
    REGION_PLAIN_FROM_FOREGROUND,
    REGION_PLAIN_DISTANCE,
    REGION_LABELLED, // the share of its own pixels
    // Where else its appearance is found.
    REGION_LIKE_BACKGROUND,
    REGION_LIKE_FOREGROUND,
    REGION_LIKE_FRAME,
    REGION_LIKE_NEAR_BACKGROUND,
    REGION_LIKE_NEAR_FRAME,
    REGION_NEAREST_OUTSIDE, // the distance in appearance to the most alike region outside
    REGION_NEAREST_IN_ROW,  // and to those at the ends of its row, since backgrounds come in level layers
    REGION_COMMONNESS,
    REGION_SCATTER, // from left to right
    // Means over the surface that it is part of.
    REGION_SURFACE_RADIUS,
    REGION_SURFACE_EXTENT,
    REGION_SURFACE_OUTSIDE,
    // Its own place and looks.
    REGION_RADIUS,
    REGION_HEIGHT,
    REGION_LIGHTNESS,
    REGION_GREENNESS,
    REGION_CHROMA_DETAIL,
    REGION_LEVEL_TEXTURE,
    // From the last round's scores.
    REGION_PREVIOUS,
    REGION_SEARCH,
    REGION_CORE_WALK, // a random walk to the regions that were sure
    REGION_CORE_WALK_LENGTH,
    REGION_CORE_GEODESIC,
    REGION_FROM_CORE,
    REGION_LIKE_NEAR_SUBJECT,
    REGION_LIKE_NEAR_CORE,
    REGION_DISCRIMINANT, // linear, between the mean appearances of the two sides
    // From the shape that those scores make.
    REGION_BLURRED,
    REGION_WIDELY_BLURRED,
    REGION_ROW_NEED,    // it is the best of a row that the subject should reach, and does not
    REGION_COLUMN_RANK, // how near it is to the best of its column
    REGION_STAR,        // the share of subject on the straight way to the subject's middle
    REGION_OVER_SUBJECT,
    REGION_OUTLYING,
    REGION_SUBJECT_SIZE,
    REGION_CUES,
};

enum {
    BOUNDARY_LIGHTNESS,
    BOUNDARY_CHROMA,
    BOUNDARY_TEXTURE,
    BOUNDARY_CONTRAST,
    BOUNDARY_CLUTTER,
    BOUNDARY_BUSIER_SIDE,
    BOUNDARY_LENGTH,
    BOUNDARY_SMALLER_AREA,
    BOUNDARY_WIDE_LIGHTNESS,
    BOUNDARY_WIDE_CHROMA,
    BOUNDARY_WIDE_TEXTURE,
    BOUNDARY_SEPARATION,
    BOUNDARY_BRIGHTNESS,
    BOUNDARY_DARKER_SIDE,
    BOUNDARY_HUE,
    BOUNDARY_SMOOTHER_SIDE,
    BOUNDARY_ROUGHER_SIDE,
    BOUNDARY_LEVEL,
    BOUNDARY_FEATURES,
};

enum {
    SEARCH_SCORE,
    SEARCH_SEPARABILITY,
    SEARCH_OUTLINE,
    SEARCH_CUT_COST,
    SEARCH_RAGGEDNESS,
    SEARCH_AREA,
    SEARCH_LOG_AREA,
    SEARCH_WIDEST_GAP,
    SEARCH_MEAN_GAP,
    SEARCH_ON_RIM,
    SEARCH_ON_FRAME,
    SEARCH_FULLNESS,
    SEARCH_AGREEMENT,
    SEARCH_FEATURES,
};

enum {
    CONFIDENCE_CONSTANT,
    CONFIDENCE_EXPECTED_OVERLAP,
    CONFIDENCE_AGREEMENT,
    CONFIDENCE_OUTLINE_CONTRAST,
    CONFIDENCE_RAGGEDNESS,
    CONFIDENCE_COLOUR_DISAGREEMENT,
    CONFIDENCE_AREA,
    CONFIDENCE_FEATURES,
};

// The cue, a REGION_ or a PIXEL_ number, that a round's weight belongs to; -1 past the last.
int cutout_cue_at(cutout_hint_kind kind, int round, int index);

// Costly cues are computed only for the rounds that fuse them.
bool cutout_round_uses(cutout_hint_kind kind, int round, int cue);

#endif
