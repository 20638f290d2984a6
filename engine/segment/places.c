// Where each region lies, and which regions count as labelled.
#include "segment/regions.h"

static void locate_regions(solver *s) {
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

void cutout_place_regions(solver *s) {
    locate_regions(s);
    if (!has_foreground(s))
        recognise_backdrop(s);
    if (s->lacks_background)
        assume_background(s->graph);
}
