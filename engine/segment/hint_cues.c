// What the hints and the photo say of each region before anything has been scored.
// Without foreground labels, the middle of the undecided area stands in for them.
#include "segment/regions.h"

static float squared_radius(const place *p) {
    return p->u * p->u + p->v * p->v;
}

static float centrality(const place *p) {
    return p->label < 0 ? 0 : expf(-3 * squared_radius(p));
}

static void label_distances(solver *s) {
    enum { BACKGROUND, FOREGROUND, PLAIN = FIRST_PLAIN_CHANNEL };
    region_graph *graph = s->graph;
    region_channels distances = {0};
    // The starting values are also the farthest that a distance can be.
    for (int i = 0; i < graph->count; i++) {
        const place *p = &graph->places[i];
        distances[i][BACKGROUND] = p->label < 0 ? 0 : is_outside(p) ? 1 : 5;
        distances[i][FOREGROUND] = p->label > 0 ? 0 : 100;
        distances[i][PLAIN + BACKGROUND] = p->label < 0 ? 0 : 15;
        distances[i][PLAIN + FOREGROUND] = p->label > 0 ? 0 : 40;
    }
    cutout_graph_distances(graph, distances);
    for (int i = 0; i < graph->count; i++) {
        const float *d = distances[i];
        graph->cues[REGION_FROM_BACKGROUND][i] = rough_log(d[BACKGROUND] + 0.05F);
        graph->cues[REGION_GEODESIC][i] = relative(d[BACKGROUND], d[FOREGROUND], 0.05F);
        graph->cues[REGION_PLAIN_FROM_BACKGROUND][i] = rough_log(d[PLAIN + BACKGROUND] + 0.5F);
        graph->cues[REGION_PLAIN_FROM_FOREGROUND][i] = rough_log(d[PLAIN + FOREGROUND] + 0.5F);
        graph->cues[REGION_PLAIN_DISTANCE][i] = relative(d[PLAIN + BACKGROUND], d[PLAIN + FOREGROUND], 1);
    }
}

// Labels stop a walk almost surely; the frame and the middle now and then.
static void random_walk(cutout_context *context, const solver *s) {
    enum { TO_FOREGROUND, LENGTH };
    region_graph *graph = s->graph;
    region_channels walks = {0};
    region_values anchors;
    for (int i = 0; i < graph->count; i++) {
        const place *p = &graph->places[i];
        const float frame = (is_outside(p) ? 0.1F : p->frame ? 0.02F : 0) * (has_foreground(s) ? 0.2F : 1);
        const float middle = has_foreground(s) ? 0 : 0.006F * centrality(p);
        walks[i][TO_FOREGROUND] = p->label > 0 ? 3 : middle + 1e-4F;
        walks[i][LENGTH] = size_of(graph, i);
        anchors[i] = walks[i][TO_FOREGROUND] + (p->label < 0 ? 3 : frame + 1e-4F);
    }
    cutout_diffuse(context, graph, graph->affinities, anchors, walks);
    for (int i = 0; i < graph->count; i++) {
        graph->cues[REGION_WALK][i] = log_odds(lesser(walks[i][TO_FOREGROUND], 1), 0.01F);
        graph->cues[REGION_WALK_LENGTH][i] = rough_log(walks[i][LENGTH] + 1);
    }
}

static void soft_walk(cutout_context *context, region_graph *graph) {
    float affinities[MAX_BORDERS], typical = 5;
    for (int e = 0; e < graph->border_count; e++)
        typical += graph->borders[e].contrast / (float)graph->border_count;
    for (int e = 0; e < graph->border_count; e++)
        affinities[e] = graph->borders[e].length / CELL / (1 + powf(2 * graph->borders[e].contrast / typical, 5));
    region_channels trapped = {0};
    region_values anchors;
    for (int i = 0; i < graph->count; i++) {
        trapped[i][0] = 0.003F;
        anchors[i] = trapped[i][0] + (float)(graph->places[i].label < 0 || graph->places[i].frame);
    }
    cutout_diffuse(context, graph, affinities, anchors, trapped);
    for (int i = 0; i < graph->count; i++)
        graph->cues[REGION_SOFT_WALK][i] = log_odds(lesser(trapped[i][0], 1), 0.02F);
}

static void surfaces(cutout_context *context, region_graph *graph) {
    enum { U, V, RADIUS2, OUTSIDE };
    region_channels means = {0};
    region_values anchors;
    for (int i = 0; i < graph->count; i++) {
        const place *p = &graph->places[i];
        anchors[i] = 0.03F * size_of(graph, i);
        means[i][U] = anchors[i] * p->u;
        means[i][V] = anchors[i] * p->v;
        means[i][RADIUS2] = anchors[i] * squared_radius(p);
        means[i][OUTSIDE] = is_outside(p) ? anchors[i] : 0;
    }
    cutout_diffuse(context, graph, graph->affinities, anchors, means);
    for (int i = 0; i < graph->count; i++) {
        const float *mean = means[i], variance = mean[RADIUS2] - mean[U] * mean[U] - mean[V] * mean[V];
        graph->cues[REGION_SURFACE_RADIUS][i] = mean[RADIUS2];
        graph->cues[REGION_SURFACE_EXTENT][i] = rough_log(greater(variance, 0) + 0.01F);
        graph->cues[REGION_SURFACE_OUTSIDE][i] = rough_log(mean[OUTSIDE] + 0.003F);
    }
}

static void likenesses(solver *s) {
    enum { ALL, BACKGROUND, FOREGROUND, FRAME, U, U2, NEAR = FIRST_LOCAL_COLUMN };
    region_graph *graph = s->graph;
    float weights[MAX_REGIONS][DENSITY_COLUMNS] = {0};
    region_values densities[DENSITY_RESULTS];
    for (int i = 0; i < graph->count; i++) {
        const place *p = &graph->places[i];
        float *w = weights[i];
        w[ALL] = w[NEAR + ALL] = 1;
        w[BACKGROUND] = w[NEAR + BACKGROUND] = is_known_background(s, p);
        w[FOREGROUND] = has_foreground(s) ? (float)(p->label > 0) : centrality(p);
        w[FRAME] = w[NEAR + FRAME] = (float)(p->label <= 0 && (p->frame || greater(fabsf(p->u), fabsf(p->v)) > 0.9F));
        w[U] = p->u;
        w[U2] = p->u * p->u;
    }
    cutout_region_densities(s, weights, false, densities);
    for (int i = 0; i < graph->count; i++) {
        const float all = densities[ALL][i] + 1e-3F, near = densities[NEAR + ALL][i] + 1e-3F, u = densities[U][i] / all;
        graph->cues[REGION_LIKE_BACKGROUND][i] = log_odds(densities[BACKGROUND][i] / all, 0.005F);
        graph->cues[REGION_LIKE_FOREGROUND][i] = log_odds(densities[FOREGROUND][i] / all, 0.005F);
        graph->cues[REGION_LIKE_FRAME][i] = log_odds(densities[FRAME][i] / all, 0.005F);
        graph->cues[REGION_LIKE_NEAR_BACKGROUND][i] = log_odds(densities[NEAR + BACKGROUND][i] / near, 0.005F);
        graph->cues[REGION_LIKE_NEAR_FRAME][i] = log_odds(densities[NEAR + FRAME][i] / near, 0.005F);
        graph->cues[REGION_NEAREST_OUTSIDE][i] = rough_log(1 / (densities[LIKEST_OUTSIDE][i] + 1e-6F) - 0.98F);
        graph->cues[REGION_COMMONNESS][i] = rough_log(all + 0.1F);
        graph->cues[REGION_SCATTER][i] = rough_log(greater(densities[U2][i] / all - u * u, 0) + 0.01F);
    }
}

static void row_ends(region_graph *graph) {
    enum { END = 3 }; // regions at each end
    for (int i = 0; i < graph->count; i++) {
        const int own = i / graph->columns;
        float nearest = 10;
        for (int row = own ? own - 1 : 0; row <= own + 1 && row < graph->rows; row++) {
            for (int k = 0; k < 2 * END; k++) {
                const int other = row * graph->columns + (k < END ? k : graph->columns + k - 2 * END);
                nearest =
                    lesser(nearest, squared_distance(graph->descriptors[i], graph->descriptors[other], 0, CHANNELS));
            }
        }
        graph->cues[REGION_NEAREST_IN_ROW][i] = rough_log(nearest + 0.1F);
    }
}

static void own_looks(region_graph *graph) {
    float mean[CHANNELS] = {0};
    for (int i = 0; i < graph->count; i++)
        for (int c = 0; c < CHANNELS; c++)
            mean[c] += graph->descriptors[i][c] / (float)graph->count;
    for (int i = 0; i < graph->count; i++) {
        const float *look = graph->descriptors[i];
        const float foliage = 2 * greater(lesser(0.3F * look[LOOK_YELLOW] - look[LOOK_RED], look[LOOK_YELLOW]), 0);
        graph->cues[REGION_LABELLED][i] = graph->regions[i].foreground - graph->regions[i].background;
        graph->cues[REGION_RADIUS][i] = squared_radius(&graph->places[i]);
        graph->cues[REGION_HEIGHT][i] = -graph->places[i].v;
        graph->cues[REGION_LIGHTNESS][i] = look[LOOK_LIGHTNESS] - mean[LOOK_LIGHTNESS];
        graph->cues[REGION_GREENNESS][i] = squashed(foliage);
        graph->cues[REGION_CHROMA_DETAIL][i] = look[LOOK_CHROMA_SPREAD] - mean[LOOK_CHROMA_SPREAD];
        graph->cues[REGION_LEVEL_TEXTURE][i] = look[LOOK_UPRIGHT];
    }
}

// By any region round, since these cues are found once for all of them.
static bool is_used(const solver *s, int cue) {
    for (int round = 0; round < region_rounds(s->kind); round++)
        if (cutout_round_uses(s->kind, round, cue))
            return true;
    return false;
}

// The groups are independent. The first uses the device.
enum { LIKENESSES, WALK, SOFT_WALK, SURFACES, DISTANCES, ROW_ENDS, OWN_LOOKS, GROUPS };

static void find_group(cutout_context *context, void *user, int group) {
    solver *s = user;
    if (group == LIKENESSES)
        likenesses(s);
    else if (group == WALK && is_used(s, REGION_WALK))
        random_walk(context, s);
    else if (group == SOFT_WALK && is_used(s, REGION_SOFT_WALK))
        soft_walk(context, s->graph);
    else if (group == SURFACES && is_used(s, REGION_SURFACE_EXTENT))
        surfaces(context, s->graph);
    else if (group == DISTANCES)
        label_distances(s);
    else if (group == ROW_ENDS && is_used(s, REGION_NEAREST_IN_ROW))
        row_ends(s->graph);
    else if (group == OWN_LOOKS)
        own_looks(s->graph);
}

void cutout_hint_cues(solver *s) {
    cutout_run_tasks(s->context, GROUPS, find_group, s);
}
