// Distances and diffusion on the graph of regions, eight channels at a time.
//
// Regions are numbered in reading order, so a few sweeps over the borders, forth and back, do the work of Dijkstra's
// algorithm, and the Laplacian is a band matrix once the rare borders that skip a row are left out.
#include "segment/regions.h"

#include <stdlib.h>

enum { SWEEPS = 4, BAND_MARGIN = 3 }; // the band is this much wider than a row of regions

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

// Row i of a band matrix holds the entries (i, i) to (i, i + band - 1), then zeros up to `stride`.
typedef struct band_matrix {
    int band, stride;
    float *entries;
} band_matrix;

static float *row_of(band_matrix matrix, int row) {
    return matrix.entries + (ptrdiff_t)row * matrix.stride;
}

static void fill_laplacian(band_matrix matrix, const region_graph *graph, const float *affinities,
                           const region_values anchors) {
    for (int i = 0; i < graph->count; i++)
        row_of(matrix, i)[0] = anchors[i];
    for (int e = 0; e < graph->border_count; e++) {
        const int a = graph->borders[e].a, b = graph->borders[e].b;
        if (b - a >= matrix.band)
            continue;
        row_of(matrix, a)[0] += affinities[e];
        row_of(matrix, b)[0] += affinities[e];
        row_of(matrix, a)[b - a] = -affinities[e];
    }
}

typedef float lanes __attribute__((vector_size(sizeof(float) * CHANNELS), aligned(sizeof(float)), may_alias));

// Subtracts scales[j] x the CHANNELS values at to + j x step, for j from `count` down to 1. The nearest come last, as
// they are the last to be ready.
static inline void subtract_rows(float *to, ptrdiff_t step, const float *scales, int count) {
    lanes rest = *(lanes *)to;
#pragma GCC unroll 4
    for (int j = count; j > 0; j--)
        rest -= scales[j] * *(const lanes *)(to + j * step);
    *(lanes *)to = rest;
}

static int at_most(int value, int limit) {
    return value < limit ? value : limit;
}

// Gaussian elimination, which leaves the reciprocals on the diagonal. It needs no pivoting, as the matrix is diagonally
// dominant. Negligible numbers are dropped or lifted before they turn into denormals, which are slow.
CUTOUT_WIDE_VECTORS static void eliminate(band_matrix matrix, int count, region_channels values) {
    for (int i = 0; i < count; i++) {
        const int above = at_most(i, matrix.band - 1);
        float *row = row_of(matrix, i), scales[MAX_COLUMNS + BAND_MARGIN];
        for (int j = 1; j <= above; j++)
            scales[j] = row_of(matrix, i - j)[j] * row_of(matrix, i - j)[0];
        for (int first = 0; first < matrix.band - 1; first += CHANNELS)
            subtract_rows(row + first, 1 - matrix.stride, scales, at_most(above, matrix.band - 1 - first));
        subtract_rows((float *)values + i * CHANNELS, -CHANNELS, scales, above);
        const float diagonal = row[0];
        for (int j = 0; j < matrix.stride; j++)
            row[j] = row[j] < -1e-7F ? row[j] : 0;
        row[0] = 1 / diagonal;
        for (int c = 0; c < CHANNELS; c++)
            values[i][c] += 1e-20F;
    }
}

CUTOUT_WIDE_VECTORS static void substitute(band_matrix matrix, int count, region_channels values) {
    for (int i = count - 1; i >= 0; i--) {
        const float *row = row_of(matrix, i), reciprocal = row[0];
        subtract_rows((float *)values + i * CHANNELS, CHANNELS, row, at_most(count - 1 - i, matrix.band - 1));
        for (int c = 0; c < CHANNELS; c++)
            values[i][c] *= reciprocal;
    }
}

void cutout_diffuse(cutout_context *context, const region_graph *graph, const float *affinities,
                    const region_values anchors, region_channels values) {
    band_matrix matrix = {.band = graph->columns + BAND_MARGIN};
    matrix.stride = (int)round_up(matrix.band + CHANNELS - 1, CHANNELS);
    matrix.entries = cutout_allocate(context, graph->count, sizeof(float) * matrix.stride);
    if (!matrix.entries)
        return;
    fill_laplacian(matrix, graph, affinities, anchors);
    eliminate(matrix, graph->count, values);
    substitute(matrix, graph->count, values);
    free(matrix.entries);
}
