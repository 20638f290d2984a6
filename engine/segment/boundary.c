// How likely each border between regions is to be the subject's outline: a logistic regression on how the two sides
// differ, as they are and after diffusion, which smooths texture away and closes gaps in long contours.
#include "segment/regions.h"

#include <string.h>

// The channels after diffusion: a descriptor without its orientation, then the place.
enum { WIDE_X = LOOK_UPRIGHT, WIDE_Y };

enum { BATCH = 256 }; // borders a task

static void diffuse(cutout_context *context, const region_graph *graph, region_channels wide) {
    float affinities[MAX_BORDERS], typical = 1e-4F;
    for (int e = 0; e < graph->border_count; e++) {
        const border *edge = &graph->borders[e];
        affinities[e] = squared_distance(graph->descriptors[edge->a], graph->descriptors[edge->b], 0, CHANNELS);
        typical += sqrtf(affinities[e]) / (float)graph->border_count;
    }
    for (int e = 0; e < graph->border_count; e++) {
        const float unlike = 1 + 1.8F * affinities[e] / (typical * typical);
        affinities[e] = graph->borders[e].length / CELL / (unlike * unlike * unlike);
    }
    region_values anchors;
    for (int i = 0; i < graph->count; i++) {
        anchors[i] = 0.02F * size_of(graph, i);
        for (int c = 0; c < WIDE_X; c++)
            wide[i][c] = anchors[i] * graph->descriptors[i][c];
        wide[i][WIDE_X] = anchors[i] * graph->regions[i].x / CELL;
        wide[i][WIDE_Y] = anchors[i] * graph->regions[i].y / CELL;
    }
    cutout_diffuse(context, graph, affinities, anchors, wide);
}

// The mean contrast of each region's borders.
static void surroundings(const region_graph *graph, region_values clutter) {
    region_values length = {0};
    memset(clutter, 0, sizeof(float) * graph->count);
    for (const border *edge = graph->borders; edge < graph->borders + graph->border_count; edge++) {
        clutter[edge->a] += edge->length * edge->contrast;
        clutter[edge->b] += edge->length * edge->contrast;
        length[edge->a] += edge->length;
        length[edge->b] += edge->length;
    }
    for (int i = 0; i < graph->count; i++)
        clutter[i] /= length[i] + 1;
}

static float hue_distance(const region *one, const region *other) {
    float hues[2][2];
    for (int i = 0; i < 2; i++) {
        const float *chroma = (i ? other : one)->colour + 1;
        const float saturation = sqrtf(chroma[0] * chroma[0] + chroma[1] * chroma[1]) + 15;
        hues[i][0] = chroma[0] / saturation;
        hues[i][1] = chroma[1] / saturation;
    }
    return squared_distance(hues[0], hues[1], 0, 2);
}

// Each feature is the log of a measure plus its noise.
static void measure_border(const region_graph *graph, const border *edge, region_channels wide,
                           const region_values clutter, float *out) {
    const float *a = graph->descriptors[edge->a], *b = graph->descriptors[edge->b];
    const region *one = &graph->regions[edge->a], *other = &graph->regions[edge->b];
    const float dx = one->x - other->x, dy = one->y - other->y;
    out[BOUNDARY_LIGHTNESS] = 0.01F + squared_distance(a, b, LOOK_LIGHTNESS, 1);
    out[BOUNDARY_CHROMA] = 0.01F + squared_distance(a, b, LOOK_RED, 2);
    out[BOUNDARY_TEXTURE] = 0.03F + squared_distance(a, b, LOOK_LIGHT_SPREAD, 5);
    out[BOUNDARY_CONTRAST] = 3 + edge->contrast;
    out[BOUNDARY_CLUTTER] = 3 + lesser(clutter[edge->a], clutter[edge->b]);
    out[BOUNDARY_BUSIER_SIDE] = 3 + greater(clutter[edge->a], clutter[edge->b]);
    out[BOUNDARY_LENGTH] = edge->length;
    out[BOUNDARY_SMALLER_AREA] = 4 + lesser(one->area, other->area);
    out[BOUNDARY_WIDE_LIGHTNESS] = 0.003F + squared_distance(wide[edge->a], wide[edge->b], LOOK_LIGHTNESS, 1);
    out[BOUNDARY_WIDE_CHROMA] = 0.003F + squared_distance(wide[edge->a], wide[edge->b], LOOK_RED, 2);
    out[BOUNDARY_WIDE_TEXTURE] = 0.003F + squared_distance(wide[edge->a], wide[edge->b], LOOK_LIGHT_SPREAD, 3);
    out[BOUNDARY_SEPARATION] = 0.1F + squared_distance(wide[edge->a], wide[edge->b], WIDE_X, 2);
    out[BOUNDARY_BRIGHTNESS] = 20 + one->colour[0] + other->colour[0];
    out[BOUNDARY_DARKER_SIDE] = 10 + lesser(one->colour[0], other->colour[0]);
    out[BOUNDARY_HUE] = 0.01F + hue_distance(one, other);
    out[BOUNDARY_SMOOTHER_SIDE] = 1 + lesser(one->gradient, other->gradient);
    out[BOUNDARY_ROUGHER_SIDE] = 1 + greater(one->gradient, other->gradient);
    out[BOUNDARY_LEVEL] = 1 + dy * dy / (dx * dx + dy * dy + 1);
    for (int i = 0; i < BOUNDARY_FEATURES; i++)
        out[i] = rough_log(out[i]);
}

typedef struct judging {
    const solver *s;
    region_channels wide;
    region_values clutter;
    float *features;
} judging;

static void judge_batch(cutout_context *context, void *user, int batch) {
    (void)context;
    judging *state = user;
    region_graph *graph = state->s->graph;
    for (int e = batch * BATCH; e < (batch + 1) * BATCH && e < graph->border_count; e++) {
        float own[BOUNDARY_FEATURES], *row = state->features ? state->features + (size_t)e * BOUNDARY_FEATURES : own;
        measure_border(graph, &graph->borders[e], state->wide, state->clutter, row);
        graph->borders[e].outline = weighted_sum(state->s->model->boundary, row, BOUNDARY_FEATURES);
    }
}

void cutout_judge_borders(solver *s, float *features) {
    region_graph *graph = s->graph;
    judging state = {.s = s, .features = features};
    diffuse(s->context, graph, state.wide);
    surroundings(graph, state.clutter);
    cutout_run_tasks(s->context, (int)divide_up(graph->border_count, BATCH), judge_batch, &state);

    // Only differences within a photo count: the mean border has the log-odds `typical`.
    const float typical = -3;
    float mean = 0;
    for (int e = 0; e < graph->border_count; e++)
        mean += graph->borders[e].outline / (float)graph->border_count;
    for (int e = 0; e < graph->border_count; e++) {
        border *edge = &graph->borders[e];
        const float odds = expf(lesser(edge->outline - mean, 12)); // relative to the mean border's
        edge->outline += typical - mean;
        edge->chance = odds / (odds + expf(-typical));
        graph->affinities[e] = edge->length / CELL / (1 + 2 * odds * odds * odds);
    }
}
