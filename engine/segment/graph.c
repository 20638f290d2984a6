// Distances and diffusion on the graph of regions, eight channels at a time.
//
// Regions are numbered in reading order, so a few sweeps over the borders, forth and back, do the work of Dijkstra's
// algorithm, and the Laplacian is a band matrix once the rare borders that skip a row are left out.
#include "segment/regions.h"

#include <string.h>

enum { SWEEPS = 4 };

static void relax(float *restrict a, float *restrict b, float chance) {
    static const float step[CHANNELS] = {0.02F, 0.02F, 0.02F, 0.02F, 1, 1, 1, 1}, gain[CHANNELS] = {1, 1, 1, 1};
    for (int c = 0; c < CHANNELS; c++) {
        const float cost = step[c] + gain[c] * chance, from_a = a[c] + cost, from_b = b[c] + cost;
        a[c] = lesser(a[c], from_b);
        b[c] = lesser(b[c], from_a);
    }
}

void cutout_graph_distances(const region_graph *graph, region_channels distances) {
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int e = 0; e < graph->border_count; e++) {
            const border *edge = &graph->borders[sweep % 2 ? graph->border_count - 1 - e : e];
            relax(distances[edge->a], distances[edge->b], edge->chance);
        }
    }
}

// Row i of the factor holds the entries (i, i) to (i, i + band - 1).
static int band_of(const region_graph *graph) {
    return graph->columns + 3;
}

static void subtract_scaled(float *restrict to, const float *restrict from, float scale, int count) {
    for (int i = 0; i < count; i++)
        to[i] -= scale * from[i];
}

static int row_length(const region_graph *graph, int row) {
    return band_of(graph) < graph->count - row ? band_of(graph) : graph->count - row;
}

// Gaussian elimination needs no pivoting here, as the matrix is diagonally dominant. Negligible entries are dropped
// before they turn into denormals, which are slow.
static void factorise(region_graph *graph, const float *affinities, const region_values anchors) {
    const size_t band = band_of(graph);
    float *matrix = graph->factor;
    memset(matrix, 0, sizeof(float) * band * graph->count);
    for (int i = 0; i < graph->count; i++)
        matrix[i * band] = anchors[i];
    for (const border *edge = graph->borders; edge < graph->borders + graph->border_count; edge++) {
        if (edge->b - edge->a >= (int)band)
            continue;
        const float affinity = affinities[edge - graph->borders];
        matrix[edge->a * band] += affinity;
        matrix[edge->b * band] += affinity;
        matrix[edge->a * band + edge->b - edge->a] = -affinity;
    }
    for (int i = 0; i < graph->count; i++) {
        float *row = matrix + i * band;
        const int length = row_length(graph, i);
        row[0] = 1 / row[0];
        for (int j = 1; j < length; j++)
            row[j] = row[j] < -1e-7F ? row[j] : 0;
        for (int j = 1; j < length; j++)
            if (row[j] < 0)
                subtract_scaled(row + j * band, row + j, row[j] * row[0], length - j);
    }
}

static void substitute(const region_graph *graph, region_channels values) {
    const size_t band = band_of(graph);
    for (int i = 0; i < graph->count; i++) {
        const float *row = graph->factor + i * band;
        float own[CHANNELS];
        for (int c = 0; c < CHANNELS; c++)
            own[c] = values[i][c] * row[0] + 1e-20F;
        for (int j = 1; j < row_length(graph, i); j++)
            subtract_scaled(values[i + j], own, row[j], CHANNELS);
    }
    for (int i = graph->count - 1; i >= 0; i--) {
        const float *row = graph->factor + i * band;
        float own[CHANNELS];
        memcpy(own, values[i], sizeof own);
        for (int j = row_length(graph, i) - 1; j > 0; j--)
            subtract_scaled(own, values[i + j], row[j], CHANNELS);
        for (int c = 0; c < CHANNELS; c++)
            values[i][c] = own[c] * row[0];
    }
}

void cutout_diffuse(region_graph *graph, const float *affinities, const region_values anchors, region_channels values) {
    factorise(graph, affinities, anchors);
    substitute(graph, values);
}
