// How likely each border between regions is to be the subject's outline: a logistic regression on how the two sides
// differ, as they are and after diffusion, which smooths texture away and closes gaps in long contours.
#include "segment/regions.h"

#include <stdlib.h>
#include <string.h>

static float distance_in(const float *a, const float *b, int first, int count) {
    float sum = 0;
    for (int c = first; c < first + count; c++)
        sum += (a[c] - b[c]) * (a[c] - b[c]);
    return sum;
}

// The descriptors' first six channels and the place, each averaged over the regions that it holds together with.
static void diffuse(region_graph *graph, region_channels smooth) {
    float typical = 1e-4F;
    for (border *edge = graph->borders; edge < graph->borders + graph->border_count; edge++) {
        edge->affinity = distance_in(graph->descriptors[edge->a], graph->descriptors[edge->b], 0, CHANNELS);
        typical += sqrtf(edge->affinity) / (float)graph->border_count;
    }
    for (border *edge = graph->borders; edge < graph->borders + graph->border_count; edge++) {
        const float unlike = 1 + edge->affinity / (typical * typical);
        edge->affinity = edge->length / CELL / (unlike * unlike * unlike);
    }
    region_values anchors;
    for (int i = 0; i < graph->count; i++) {
        anchors[i] = 0.02F * (graph->regions[i].area + 1) / (CELL * CELL);
        for (int c = 0; c < 6; c++)
            smooth[i][c] = anchors[i] * graph->descriptors[i][c];
        smooth[i][6] = anchors[i] * graph->regions[i].x / CELL;
        smooth[i][7] = anchors[i] * graph->regions[i].y / CELL;
    }
    cutout_factor_graph(graph, anchors);
    cutout_solve_graph(graph, smooth);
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

static void measure_border(const region_graph *graph, const border *edge, region_channels smooth,
                           const region_values clutter, float *out) {
    const float *a = graph->descriptors[edge->a], *b = graph->descriptors[edge->b];
    const region *one = &graph->regions[edge->a], *other = &graph->regions[edge->b];
    out[BOUNDARY_LIGHTNESS] = logf(0.01F + distance_in(a, b, 0, 1));
    out[BOUNDARY_CHROMA] = logf(0.01F + distance_in(a, b, 1, 2));
    out[BOUNDARY_TEXTURE] = logf(0.03F + distance_in(a, b, 3, 5));
    out[BOUNDARY_CONTRAST] = logf(3 + edge->contrast);
    out[BOUNDARY_CLUTTER] = logf(3 + lesser(clutter[edge->a], clutter[edge->b]));
    out[BOUNDARY_BUSIER_SIDE] = logf(3 + greater(clutter[edge->a], clutter[edge->b]));
    out[BOUNDARY_LENGTH] = logf(edge->length);
    out[BOUNDARY_SMALLER_AREA] = logf(4 + lesser(one->area, other->area));
    out[BOUNDARY_WIDE_LIGHTNESS] = logf(0.003F + distance_in(smooth[edge->a], smooth[edge->b], 0, 1));
    out[BOUNDARY_WIDE_CHROMA] = logf(0.003F + distance_in(smooth[edge->a], smooth[edge->b], 1, 2));
    out[BOUNDARY_WIDE_TEXTURE] = logf(0.003F + distance_in(smooth[edge->a], smooth[edge->b], 3, 3));
    out[BOUNDARY_SEPARATION] = logf(0.1F + distance_in(smooth[edge->a], smooth[edge->b], 6, 2));
}

void cutout_judge_borders(solver *s, float *features) {
    region_graph *graph = s->graph;
    region_channels smooth;
    region_values clutter;
    diffuse(graph, smooth);
    surroundings(graph, clutter);

    // Only differences within a photo count: the mean border has the log-odds `typical`.
    const float typical = -3;
    float mean = 0;
    for (int e = 0; e < graph->border_count; e++) {
        float own[BOUNDARY_FEATURES], *row = features ? features + (size_t)e * BOUNDARY_FEATURES : own;
        measure_border(graph, &graph->borders[e], smooth, clutter, row);
        graph->borders[e].outline = weighted_sum(s->model->boundary, row, BOUNDARY_FEATURES);
        mean += graph->borders[e].outline / (float)graph->border_count;
    }
    for (border *edge = graph->borders; edge < graph->borders + graph->border_count; edge++) {
        edge->outline += typical - mean;
        edge->chance = sigmoid(edge->outline);
        edge->affinity =
            edge->length / CELL /
            (1 + s->recipe->affinity_power * expf(edge->outline - typical) * expf(edge->outline - typical) / 4);
    }
}
