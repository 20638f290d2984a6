// Splitting the draft into regions, and describing them and their borders.
#include "segment/regions.h"

#include <stdlib.h>

enum { ASSIGNMENTS = 3 };

static void grow_regions(solver *s, cutout_buffer *regions, cutout_buffer *pieces) {
    const draft *d = &s->draft;
    const cutout_grid cells = spread_out(s->graph->count);
    const cutout_grid teams = teams_of(s, "describe_regions", s->graph->count);
    for (int step = 0; step <= ASSIGNMENTS; step++) {
        CUTOUT_LAUNCH(s->program, "assign_pixels", cells, ARG_STRUCT(d->size), cutout_arg_buffer(d->planes),
                      cutout_arg_buffer(step ? regions : NULL), cutout_arg_buffer(d->owners));
        CUTOUT_LAUNCH(s->program, "describe_regions", teams, ARG_STRUCT(d->size), cutout_arg_buffer(d->planes),
                      cutout_arg_buffer(d->owners), cutout_arg_int(step > 0),
                      cutout_arg_buffer(step == ASSIGNMENTS ? d->labels : NULL), cutout_arg_buffer(regions));
    }
    CUTOUT_LAUNCH(s->program, "trace_borders", cells, ARG_STRUCT(d->size), cutout_arg_buffer(d->planes),
                  cutout_arg_buffer(d->owners), cutout_arg_buffer(pieces));
}

// Joins the pieces that cells saw of each border. Regions that touch started at most 3 cells apart.
static void join_borders(solver *s, const border_piece *pieces) {
    enum { REACH = 3, SPAN = 2 * REACH + 1, SLOTS = (REACH + 1) * SPAN };
    region_graph *graph = s->graph;
    float(*sums)[SLOTS][2] = cutout_allocate(s->context, graph->count, sizeof *sums);
    if (!sums)
        return;
    for (int cell = 0; cell < graph->count; cell++) {
        for (const border_piece *piece = pieces + (size_t)cell * (CELL_BORDERS + 1); piece->length > 0; piece++) {
            const int a = piece->regions & 0xffff, b = piece->regions >> 16;
            const int down = b / graph->columns - a / graph->columns;
            float *sum = sums[a][down * SPAN + b - a - down * graph->columns + REACH];
            sum[0] += piece->length;
            sum[1] += piece->contrast;
        }
    }
    for (int a = 0; a < graph->count; a++) {
        for (int slot = 0; slot < SLOTS && graph->border_count < MAX_BORDERS; slot++) {
            const float *sum = sums[a][slot];
            if (sum[0] > 1)
                graph->borders[graph->border_count++] =
                    (border){.a = a,
                             .b = a + slot / SPAN * graph->columns + slot % SPAN - REACH,
                             .length = sum[0],
                             .contrast = sum[1] / sum[0]};
        }
    }
    free(sums);
}

// The scales make a distance of 1 in each channel about equally telling.
static void describe_appearance(region_graph *graph) {
    float variance = 0, mean[3] = {0};
    for (int i = 0; i < graph->count; i++)
        for (int c = 0; c < 3; c++)
            mean[c] += graph->regions[i].colour[c] / (float)graph->count;
    for (int i = 0; i < graph->count; i++)
        for (int c = 0; c < 3; c++)
            variance += powf(graph->regions[i].colour[c] - mean[c], 2) / (float)graph->count;
    // In a photo of little contrast, small differences mean more.
    const float gain = sqrtf(70 / (sqrtf(variance) + 5));

    for (int i = 0; i < graph->count; i++) {
        const region *r = &graph->regions[i];
        float *out = graph->descriptors[i];
        // Shade scales chroma along with lightness.
        const float chroma = gain * 0.03F * 200 / (r->colour[0] + 80);
        const float energy = 2 * r->gradient * r->gradient + 10;
        out[LOOK_LIGHTNESS] = gain * 0.011F * r->colour[0];
        out[LOOK_RED] = chroma * r->colour[1];
        out[LOOK_YELLOW] = chroma * r->colour[2];
        out[LOOK_LIGHT_SPREAD] = 0.3F * logf(r->spread[0] + 4) / 2;
        out[LOOK_CHROMA_SPREAD] = 0.3F * logf(r->spread[1] + 4) / 2;
        out[LOOK_GRADIENT] = 0.5F * logf(r->gradient + 1);
        out[LOOK_UPRIGHT] = 0.4F * r->orientation[0] / energy;
        out[LOOK_DIAGONAL] = 0.4F * r->orientation[1] / energy;
    }
}

void cutout_find_regions(solver *s) {
    region_graph *graph = s->graph;
    graph->columns = s->draft.size.width / CELL;
    graph->rows = s->draft.size.height / CELL;
    graph->count = graph->columns * graph->rows;
    graph->border_count = 0;

    cutout_buffer *regions = cutout_buffer_create(s->context, sizeof(region) * graph->count);
    cutout_buffer *pieces = cutout_buffer_create(s->context, sizeof(border_piece) * (CELL_BORDERS + 1) * graph->count);
    grow_regions(s, regions, pieces);
    cutout_buffer_read(regions, 0, cutout_buffer_size(regions), graph->regions);
    const border_piece *traced = cutout_buffer_map(pieces, CUTOUT_READ);
    if (traced)
        join_borders(s, traced);
    cutout_buffer_destroy(regions);
    cutout_buffer_destroy(pieces);
    describe_appearance(graph);
}
