// Constants and structs that the solver shares with its kernels.
#ifndef CUTOUT_KERNELS_SEGMENT_SHARED_H
#define CUTOUT_KERNELS_SEGMENT_SHARED_H

#include "compute/plane_size.h"

// Planes of labels, and masks while they are being solved.
enum { LABEL_BACKGROUND = 0, LABEL_UNDECIDED = 128, LABEL_FOREGROUND = 255 };

enum { MOST_BLACK = 32, LEAST_WHITE = 224 }; // of a trimap's values

// The centre of pixel (x, y) of one grid lies at (x scale_x + offset_x, y scale_y + offset_y) in another.
typedef struct grid_map {
    float scale_x, scale_y, offset_x, offset_y;
} grid_map;

enum { LARGEST_TEAM = 32 }; // see team.cl

// The labels of one row. `first` and `last` bound its undecided pixels.
typedef struct row_tally {
    int background, foreground, first, last;
    int has_alpha; // some pixel is not opaque
} row_tally;

// The float planes of the draft.
enum {
    PLANE_COLOUR,                  // three: lightness, red - green, yellow - blue
    PLANE_STEP = PLANE_COLOUR + 3, // two: the colour distance to the pixel on the left, and to the one above
    PLANE_PRIOR = PLANE_STEP + 2,  // log-odds
    PLANE_SEARCH,
    PLANE_SCORE,                      // log-odds of foreground
    PLANE_CORRECTED,                  // 1 where a correction moved the score, else 0
    PLANE_RATIO,                      // the compressed log ratio of the colour mixtures
    PLANE_NLL,                        // two: under the RGB mixtures of background and foreground
    PLANE_PLACED_NLL = PLANE_NLL + 2, // two: the same in RGB+XY
    PLANE_COUNT = PLANE_PLACED_NLL + 2,
};

// Each region starts as a cell of the draft, and stays within the cells round it.
enum { CELL = 8, CELL_BORDERS = 24 };

// Means over a region's pixels.
typedef struct region {
    float area, x, y;
    float colour[3];
    float spread[2];      // the variances of lightness and of chroma
    float gradient;       // the length of the lightness gradient
    float orientation[2]; // that gradient's structure tensor without its trace
    float background, foreground, prior;
} region;

// The part of the border between two regions that lies in one cell. A length of 0 ends a cell's list.
typedef struct border_piece {
    int regions; // the lower number, and the higher one shifted by 16 bits
    float length, contrast;
} border_piece;

// A region as a point: its appearance, its place in cells, and 0 if it is outside or else INSIDE_PENALTY.
enum { INSIDE_PENALTY = 10 };
enum { DESCRIPTOR_SIZE = 8, POINT_X = DESCRIPTOR_SIZE, POINT_Y, POINT_INSIDE, POINT_SIZE };

// Densities are taken of 16 weightings at once: half over the whole draft, half near each region. One more result
// follows them: the likeness of the most alike region outside.
enum { DENSITY_COLUMNS = 16, FIRST_LOCAL_COLUMN = 8, LIKEST_OUTSIDE = DENSITY_COLUMNS, DENSITY_RESULTS };

// A field is 8 values a pixel, which sweeps carry along rows and columns together.
enum { FIELD_WIDTH = 8, FIELD_PADDING = 2, SWEEP_BLOCK = 8 };
enum { FIELD_DISTANCES, FIELD_SCORES, FIELD_COLOURS, FIELD_COUNT };

// A step between neighbours costs plain + colour x their colour distance.
typedef struct step_costs {
    float plain[FIELD_WIDTH], colour[FIELD_WIDTH];
} step_costs;

typedef struct field_costs {
    step_costs of[FIELD_COUNT];
    float ratio[FIELD_WIDTH]; // a distance also grows by this x the change in PLANE_RATIO
} field_costs;

enum {
    PIXEL_PREVIOUS,
    PIXEL_PREVIOUS_SHARP, // smoothed within weak edges, then stronger ones, then over a wide area, then plainly
    PIXEL_PREVIOUS_NEAR,
    PIXEL_PREVIOUS_FAR,
    PIXEL_PREVIOUS_BLURRED,
    PIXEL_PREVIOUS_ON_EDGES,
    PIXEL_SEARCH,
    PIXEL_COLOUR, // the mixtures' ratio
    PIXEL_COLOUR_NEAR,
    PIXEL_COLOUR_FAR,
    PIXEL_COLOUR_IN_DOUBT,
    PIXEL_PLACED_COLOUR, // that of the RGB+XY mixtures, smoothed
    PIXEL_LOCAL_MIX,     // where its colour lies between the two sides' means nearby
    PIXEL_LOCAL_MIX_IN_DOUBT,
    PIXEL_CORE_GEODESIC, // relative distances: to the pixels that were sure, then to the labels
    PIXEL_COLOUR_GEODESIC,
    PIXEL_RATIO_GEODESIC,
    PIXEL_DISTANCE,
    PIXEL_DEPTH, // from the background, in widths of the band
    PIXEL_EDGE,
    PIXEL_CENTRED_DISTANCE, // as far as the band seems to be centred on the outline
    PIXEL_CENTRED_WHERE_EVEN,
    PIXEL_CENTRED_PREVIOUS,
    PIXEL_CUES,
};

// score = the sum of weight x cue + prior x the smoothed prior - middle
typedef struct pixel_fusion {
    float weights[PIXEL_CUES];
    float prior, middle;
} pixel_fusion;

// Scores are kept within this limit each way, which the bins of their histogram span.
enum { SCORE_LIMIT = 12, SCORE_BINS = 64 };
enum { LABELLED_SCORE = 8 };

// Sums over some pixels of a band, each weighted by one over the band's width there.
typedef struct band_tally {
    float weight, log_width;
    float agreeing; // with the nearer label
} band_tally;

// Sums over a row of the draft's undecided pixels.
typedef struct doubt_tally {
    float area, foreground, missed, false_alarms, outline, outline_contrast, disagreement;
} doubt_tally;

// Cuts are solved in the square tiles that hold free pixels.
enum { TILE = MOST_LANES, TILE_AREA = TILE * TILE };

// A pixel of such a tile. Capacities count 1/CAPACITY_SCALE of the smoothness.
enum { CAPACITY_SCALE = 255, NODE_FREE = 1, NODE_HOLDS_BACKGROUND = 2, NODE_HOLDS_FOREGROUND = 4, NODE_FLAG_BITS = 8 };
typedef struct tile_nodes {
    int terminals[TILE_AREA];      // towards the foreground, shifted by NODE_FLAG_BITS, and the flags
    unsigned int links[TILE_AREA]; // a byte each for the free neighbours right, below left, below and below right
} tile_nodes;

// The colour evidence is tabulated on a grid of colours.
enum { TABLE_BITS = 5, TABLE_STEPS = 1 << TABLE_BITS, TABLE_SIZE = TABLE_STEPS * TABLE_STEPS * TABLE_STEPS };

#endif
