// What the hints and the photo say of each region before anything has been scored.
//
// The outside is the labelled background and the photo's frame. The frame's bottom, the floor, is kept apart, because
// subjects are so often cut off there. Without foreground labels the middle stands in for them.
#include "segment/regions.h"

enum { FLOOR = 1 << SIDE_BOTTOM };

static bool has_foreground(const solver *s) {
    return s->kind == CUTOUT_HINT_STROKES || s->kind == CUTOUT_HINT_BAND;
}

static bool is_outside(const place *p) {
    return p->label < 0 || (p->label == 0 && (p->frame & ~FLOOR));
}

static float centrality(const place *p) {
    return p->label < 0 ? 0 : expf(-3 * (p->u * p->u + p->v * p->v));
}

static float seed(bool is_source) {
    return is_source ? 0 : far_away;
}

static float log_distance(float distance, float unit) {
    return logf(lesser(distance, 40 * unit) / unit + 0.5F);
}

static float relative(float to_background, float to_foreground, float unit) {
    return (to_background - to_foreground) / (to_background + to_foreground + unit);
}

static void label_distances(solver *s) {
    enum { OUTSIDE, OUTSIDE_OR_FLOOR, BACKGROUND, FOREGROUND, PLAIN_BACKGROUND, PLAIN_FOREGROUND };
    region_graph *graph = s->graph;
    const float step = s->recipe->geodesic_step;
    const float steps[CHANNELS] = {step, step, step, step, 1, 1}, gains[CHANNELS] = {1, 1, 1, 1};
    region_channels distances;
    for (int i = 0; i < graph->count; i++) {
        const place *p = &graph->places[i];
        float *d = distances[i];
        d[OUTSIDE] = seed(is_outside(p));
        d[OUTSIDE_OR_FLOOR] = seed(is_outside(p) || p->frame);
        d[BACKGROUND] = d[PLAIN_BACKGROUND] = seed(p->label < 0);
        d[FOREGROUND] = d[PLAIN_FOREGROUND] = seed(p->label > 0);
        d[6] = d[7] = 0;
    }
    cutout_graph_distances(graph, steps, gains, distances);
    for (int i = 0; i < graph->count; i++) {
        const float *d = distances[i];
        graph->cues[REGION_FROM_OUTSIDE][i] = log_distance(d[OUTSIDE], 0.1F);
        graph->cues[REGION_FROM_OUTSIDE_OR_FLOOR][i] = log_distance(d[OUTSIDE_OR_FLOOR], 0.1F);
        graph->cues[REGION_FROM_BACKGROUND][i] = log_distance(lesser(d[BACKGROUND], d[OUTSIDE] + 1), 0.1F);
        graph->cues[REGION_FROM_FOREGROUND][i] = log_distance(d[FOREGROUND], 0.1F);
        graph->cues[REGION_GEODESIC][i] = relative(lesser(d[BACKGROUND], d[OUTSIDE] + 1), d[FOREGROUND], 0.05F);
        graph->cues[REGION_PLAIN_FROM_BACKGROUND][i] = log_distance(lesser(d[PLAIN_BACKGROUND], 15), 1);
        graph->cues[REGION_PLAIN_FROM_FOREGROUND][i] = log_distance(d[PLAIN_FOREGROUND], 1);
        graph->cues[REGION_PLAIN_DISTANCE][i] = relative(lesser(d[PLAIN_BACKGROUND], 15), d[PLAIN_FOREGROUND], 1);
    }
}

// Background is usually close to two sides or more, and the subject to one at most.
static void side_distances(solver *s) {
    region_graph *graph = s->graph;
    const float step = s->recipe->geodesic_step / 4;
    const float steps[CHANNELS] = {step, step, step, step}, gains[CHANNELS] = {1, 1, 1, 1};
    region_channels distances;
    for (int i = 0; i < graph->count; i++) {
        const place *p = &graph->places[i];
        const float beyond[SIDES] = {-p->u, -p->v, p->u, p->v};
        for (int side = 0; side < CHANNELS; side++)
            distances[i][side] = seed(side < SIDES && (beyond[side] > 1 || (p->frame >> side & 1)));
    }
    cutout_graph_distances(graph, steps, gains, distances);
    for (int i = 0; i < graph->count; i++) {
        const float *d = distances[i];
        const float nearer[] = {lesser(d[0], d[1]), lesser(d[2], d[3])},
                    farther[] = {greater(d[0], d[1]), greater(d[2], d[3])};
        const float second = lesser(greater(nearer[0], nearer[1]), lesser(farther[0], farther[1]));
        graph->cues[REGION_SECOND_SIDE][i] = log_distance(second, 0.1F);
        graph->cues[REGION_FARTHEST_SIDE][i] = log_distance(greater(farther[0], farther[1]), 0.1F);
    }
}

// How far each colour channel must rise or fall on the easiest way out.
static void barriers(solver *s) {
    region_graph *graph = s->graph;
    region_channels floors, levels;
    for (int i = 0; i < graph->count; i++) {
        for (int c = 0; c < CHANNELS; c++) {
            floors[i][c] = (c % 2 ? -1.0F : 1.0F) * graph->descriptors[i][c < 6 ? c / 2 : 5];
            levels[i][c] = floors[i][c] + seed(is_outside(&graph->places[i]) || graph->places[i].frame);
        }
    }
    cutout_graph_flood(graph, floors, levels);
    for (int i = 0; i < graph->count; i++) {
        float climb = 0;
        for (int c = 0; c < CHANNELS; c++)
            climb += levels[i][c] - floors[i][c];
        graph->cues[REGION_BARRIER][i] = log_distance(climb, 0.2F);
    }
}

// Where a random walk along the affinities ends, and how long it takes.
static void random_walks(solver *s) {
    enum { TO_BACKGROUND, TO_FOREGROUND, LENGTH };
    region_graph *graph = s->graph;
    region_channels walks = {0};
    region_values anchors;
    for (int i = 0; i < graph->count; i++) {
        const place *p = &graph->places[i];
        const float frame = is_outside(p) ? 0.1F : p->frame ? 0.02F : 0;
        walks[i][TO_BACKGROUND] = p->label < 0 ? 3 : frame * (has_foreground(s) ? 0.2F : 1) + 1e-4F;
        walks[i][TO_FOREGROUND] = p->label > 0 ? 3 : has_foreground(s) ? 1e-4F : 0.01F * centrality(p) + 1e-4F;
        walks[i][LENGTH] = graph->regions[i].area / (CELL * CELL);
        anchors[i] = walks[i][TO_BACKGROUND] + walks[i][TO_FOREGROUND];
    }
    cutout_factor_graph(graph, anchors);
    cutout_solve_graph(graph, walks);
    for (int i = 0; i < graph->count; i++) {
        graph->cues[REGION_WALK][i] = log_odds(lesser(walks[i][TO_FOREGROUND], 1), 0.01F);
        graph->cues[REGION_WALK_LENGTH][i] = logf(walks[i][LENGTH] + 1);
    }
}

// Where else a region's appearance is found.
static void likenesses(solver *s) {
    enum { ALL, BACKGROUND, FOREGROUND, FRAME, U, V, RADIUS2, NEAR = FIRST_LOCAL_COLUMN };
    region_graph *graph = s->graph;
    float weights[MAX_REGIONS][DENSITY_COLUMNS] = {0};
    region_values densities[DENSITY_COLUMNS];
    for (int i = 0; i < graph->count; i++) {
        const place *p = &graph->places[i];
        float *w = weights[i];
        w[ALL] = w[NEAR + ALL] = 1;
        w[BACKGROUND] = w[NEAR + BACKGROUND] = s->kind == CUTOUT_HINT_NONE ? is_outside(p) : p->label < 0;
        w[FOREGROUND] = w[NEAR + FOREGROUND] = has_foreground(s) ? (float)(p->label > 0) : centrality(p);
        w[FRAME] = w[NEAR + FRAME] = p->label <= 0 && (p->frame || greater(fabsf(p->u), fabsf(p->v)) > 0.9F);
        w[U] = p->u;
        w[V] = p->v;
        w[RADIUS2] = p->u * p->u + p->v * p->v;
    }
    cutout_region_densities(s, weights, densities);
    for (int i = 0; i < graph->count; i++) {
        const float all = densities[ALL][i] + 1e-3F, near = densities[NEAR + ALL][i] + 1e-3F;
        const float u = densities[U][i] / all, v = densities[V][i] / all;
        for (int c = 0; c < 3; c++) {
            graph->cues[REGION_LIKE_BACKGROUND + c][i] = log_odds(densities[BACKGROUND + c][i] / all, 0.005F);
            graph->cues[REGION_LIKE_NEAR_BACKGROUND + c][i] =
                log_odds(densities[NEAR + BACKGROUND + c][i] / near, 0.005F);
        }
        graph->cues[REGION_COMMONNESS][i] = logf(all + 0.1F);
        graph->cues[REGION_SCATTER][i] = logf(greater(densities[RADIUS2][i] / all - u * u - v * v, 0) + 0.02F);
        graph->cues[REGION_OFF_CENTRE][i] = sqrtf(u * u + v * v);
    }
}

static void own_looks(solver *s) {
    region_graph *graph = s->graph;
    float mean[CHANNELS] = {0}, saturation = 0;
    for (int i = 0; i < graph->count; i++) {
        const float *d = graph->descriptors[i];
        for (int c = 0; c < CHANNELS; c++)
            mean[c] += d[c] / (float)graph->count;
        graph->cues[REGION_SATURATION][i] = logf(0.1F + d[1] * d[1] + d[2] * d[2]);
        saturation += graph->cues[REGION_SATURATION][i] / (float)graph->count;
    }
    for (int i = 0; i < graph->count; i++) {
        const place *p = &graph->places[i];
        const float *d = graph->descriptors[i];
        graph->cues[REGION_RADIUS][i] = p->u * p->u + p->v * p->v;
        graph->cues[REGION_RIM][i] = logf(greater(1 - greater(fabsf(p->u), fabsf(p->v)), 0) + 0.03F);
        graph->cues[REGION_HEIGHT][i] = -p->v;
        graph->cues[REGION_SIDEWAYS][i] = p->u * p->u;
        graph->cues[REGION_ON_FRAME][i] = p->frame != 0;
        graph->cues[REGION_LIGHTNESS][i] = d[0] - mean[0];
        graph->cues[REGION_REDNESS][i] = tanhf(d[1] - mean[1]);
        graph->cues[REGION_YELLOWNESS][i] = tanhf(d[2] - mean[2]);
        graph->cues[REGION_SATURATION][i] -= saturation;
        graph->cues[REGION_DETAIL][i] = d[5] - mean[5];
        graph->cues[REGION_CHROMA_DETAIL][i] = d[4] - mean[4];
        graph->cues[REGION_LABELLED][i] = graph->regions[i].foreground - graph->regions[i].background;
    }
}

void cutout_hint_cues(solver *s) {
    label_distances(s);
    side_distances(s);
    barriers(s);
    random_walks(s);
    likenesses(s);
    own_looks(s);
}
