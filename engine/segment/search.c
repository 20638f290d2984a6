// The search over hypotheses about the subject.
//
// Fitting and cutting in turn ends in the nearest local minimum, so several short loops run from different starts and
// with different settings. Their results are blended by a softmax over a linear score of how plausible each one is.
#include "segment/mincut.h"
#include "segment/regions.h"

#include <stdlib.h>
#include <string.h>

enum { REFITS = 2, PER_KERNEL = HYPOTHESES / 2, UNIT = 256 };

// What each loop makes of the scores, and of its own last result's appearance. The first half compare appearance over
// the whole draft, the rest nearby.
static const struct {
    float score, bias, smoothness, density;
} settings[HYPOTHESES] = {
    {1, 0, 1, 1},          {1, 1.5F, 2, 0.5F}, {1, -1.5F, 0.5F, 1}, {0.3F, 0.3F, 1, 1.5F}, {0.3F, -0.3F, 0.5F, 1.5F},
    {1, 1, 4, 0},          {1, 2.5F, 1, 1},    {1, 0, 2, 0.5F},     {1, 1, 1, 1},          {1, -1, 1, 1},
    {0.3F, 0.6F, 2, 1.5F}, {0.3F, 0, 0.5F, 1}, {1, -0.5F, 3, 0},    {1, 2, 4, 0.5F},
};

typedef struct search {
    const region_graph *graph;
    unsigned char sides[HYPOTHESES][MAX_REGIONS];
    region_values appearance[HYPOTHESES]; // the log-odds of foreground by likeness to the hypothesis
    float features[HYPOTHESES][SEARCH_FEATURES];
    region_values densities[DENSITY_RESULTS];
    float weights[MAX_REGIONS][DENSITY_COLUMNS];
} search;

// Regions whose own evidence outweighs all their borders are decided before the cut.
static void cut_hypothesis(cutout_context *context, void *user, int h) {
    search *state = user;
    const region_graph *graph = state->graph;
    const float smoothness = UNIT * settings[h].smoothness * 2;

    unsigned char *sides = state->sides[h], found[MAX_REGIONS];
    int nodes[MAX_REGIONS], terminals[MAX_REGIONS];
    cut_edge edges[MAX_BORDERS];
    cut_problem problem = {.terminals = terminals, .edges = edges};
    for (int i = 0; i < graph->count; i++) {
        const float evidence =
            settings[h].score * graph->score[i] + settings[h].bias + settings[h].density * state->appearance[h][i];
        const bool decided = graph->places[i].label || fabsf(evidence) > 3 + 1.5F * smoothness / UNIT;
        sides[i] = graph->places[i].label ? graph->places[i].label > 0 : evidence > 0;
        nodes[i] = decided ? -1 : problem.node_count++;
        if (!decided)
            terminals[nodes[i]] = (int)(UNIT * evidence * graph->regions[i].area / (CELL * CELL));
    }
    for (const border *edge = graph->borders; edge < graph->borders + graph->border_count; edge++) {
        const int a = nodes[edge->a], b = nodes[edge->b],
                  capacity = (int)(smoothness * graph->affinities[edge - graph->borders]);
        if (a >= 0 && b >= 0)
            edges[problem.edge_count++] = (cut_edge){a, b, capacity};
        else if (a >= 0 || b >= 0)
            terminals[a >= 0 ? a : b] += sides[a >= 0 ? edge->b : edge->a] ? capacity : -capacity;
    }
    cutout_minimum_cut(context, &problem, found);
    for (int i = 0; i < graph->count; i++)
        sides[i] = nodes[i] < 0 ? sides[i] : found[nodes[i]];
}

// The last column of each kernel holds the density of everything.
static void refit(solver *s, search *state) {
    const region_graph *graph = s->graph;
    for (int i = 0; i < graph->count; i++)
        for (int column = 0; column < DENSITY_COLUMNS; column++)
            state->weights[i][column] =
                column % FIRST_LOCAL_COLUMN == PER_KERNEL || state->sides[column - column / FIRST_LOCAL_COLUMN][i];
    cutout_region_densities(s, state->weights, false, state->densities);
    for (int h = 0; h < HYPOTHESES; h++) {
        const int first = h / PER_KERNEL * FIRST_LOCAL_COLUMN;
        const float *inside = state->densities[first + h % PER_KERNEL], *all = state->densities[first + PER_KERNEL];
        for (int i = 0; i < graph->count; i++)
            state->appearance[h][i] = log_odds((inside[i] + 1e-3F) / (all[i] + 2e-3F), 0.01F);
    }
}

static void measure_areas(const region_graph *graph, const unsigned char *sides, const region_values appearance,
                          float *out) {
    float free = 1, area = 1, score = 0, fit = 0, rim = 0, frame = 0, reach[SIDES] = {-1, -1, -1, -1};
    for (int i = 0; i < graph->count; i++) {
        const place *p = &graph->places[i];
        const float size = p->label < 0 ? 0 : graph->regions[i].area, sign = sides[i] ? 1 : -1;
        free += size;
        score += size * sign * graph->score[i];
        fit += size * lesser(sign * appearance[i], 1.5F);
        if (!sides[i] || size < CELL)
            continue;
        const float beyond[SIDES] = {-p->u, -p->v, p->u, p->v};
        for (int side = 0; side < SIDES; side++)
            reach[side] = greater(reach[side], beyond[side]);
        area += size;
        frame += p->frame & ~(1 << SIDE_BOTTOM) ? size : 0;
        rim += !p->frame && greater(fabsf(p->u), fabsf(p->v)) > 0.93F ? size : 0;
    }
    out[SEARCH_SCORE] = score / free;
    out[SEARCH_SEPARABILITY] = fit / free;
    out[SEARCH_AREA] = area / free;
    out[SEARCH_LOG_AREA] = logf(area / free + 0.01F);
    out[SEARCH_ON_RIM] = sqrtf(rim / free);
    out[SEARCH_ON_FRAME] = sqrtf(frame / free);
    out[SEARCH_FULLNESS] =
        lesser(4 * area / free / (greater(reach[0] + reach[2], 0.1F) * greater(reach[1] + reach[3], 0.1F)), 1);
    out[SEARCH_WIDEST_GAP] = out[SEARCH_MEAN_GAP] = 0;
    for (int side = 0; side < SIDES; side++) {
        const float gap = lesser(greater(0.8F - reach[side], 0), 1);
        out[SEARCH_WIDEST_GAP] = greater(out[SEARCH_WIDEST_GAP], gap);
        out[SEARCH_MEAN_GAP] += gap / SIDES;
    }
}

static void measure_outline(const region_graph *graph, const unsigned char *sides, float *out) {
    float length = 1, outline = -3, cost = 1;
    for (const border *edge = graph->borders; edge < graph->borders + graph->border_count; edge++) {
        if (sides[edge->a] == sides[edge->b])
            continue;
        length += edge->length;
        outline += edge->length * edge->outline;
        cost += CELL * graph->affinities[edge - graph->borders];
    }
    out[SEARCH_OUTLINE] = outline / length;
    out[SEARCH_CUT_COST] = logf(cost / length);
    out[SEARCH_RAGGEDNESS] = logf(length + 10) - out[SEARCH_LOG_AREA] / 2;
}

static void blend(const region_graph *graph, const search *state, const float shares[HYPOTHESES], region_values mean) {
    memset(mean, 0, sizeof(float) * graph->count);
    for (int h = 0; h < HYPOTHESES; h++)
        for (int i = 0; i < graph->count; i++)
            mean[i] += shares[h] * (float)state->sides[h][i];
}

static float overlap(const region_graph *graph, const unsigned char *sides, const region_values mean) {
    float both = 0, either = 1;
    for (int i = 0; i < graph->count; i++) {
        both += sides[i] ? graph->regions[i].area * mean[i] : 0;
        either += graph->regions[i].area * (sides[i] ? 1 : mean[i]);
    }
    return both / either;
}

// `graph->search` holds the plain mean of the hypotheses meanwhile.
static void measure_hypothesis(cutout_context *context, void *user, int h) {
    (void)context;
    search *state = user;
    float *features = state->features[h];
    measure_areas(state->graph, state->sides[h], state->appearance[h], features);
    measure_outline(state->graph, state->sides[h], features);
    features[SEARCH_AGREEMENT] = overlap(state->graph, state->sides[h], state->graph->search);
}

static void weigh(solver *s, search *state) {
    region_graph *graph = s->graph;
    float shares[HYPOTHESES], best = -INFINITY, total = 0;
    for (int h = 0; h < HYPOTHESES; h++)
        shares[h] = 1.0F / HYPOTHESES;
    blend(graph, state, shares, graph->search);
    cutout_run_tasks(s->context, HYPOTHESES, measure_hypothesis, state);
    graph->agreement = 0;
    for (int h = 0; h < HYPOTHESES; h++) {
        const float *features = state->features[h];
        graph->agreement += features[SEARCH_AGREEMENT] / HYPOTHESES;
        shares[h] = weighted_sum(s->model->search, features, SEARCH_FEATURES);
        best = greater(best, shares[h]);
    }
    for (int h = 0; h < HYPOTHESES; h++)
        total += shares[h] = expf(shares[h] - best);
    for (int h = 0; h < HYPOTHESES; h++)
        shares[h] /= total;
    blend(graph, state, shares, graph->search);
    for (int i = 0; i < graph->count; i++)
        graph->search[i] = log_odds(lesser(graph->search[i], 1), 0.03F);
}

void cutout_search(solver *s, float *features, unsigned char *sides) {
    search *state = cutout_allocate(s->context, 1, sizeof *state);
    if (!state)
        return;
    state->graph = s->graph;
    for (int step = 0; step < REFITS; step++) {
        cutout_run_tasks(s->context, HYPOTHESES, cut_hypothesis, state);
        refit(s, state);
    }
    weigh(s, state);
    if (features)
        memcpy(features, state->features, sizeof state->features);
    if (sides)
        memcpy(sides, state->sides, sizeof state->sides);
    free(state);
}
