// How much of the draft looks like each region, under several weightings. kernels/segment/densities.cl has the sums.
#include "segment/regions.h"

#include <string.h>

static size_t point_stride(const region_graph *graph) {
    return round_up(graph->count, MOST_LANES);
}

static void order_points(region_graph *graph) {
    graph->open_count = 0;
    for (int i = 0, last = graph->count; i < graph->count; i++)
        graph->point_regions[is_open(&graph->regions[i]) ? graph->open_count++ : --last] = i;
}

void cutout_upload_points(solver *s) {
    region_graph *graph = s->graph;
    const size_t stride = point_stride(graph);
    float points[POINT_SIZE * MAX_REGIONS] = {0};
    order_points(graph);
    for (int point = 0; point < graph->count; point++) {
        const int i = graph->point_regions[point];
        for (int d = 0; d < DESCRIPTOR_SIZE; d++)
            points[d * stride + point] = graph->descriptors[i][d];
        points[POINT_X * stride + point] = graph->regions[i].x / CELL;
        points[POINT_Y * stride + point] = graph->regions[i].y / CELL;
        points[POINT_INSIDE * stride + point] = is_known_background(s, &graph->places[i]) ? 0 : INSIDE_PENALTY;
    }
    graph->points = cutout_scratch(s->context, sizeof(float) * POINT_SIZE * stride);
    cutout_buffer_write(graph->points, 0, cutout_buffer_size(graph->points), points);
}

static cutout_buffer *upload_weights(solver *s, float (*weights)[DENSITY_COLUMNS]) {
    const region_graph *graph = s->graph;
    float masses[MAX_REGIONS][DENSITY_COLUMNS];
    for (int point = 0; point < graph->count; point++) {
        const int i = graph->point_regions[point];
        for (int column = 0; column < DENSITY_COLUMNS; column++)
            masses[point][column] = weights[i][column] * graph->regions[i].area / (CELL * CELL);
    }
    return cutout_buffer_upload(s->context, masses, sizeof *masses * graph->count);
}

void cutout_region_densities(solver *s, float (*weights)[DENSITY_COLUMNS], bool local_only,
                             region_values densities[DENSITY_RESULTS]) {
    const region_graph *graph = s->graph;
    const size_t stride = point_stride(graph);
    const size_t vectors = divide_up(graph->open_count, cutout_context_device(s->context)->lanes);
    cutout_buffer *in = upload_weights(s, weights);
    cutout_buffer *out = cutout_buffer_create(s->context, sizeof(float) * DENSITY_RESULTS * stride);
    CUTOUT_LAUNCH(s->program, "sum_densities", teams_of(s, "sum_densities", vectors), cutout_arg_buffer(graph->points),
                  cutout_arg_int(graph->count), cutout_arg_int((int)stride), cutout_arg_buffer(in),
                  cutout_arg_int(local_only), cutout_arg_buffer(out));
    const float *sums = cutout_buffer_map(out, CUTOUT_READ);
    for (int column = 0; column < DENSITY_RESULTS; column++) {
        memset(densities[column], 0, sizeof(float) * graph->count);
        for (int point = 0; sums && point < graph->open_count; point++)
            densities[column][graph->point_regions[point]] = sums[column * stride + point];
    }
    cutout_buffer_destroy(in);
    cutout_buffer_destroy(out);
}
