// What the shape of the last round's subject says of each region. Here the regions are just the cells of a grid.
#include "segment/regions.h"

#include <string.h>

static void blur_once(const region_graph *graph, region_values values) {
    const int width = graph->columns;
    region_values across;
    for (int start = 0; start < graph->count; start += width) {
        const float *row = values + start;
        for (int x = 1; x < width - 1; x++)
            across[start + x] = row[x - 1] + row[x] + row[x + 1];
        across[start] = 2 * row[0] + row[1];
        across[start + width - 1] = 2 * row[width - 1] + row[width - 2];
    }
    for (int start = 0; start < graph->count; start += width) {
        const float *row = across + start, *above = start ? row - width : row;
        const float *below = start + width < graph->count ? row + width : row;
        for (int x = 0; x < width; x++)
            values[start + x] = (above[x] + row[x] + below[x]) / 9;
    }
}

static void blurs(region_graph *graph, const region_values shares) {
    static const struct { int cue, passes; } steps[] = {{REGION_BLURRED, 2}, {REGION_WIDELY_BLURRED, 14}};
    region_values blurred;
    memcpy(blurred, shares, sizeof(float) * graph->count);
    for (size_t step = 0; step < CUTOUT_COUNT(steps); step++) {
        for (int pass = 0; pass < steps[step].passes; pass++)
            blur_once(graph, blurred);
        for (int i = 0; i < graph->count; i++)
            graph->cues[steps[step].cue][i] = log_odds(lesser(blurred[i], 1), 0.03F);
    }
}

// People draw boxes about as large as their subject, so it should cross every row and column but the outermost.
static void crossings(region_graph *graph, const region_values shares) {
    const int width = graph->columns;
    float row_best[MAX_COLUMNS], column_best[MAX_COLUMNS], below[MAX_COLUMNS] = {0};
    for (int i = 0; i < MAX_COLUMNS; i++)
        row_best[i] = column_best[i] = -INFINITY;
    for (int i = 0; i < graph->count; i++) {
        row_best[i / width] = greater(row_best[i / width], graph->score[i]);
        column_best[i % width] = greater(column_best[i % width], graph->score[i]);
    }
    for (int y = graph->rows - 1; y >= 0; y--) {
        const float missed = sigmoid(1 - row_best[y]);
        for (int x = 0, i = y * width; x < width; x++, i++) {
            const float inner = 0.5F + 0.5F * squashed(10 * (0.8F - fabsf(graph->places[i].v)));
            graph->cues[REGION_ROW_NEED][i] = missed * inner * expf((graph->score[i] - row_best[y]) / 2);
            graph->cues[REGION_COLUMN_RANK][i] = expf((graph->score[i] - column_best[x]) / 2);
            graph->cues[REGION_OVER_SUBJECT][i] = below[x];
            below[x] = greater(0.97F * below[x], shares[i]);
        }
    }
}

// The subject's share of the undecided area, and its mean and covariance, in cells.
typedef struct ellipse {
    float size, x, y, xx, xy, yy;
} ellipse;

static ellipse fit_ellipse(const region_graph *graph, const region_values shares) {
    ellipse sum = {.size = 1e-3F};
    float free = 1;
    for (int i = 0; i < graph->count; i++) {
        const int column = i % graph->columns, row = i / graph->columns;
        const float weight = size_of(graph, i) * shares[i] * shares[i], x = (float)column, y = (float)row;
        free += graph->places[i].label < 0 ? 0 : size_of(graph, i);
        sum.size += weight;
        sum.x += weight * x;
        sum.y += weight * y;
        sum.xx += weight * x * x;
        sum.xy += weight * x * y;
        sum.yy += weight * y * y;
    }
    const float x = sum.x / sum.size, y = sum.y / sum.size;
    return (ellipse){sum.size / free,
                     x,
                     y,
                     sum.xx / sum.size - x * x + 0.25F,
                     sum.xy / sum.size - x * y,
                     sum.yy / sum.size - y * y + 0.25F};
}

static void from_the_middle(region_graph *graph, const region_values shares) {
    enum { STEPS = 8 };
    const ellipse e = fit_ellipse(graph, shares);
    for (int i = 0; i < graph->count; i++) {
        const int column = i % graph->columns, row = i / graph->columns;
        const float x = (float)column - e.x, y = (float)row - e.y;
        const float radius2 = (e.yy * x * x - 2 * e.xy * x * y + e.xx * y * y) / (e.xx * e.yy - e.xy * e.xy);
        float on_the_way = 0;
        for (int step = 0; step < STEPS; step++) {
            const float t = ((float)step + 0.5F) / STEPS;
            on_the_way += shares[(int)(e.y + t * y + 0.5F) * graph->columns + (int)(e.x + t * x + 0.5F)];
        }
        graph->cues[REGION_STAR][i] = on_the_way / STEPS;
        graph->cues[REGION_OUTLYING][i] = lesser(sqrtf(greater(radius2, 0)), 6);
        graph->cues[REGION_SUBJECT_SIZE][i] = rough_log(e.size + 0.01F);
    }
}

void cutout_shape_cues(region_graph *graph, const region_values shares) {
    blurs(graph, shares);
    crossings(graph, shares);
    from_the_middle(graph, shares);
}
