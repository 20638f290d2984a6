// Distances, floods and diffusion on the graph of regions, eight channels at a time.
//
// Regions are numbered in reading order, so a few sweeps over the borders, forth and back, do the work of Dijkstra's
// algorithm, and the Laplacian is a band matrix once the rare borders that skip a row are left out.
#include "segment/regions.h"

#include <string.h>

enum { SWEEPS = 6 };

static const border *border_in_sweep(const region_graph *graph, int sweep, int position) {
    return &graph->borders[sweep % 2 ? graph->border_count - 1 - position : position];
}

static void relax(float *restrict a, float *restrict b, const float *restrict step, const float *restrict gain,
                  float chance) {
    for (int c = 0; c < CHANNELS; c++) {
        const float cost = step[c] + gain[c] * chance, from_a = a[c] + cost, from_b = b[c] + cost;
        a[c] = lesser(a[c], from_b);
        b[c] = lesser(b[c], from_a);
    }
}

void cutout_graph_distances(const region_graph *graph, const float step[CHANNELS], const float gain[CHANNELS],
                            region_channels distances) {
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int e = 0; e < graph->border_count; e++) {
            const border *edge = border_in_sweep(graph, sweep, e);
            relax(distances[edge->a], distances[edge->b], step, gain, edge->chance);
        }
    }
}

static void flood(float *restrict a, float *restrict b, const float *restrict floor_a, const float *restrict floor_b) {
    for (int c = 0; c < CHANNELS; c++) {
        const float lowest = lesser(a[c], b[c]);
        a[c] = lesser(a[c], greater(lowest, floor_a[c]));
        b[c] = lesser(b[c], greater(lowest, floor_b[c]));
    }
}

void cutout_graph_flood(const region_graph *graph, region_channels floors, region_channels values) {
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int e = 0; e < graph->border_count; e++) {
            const border *edge = border_in_sweep(graph, sweep, e);
            flood(values[edge->a], values[edge->b], floors[edge->a], floors[edge->b]);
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
void cutout_factor_graph(region_graph *graph, const region_values anchors) {
    const size_t band = band_of(graph);
    float *matrix = graph->factor;
    memset(matrix, 0, sizeof(float) * band * graph->count);
    for (int i = 0; i < graph->count; i++)
        matrix[i * band] = anchors[i];
    for (const border *edge = graph->borders; edge < graph->borders + graph->border_count; edge++) {
        if (edge->b - edge->a >= (int)band)
            continue;
        matrix[edge->a * band] += edge->affinity;
        matrix[edge->b * band] += edge->affinity;
        matrix[edge->a * band + edge->b - edge->a] = -edge->affinity;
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

void cutout_solve_graph(const region_graph *graph, region_channels values) {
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
