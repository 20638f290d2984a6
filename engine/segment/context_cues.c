// What the last round's scores say of each region, through its neighbours and through its appearance.
#include "segment/regions.h"

// How far each region belongs to the cores of the two sides: the parts that the last round was sure of.
typedef struct cores {
    region_values background, foreground;
} cores;

static void core_walk(cutout_context *context, region_graph *graph, const cores *core) {
    enum { TO_FOREGROUND, LENGTH };
    region_channels walks = {0};
    region_values anchors;
    for (int i = 0; i < graph->count; i++) {
        const signed char label = graph->places[i].label;
        walks[i][TO_FOREGROUND] = label > 0 ? 3 : core->foreground[i] + 5e-4F;
        walks[i][LENGTH] = size_of(graph, i);
        anchors[i] = walks[i][TO_FOREGROUND] + (label < 0 ? 3 : core->background[i] + 5e-4F);
    }
    cutout_diffuse(context, graph, graph->affinities, anchors, walks);
    for (int i = 0; i < graph->count; i++) {
        graph->cues[REGION_CORE_WALK][i] = log_odds(lesser(walks[i][TO_FOREGROUND], 1), 0.01F);
        graph->cues[REGION_CORE_WALK_LENGTH][i] = rough_log(walks[i][LENGTH] + 0.3F);
    }
}

// A path may start anywhere, at a price that grows with the doubt there.
static void core_distances(region_graph *graph) {
    enum { BACKGROUND, FOREGROUND };
    float best = -INFINITY;
    for (int i = 0; i < graph->count; i++)
        best = greater(best, lesser(graph->score[i] - 0.5F, 3));
    region_channels distances = {0};
    for (int i = 0; i < graph->count; i++) {
        distances[i][BACKGROUND] = 0.2F * greater(graph->score[i] + 4, 0);
        distances[i][FOREGROUND] = 0.2F * greater(best - graph->score[i], 0);
    }
    cutout_graph_distances(graph, distances);
    for (int i = 0; i < graph->count; i++) {
        graph->cues[REGION_CORE_GEODESIC][i] = relative(distances[i][BACKGROUND], distances[i][FOREGROUND], 0.05F);
        graph->cues[REGION_FROM_CORE][i] = rough_log(distances[i][FOREGROUND] + 0.05F);
    }
}

static float likeness_odds(float with, float against) {
    return log_odds((with + 1e-3F) / (with + against + 2e-3F), 0.005F);
}

static void likenesses(solver *s, const region_values shares, const cores *core) {
    enum { SUBJECT = FIRST_LOCAL_COLUMN, REST, CORE, CLEAR };
    region_graph *graph = s->graph;
    float weights[MAX_REGIONS][DENSITY_COLUMNS] = {0};
    region_values densities[DENSITY_RESULTS];
    for (int i = 0; i < graph->count; i++) {
        weights[i][SUBJECT] = shares[i];
        weights[i][REST] = 1 - shares[i];
        weights[i][CORE] = core->foreground[i];
        weights[i][CLEAR] = sigmoid(-2 * graph->score[i] - 4);
    }
    cutout_region_densities(s, weights, true, densities);
    for (int i = 0; i < graph->count; i++) {
        graph->cues[REGION_LIKE_NEAR_SUBJECT][i] = likeness_odds(densities[SUBJECT][i], densities[REST][i]);
        graph->cues[REGION_LIKE_NEAR_CORE][i] = likeness_odds(densities[CORE][i], densities[CLEAR][i]);
    }
}

static void moments(const region_graph *graph, const region_values shares, bool foreground, float mean[CHANNELS],
                    float variance[CHANNELS]) {
    float total = 1e-3F, sums[CHANNELS] = {0}, squares[CHANNELS] = {0};
    for (int i = 0; i < graph->count; i++) {
        const float weight = foreground ? shares[i] : 1 - shares[i], *look = graph->descriptors[i];
        total += weight;
        for (int c = 0; c < CHANNELS; c++) {
            sums[c] += weight * look[c];
            squares[c] += weight * look[c] * look[c];
        }
    }
    for (int c = 0; c < CHANNELS; c++) {
        mean[c] = sums[c] / total;
        variance[c] = squares[c] / total - mean[c] * mean[c] + 0.003F;
    }
}

// Unlike the densities, this extends to appearances that neither side has claimed yet.
static void discriminant(region_graph *graph, const region_values shares) {
    float means[2][CHANNELS], variances[2][CHANNELS], direction[CHANNELS], offset = 0;
    for (int side = 0; side < 2; side++)
        moments(graph, shares, side, means[side], variances[side]);
    for (int c = 0; c < CHANNELS; c++) {
        direction[c] = (means[1][c] - means[0][c]) / (variances[0][c] + variances[1][c]) / 2;
        offset += direction[c] * (means[0][c] + means[1][c]) / 2;
    }
    for (int i = 0; i < graph->count; i++)
        graph->cues[REGION_DISCRIMINANT][i] =
            squashed(weighted_sum(direction, graph->descriptors[i], CHANNELS) - offset);
}

typedef struct last_round {
    solver *s;
    region_values shares;
    cores core;
} last_round;

// The groups are independent. The first uses the device.
enum { LIKENESSES, WALK, DISTANCES, SHAPE, DISCRIMINANT, GROUPS };

static void find_group(cutout_context *context, void *user, int group) {
    const last_round *last = user;
    region_graph *graph = last->s->graph;
    if (group == LIKENESSES)
        likenesses(last->s, last->shares, &last->core);
    else if (group == WALK)
        core_walk(context, graph, &last->core);
    else if (group == DISTANCES)
        core_distances(graph);
    else if (group == SHAPE)
        cutout_shape_cues(graph, last->shares);
    else
        discriminant(graph, last->shares);
}

void cutout_context_cues(solver *s) {
    region_graph *graph = s->graph;
    last_round last = {.s = s};
    for (int i = 0; i < graph->count; i++) {
        last.shares[i] = sigmoid(graph->score[i]);
        last.core.background[i] = sigmoid(-2 * graph->score[i] - 7);
        last.core.foreground[i] = sigmoid(2 * graph->score[i] - 3);
        graph->cues[REGION_PREVIOUS][i] = graph->score[i];
        graph->cues[REGION_SEARCH][i] = graph->search[i];
    }
    cutout_run_tasks(s->context, GROUPS, find_group, &last);
}
