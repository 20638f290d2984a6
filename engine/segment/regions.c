// Splitting the draft into regions, and describing them and their borders.
#include "segment/regions.h"

#include <stdlib.h>
#include <string.h>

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
            const int a = piece->regions & 0xffff, b = piece->regions >> 16,
                      down = b / graph->columns - a / graph->columns;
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

static void place_regions(solver *s) {
    region_graph *graph = s->graph;
    const draft *d = &s->draft;
    const grid_map map = cutout_map_to_draft(d, 0);
    const float half_width = map.scale_x * (float)s->undecided.width / 2,
                half_height = map.scale_y * (float)s->undecided.height / 2;
    const float middle_x = map.scale_x * ((float)s->undecided.x - 0.5F) + map.offset_x + half_width;
    const float middle_y = map.scale_y * ((float)s->undecided.y - 0.5F) + map.offset_y + half_height;
    const bool shows[SIDES] = {d->view.x == 0, d->view.y == 0, d->view.x + d->view.width == s->photo->width,
                               d->view.y + d->view.height == s->photo->height};
    // A stroke is thin, so a few of its pixels label a region.
    const float enough = s->kind == CUTOUT_HINT_STROKES ? 0.01F : 0.5F;
    for (int i = 0; i < graph->count; i++) {
        const region *r = &graph->regions[i];
        place *p = &graph->places[i];
        const float gaps[SIDES] = {r->x, r->y, (float)d->size.width - 1 - r->x, (float)d->size.height - 1 - r->y};
        *p = (place){.u = (r->x - middle_x) / half_width, .v = (r->y - middle_y) / half_height};
        p->label = (signed char)((r->foreground - r->background > enough) - (r->background - r->foreground > enough));
        for (int side = 0; side < SIDES; side++)
            p->frame |= (unsigned char)((shows[side] && gaps[side] < 0.8F * CELL) << side);
        // Shoulders and the like leave by the lower corners, so those count as the bottom.
        if (p->frame && r->y > 0.7F * (float)d->size.height && shows[SIDE_BOTTOM])
            p->frame = 1 << SIDE_BOTTOM;
    }
}

// The scales make a distance of 1 in each channel about equally telling.
static void describe_appearance(solver *s) {
    region_graph *graph = s->graph;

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

// A plain backdrop shows through holes, where no path leads. Regions that look just like much of it count as labelled.
static void recognise_backdrop(solver *s) {
    enum { SAMPLES = 32 };
    region_graph *graph = s->graph;
    int known[MAX_REGIONS], count = 0;
    for (int i = 0; i < graph->count; i++)
        if (is_known_background(s, &graph->places[i]))
            known[count++] = i;
    if (count == 0)
        return;
    float backdrop[LOOK_UPRIGHT][SAMPLES];
    for (int c = 0; c < LOOK_UPRIGHT; c++)
        for (int k = 0; k < SAMPLES; k++)
            backdrop[c][k] = graph->descriptors[known[k * count / SAMPLES]][c];
    for (int i = 0; i < graph->count; i++) {
        if (graph->places[i].label)
            continue;
        int matches = 0;
        for (int k = 0; k < SAMPLES; k++) {
            float distance = 0;
            for (int c = 0; c < LOOK_UPRIGHT; c++) {
                const float gap = graph->descriptors[i][c] - backdrop[c][k];
                distance += (c < LOOK_LIGHT_SPREAD ? 1 : 0.1F) * gap * gap;
            }
            matches += distance < 0.015F;
        }
        if (matches > SAMPLES / 4)
            graph->places[i].label = -1;
    }
}

// Labels the frame as background, except where it looks like something that a stroke marked.
static void assume_background(region_graph *graph) {
    for (int i = 0; i < graph->count; i++) {
        bool unlike = is_outside(&graph->places[i]);
        for (int j = 0; unlike && j < graph->count; j++)
            unlike = graph->places[j].label <= 0 ||
                     squared_distance(graph->descriptors[i], graph->descriptors[j], 0, 3) > 0.1F;
        if (unlike)
            graph->places[i].label = -1;
    }
}

static size_t point_stride(const region_graph *graph) {
    return round_up(graph->count, 16);
}

static void upload_points(solver *s) {
    region_graph *graph = s->graph;
    const size_t stride = point_stride(graph);
    float points[POINT_SIZE * MAX_REGIONS] = {0};
    for (int i = 0; i < graph->count; i++) {
        for (int d = 0; d < DESCRIPTOR_SIZE; d++)
            points[d * stride + i] = graph->descriptors[i][d];
        points[POINT_X * stride + i] = graph->regions[i].x / CELL;
        points[POINT_Y * stride + i] = graph->regions[i].y / CELL;
        points[POINT_INSIDE * stride + i] = is_known_background(s, &graph->places[i]) ? 0 : 10;
    }
    graph->points = cutout_scratch(s->context, sizeof(float) * POINT_SIZE * stride);
    cutout_buffer_write(graph->points, 0, cutout_buffer_size(graph->points), points);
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
    place_regions(s);
    describe_appearance(s);
    if (!has_foreground(s))
        recognise_backdrop(s);
    if (s->lacks_background)
        assume_background(graph);
    upload_points(s);
}

void cutout_region_densities(solver *s, float (*weights)[DENSITY_COLUMNS], region_values densities[DENSITY_RESULTS]) {
    const region_graph *graph = s->graph;
    const size_t stride = point_stride(graph), vectors = stride / cutout_context_device(s->context)->lanes;
    for (int i = 0; i < graph->count; i++)
        for (int column = 0; column < DENSITY_COLUMNS; column++)
            weights[i][column] *= graph->regions[i].area / (CELL * CELL);
    cutout_buffer *in = cutout_buffer_upload(s->context, weights, sizeof *weights * graph->count);
    cutout_buffer *out = cutout_buffer_create(s->context, sizeof(float) * DENSITY_RESULTS * stride);
    CUTOUT_LAUNCH(s->program, "sum_densities", teams_of(s, "sum_densities", vectors), cutout_arg_buffer(graph->points),
                  cutout_arg_int(graph->count), cutout_arg_int((int)stride), cutout_arg_buffer(in),
                  cutout_arg_buffer(out));
    const float *sums = cutout_buffer_map(out, CUTOUT_READ);
    for (int column = 0; column < DENSITY_RESULTS; column++)
        for (int i = 0; i < graph->count; i++)
            densities[column][i] = sums ? sums[column * stride + i] : 0;
    cutout_buffer_destroy(in);
    cutout_buffer_destroy(out);
}
