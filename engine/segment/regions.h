// The draft as a graph of about a thousand regions, small enough for the host to reason about the whole of it.
#ifndef CUTOUT_SEGMENT_REGIONS_H
#define CUTOUT_SEGMENT_REGIONS_H

#include "segment/cues.h"
#include "segment/numbers.h"
#include "segment/solver.h"

enum { MAX_REGIONS = 1536, MAX_BORDERS = 6 * MAX_REGIONS, MAX_COLUMNS = 80, CHANNELS = 8 };

typedef float region_values[MAX_REGIONS];

// Eight values a region, which the graph routines work on together.
typedef float region_channels[MAX_REGIONS][CHANNELS];

// The channels of a descriptor.
enum {
    LOOK_LIGHTNESS,
    LOOK_RED,
    LOOK_YELLOW,
    LOOK_LIGHT_SPREAD,
    LOOK_CHROMA_SPREAD,
    LOOK_GRADIENT,
    LOOK_UPRIGHT,
    LOOK_DIAGONAL
};

enum { SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM, SIDES };

typedef struct border {
    int a, b; // a < b; the list is in order of a
    float length, contrast;
    float outline; // the log-odds that the subject's outline runs here
    float chance;  // and that as a probability
} border;

typedef struct place {
    float u, v;          // -1 to 1 across the undecided area
    signed char label;   // -1 background, 1 foreground, 0 free
    unsigned char frame; // a bit for each side of the photo that it touches
} place;

typedef struct region_graph {
    int count, columns, rows, border_count;
    region regions[MAX_REGIONS];
    place places[MAX_REGIONS];
    border borders[MAX_BORDERS];
    float affinities[MAX_BORDERS]; // how strongly each border holds its regions together
    region_channels descriptors;   // appearance, scaled so that a distance of 1 means unlike

    // The descriptors and places on the device while the region rounds last, those of the open regions first.
    cutout_buffer *points;
    int point_regions[MAX_REGIONS], open_count;

    region_values cues[REGION_CUES];
    region_values score;  // log-odds of foreground, from the last round
    region_values search; // the same from the search
    float agreement;      // of the search's hypotheses, 0 to 1
} region_graph;

// A region's size in cells; never zero.
static inline float size_of(const region_graph *graph, int index) {
    return (graph->regions[index].area + 1) / (CELL * CELL);
}

// Some of its pixels are undecided.
static inline bool is_open(const region *r) {
    return r->background + r->foreground < 0.999F;
}

// The labelled background, and the photo's frame except its bottom, where subjects are so often cut off.
static inline bool is_outside(const place *p) {
    return p->label < 0 || (p->label == 0 && (p->frame & ~(1 << SIDE_BOTTOM)));
}

// Without a hint, the outside is all that is known of the background.
static inline bool is_known_background(const solver *s, const place *p) {
    return s->kind == CUTOUT_HINT_NONE ? is_outside(p) : p->label < 0;
}

// regions.c
void cutout_find_regions(solver *s);

// places.c
void cutout_place_regions(solver *s);

// densities.c: densities[column][i] = the sum over regions j of weights[j][column] x area x likeness, for each open
// region i, and 0 for the others. With `local_only`, so are the columns before FIRST_LOCAL_COLUMN.
void cutout_upload_points(solver *s);
void cutout_region_densities(solver *s, float (*weights)[DENSITY_COLUMNS], bool local_only,
                             region_values densities[DENSITY_RESULTS]);

// boundary.c. `features`, if given, takes a row of BOUNDARY_FEATURES for each border.
void cutout_judge_borders(solver *s, float *features);

// graph.c. Lowers each distance to the least over all paths. A step costs 0.02 + P(outline) in the first half of the
// channels, and 1 in the second.
enum { FIRST_PLAIN_CHANNEL = CHANNELS / 2 };
void cutout_graph_distances(const region_graph *graph, region_channels distances);

// Solves (L + diag(anchors)) x = values in place, where L is the Laplacian of `affinities`, one for each border.
// If values = anchors x v, then x is the mean of v where a random walk ends that stops at each region by its anchor.
void cutout_diffuse(cutout_context *context, const region_graph *graph, const float *affinities,
                    const region_values anchors, region_channels values);

// hint_cues.c has the cues of the hints and the photo; context_cues.c and shape_cues.c have those of `graph->score`.
void cutout_hint_cues(solver *s);
void cutout_context_cues(solver *s);
void cutout_shape_cues(region_graph *graph, const region_values shares);

// search.c. `features` and `sides`, if given, take a row of SEARCH_FEATURES and of MAX_REGIONS for each hypothesis.
enum { HYPOTHESES = 14 };
void cutout_search(solver *s, float *features, unsigned char *sides);

#endif
