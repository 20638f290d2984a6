// What the last round's scores say of each region: through its neighbours, its appearance and the subject's shape.
#include "segment/regions.h"

static void diffusion(solver *s, const region_values shares) {
    region_graph *graph = s->graph;
    region_channels values = {0};
    region_values anchors;
    for (int i = 0; i < graph->count; i++) {
        anchors[i] = graph->places[i].label ? 1 : 0.1F * (graph->regions[i].area + 1) / (CELL * CELL);
        values[i][0] = anchors[i] * shares[i];
    }
    cutout_factor_graph(graph, anchors);
    cutout_solve_graph(graph, values);
    for (int i = 0; i < graph->count; i++)
        graph->cues[REGION_DIFFUSED][i] = log_odds(lesser(values[i][0], 1), 0.01F);
}

static void likenesses(solver *s, const region_values shares) {
    enum { SUBJECT, REST, CORE, CLEAR, NEAR = FIRST_LOCAL_COLUMN };
    region_graph *graph = s->graph;
    float weights[MAX_REGIONS][DENSITY_COLUMNS] = {0};
    region_values densities[DENSITY_COLUMNS];
    for (int i = 0; i < graph->count; i++) {
        float *w = weights[i];
        w[SUBJECT] = w[NEAR + SUBJECT] = shares[i];
        w[REST] = w[NEAR + REST] = 1 - shares[i];
        w[CORE] = w[NEAR + CORE] = sigmoid(2 * graph->score[i] - 3);
        w[CLEAR] = w[NEAR + CLEAR] = sigmoid(-2 * graph->score[i] - 4);
    }
    cutout_region_densities(s, weights, densities);
    static const int cues[][2] = {{REGION_LIKE_SUBJECT, SUBJECT},
                                  {REGION_LIKE_NEAR_SUBJECT, NEAR + SUBJECT},
                                  {REGION_LIKE_CORE, CORE},
                                  {REGION_LIKE_NEAR_CORE, NEAR + CORE}};
    for (size_t c = 0; c < CUTOUT_COUNT(cues); c++) {
        const float *with = densities[cues[c][1]], *against = densities[cues[c][1] + 1];
        for (int i = 0; i < graph->count; i++)
            graph->cues[cues[c][0]][i] = log_odds((with[i] + 1e-3F) / (with[i] + against[i] + 2e-3F), 0.005F);
    }
}

static void core_distances(solver *s, float best) {
    region_graph *graph = s->graph;
    const float steps[CHANNELS] = {s->recipe->geodesic_step, s->recipe->geodesic_step}, gains[CHANNELS] = {1, 1};
    region_channels distances = {0};
    for (int i = 0; i < graph->count; i++) {
        distances[i][0] = 0.2F * greater(graph->score[i] + 4, 0);
        distances[i][1] = 0.2F * greater(lesser(best, 3) - graph->score[i], 0);
    }
    cutout_graph_distances(graph, steps, gains, distances);
    for (int i = 0; i < graph->count; i++) {
        graph->cues[REGION_CORE_GEODESIC][i] =
            (distances[i][0] - distances[i][1]) / (distances[i][0] + distances[i][1] + 0.05F);
        graph->cues[REGION_FROM_CORE][i] = logf(distances[i][1] + 0.05F);
    }
}

// How far the score must fall on the best way to the subject's heart, and rise on the best way out.
static void connections(solver *s, int heart) {
    region_graph *graph = s->graph;
    region_channels floors = {0}, levels = {0};
    for (int i = 0; i < graph->count; i++) {
        const place *p = &graph->places[i];
        floors[i][0] = -graph->score[i];
        floors[i][1] = graph->score[i];
        levels[i][0] = i == heart || p->label > 0 ? floors[i][0] : 8;
        levels[i][1] = p->label < 0 || p->frame ? floors[i][1] : 8;
    }
    cutout_graph_flood(graph, floors, levels);
    for (int i = 0; i < graph->count; i++) {
        graph->cues[REGION_CONNECTED][i] = logf(1 + greater(levels[i][0] - floors[i][0], 0));
        graph->cues[REGION_ENCLOSED][i] = logf(1 + greater(levels[i][1] - floors[i][1], 0));
    }
}

// How much of the subject lies in each of the four directions.
static void surroundings(region_graph *graph, const region_values shares) {
    float *cue = graph->cues[REGION_SURROUNDED];
    for (int i = 0; i < graph->count; i++)
        cue[i] = 0;
    for (int side = 0; side < SIDES; side++) {
        const bool upright = side == SIDE_TOP || side == SIDE_BOTTOM, backwards = side >= SIDE_RIGHT;
        const int lines = upright ? graph->columns : graph->rows, length = graph->count / lines;
        for (int line = 0; line < lines; line++) {
            float seen = 0;
            for (int step = 0; step < length; step++) {
                const int position = backwards ? length - 1 - step : step;
                const int i = upright ? position * graph->columns + line : line * graph->columns + position;
                cue[i] += seen / SIDES;
                seen = greater(seen, shares[i]);
            }
        }
    }
}

// Distance from the subject's middle in units of its spread. Returns the best region near that middle.
static int outline_ellipse(region_graph *graph, const region_values shares) {
    float total = 1e-3F, free = 1, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (int i = 0; i < graph->count; i++) {
        const float weight = graph->regions[i].area * shares[i] * shares[i], u = graph->places[i].u,
                    v = graph->places[i].v;
        free += graph->places[i].label < 0 ? 0 : graph->regions[i].area;
        total += weight;
        x += weight * u;
        y += weight * v;
        xx += weight * u * u;
        xy += weight * u * v;
        yy += weight * v * v;
    }
    x /= total;
    y /= total;
    xx = xx / total - x * x + 1e-3F;
    xy = xy / total - x * y;
    yy = yy / total - y * y + 1e-3F;
    int heart = 0;
    float best = -INFINITY;
    for (int i = 0; i < graph->count; i++) {
        const float u = graph->places[i].u - x, v = graph->places[i].v - y;
        const float radius = sqrtf(greater((yy * u * u - 2 * xy * u * v + xx * v * v) / (xx * yy - xy * xy), 0));
        graph->cues[REGION_OUTLYING][i] = lesser(radius, 6);
        graph->cues[REGION_SUBJECT_SIZE][i] = logf(total / free + 0.01F);
        if (graph->regions[i].area >= 2 * CELL && graph->score[i] - radius > best) {
            best = graph->score[i] - radius;
            heart = i;
        }
    }
    return heart;
}

void cutout_context_cues(solver *s) {
    region_graph *graph = s->graph;
    region_values shares;
    for (int i = 0; i < graph->count; i++) {
        shares[i] = sigmoid(graph->score[i]);
        graph->cues[REGION_PREVIOUS][i] = graph->score[i];
        graph->cues[REGION_SEARCH][i] = graph->search[i];
    }
    const int heart = outline_ellipse(graph, shares);
    diffusion(s, shares);
    likenesses(s, shares);
    core_distances(s, graph->score[heart]);
    connections(s, heart);
    surroundings(graph, shares);
}
