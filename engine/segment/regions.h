// The draft as a graph of about a thousand regions, small enough for the host to reason about the whole of it.
#ifndef CUTOUT_SEGMENT_REGIONS_H
#define CUTOUT_SEGMENT_REGIONS_H

#include "segment/cues.h"
#include "segment/solver.h"

#include <math.h>

enum { MAX_REGIONS = 1536, MAX_BORDERS = 6 * MAX_REGIONS, MAX_COLUMNS = 80, CHANNELS = 8 };

typedef float region_values[MAX_REGIONS];

// Eight values a region, which the graph routines work on together.
typedef float region_channels[MAX_REGIONS][CHANNELS];

enum { SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM, SIDES };

typedef struct border {
    int a, b; // a < b; the list is in order of a
    float length, contrast;
    float outline;  // the log-odds that the subject's outline runs here
    float chance;   // and that as a probability
    float affinity; // how strongly it holds the two regions together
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
    region_channels descriptors; // appearance, scaled so that a distance of 1 means unlike
    cutout_buffer *points;       // the descriptors and places on the device, while the region rounds last

    region_values cues[REGION_CUES];
    region_values score;  // log-odds of foreground, from the last round
    region_values search; // the same from the search
    float agreement;      // of the search's hypotheses, 0 to 1

    float factor[MAX_REGIONS * (MAX_COLUMNS + 3)]; // of the last cutout_factor_graph()
} region_graph;

static inline float sigmoid(float x) {
    return 1 / (1 + expf(-x));
}

static inline float log_odds(float share, float margin) {
    return logf((share + margin) / (1 - share + margin));
}

// Unlike fminf() and fmaxf(), these are single instructions, and loops over them vectorise.
static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

// regions.c
void cutout_find_regions(solver *s);

// densities[column][i] = the sum over regions j of weights[j][column] x area x likeness; see sum_densities.
void cutout_region_densities(solver *s, float (*weights)[DENSITY_COLUMNS], region_values densities[DENSITY_COLUMNS]);

// boundary.c. `features`, if given, takes a row of BOUNDARY_FEATURES for each border.
void cutout_judge_borders(solver *s, float *features);

// graph.c. Each channel starts as 0 at its sources and as `far_away` elsewhere.
static const float far_away = 1e3F;
void cutout_graph_distances(const region_graph *graph, const float step[CHANNELS], const float gain[CHANNELS],
                            region_channels distances);

// Lowers each value to the least, over all paths from any region, of that region's value and the highest floor passed.
void cutout_graph_flood(const region_graph *graph, region_channels floors, region_channels values);

// Prepares to solve (L + diag(anchors)) x = b, where L is the Laplacian of the affinities, and solves it in place.
void cutout_factor_graph(region_graph *graph, const region_values anchors);
void cutout_solve_graph(const region_graph *graph, region_channels values);

// region_cues.c and context_cues.c: the cues of the hints, and those of `graph->score`.
void cutout_hint_cues(solver *s);
void cutout_context_cues(solver *s);

// search.c. `features` and `sides`, if given, take a row of SEARCH_FEATURES and of MAX_REGIONS for each hypothesis.
enum { HYPOTHESES = 14 };
void cutout_search(solver *s, float *features, unsigned char *sides);

#endif
