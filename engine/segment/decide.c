// From the draft's scores to its mask.
#include "segment/pieces.h"
#include "segment/regions.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TILES = MAX_REGIONS * CELL * CELL / TILE_AREA };
enum { STRAY_RATIO = 20 }; // a piece this many times smaller than the largest is a stray

// With no box or band to bound it, a result is judged by its overlap with the subject. If that is expected to be J,
// then a pixel adds to it from odds of J upwards.
static float least_odds(const solver *s) {
    if (s->kind == CUTOUT_HINT_BOX || s->kind == CUTOUT_HINT_BAND)
        return 1;
    const region_graph *graph = s->graph;
    float both = 1, either = 1;
    for (int i = 0; i < graph->count; i++) {
        const float expected = graph->regions[i].area * sigmoid(graph->score[i]);
        both += graph->score[i] > 0 ? expected : 0;
        either += graph->score[i] > 0 ? graph->regions[i].area : expected;
    }
    return greater(both / either, 0.3F);
}

static void cut_draft(solver *s, const cutout_buffer *labels, cutout_buffer *mask) {
    const draft *d = &s->draft;
    int tiles[MAX_TILES];
    tile_cut cut = {
        .size = d->size,
        .pixels = d->pixels,
        .expected = mask,
        .tiles = tiles,
        .tile_count = (int)(area_of(d->size) / TILE_AREA),
        .smoothness = 2,
        .contrast = 6,
    };
    for (int i = 0; i < cut.tile_count; i++)
        tiles[i] = i;
    cutout_buffer *list = cutout_buffer_upload(s->context, tiles, sizeof(int) * cut.tile_count);
    cut.tile_list = list;
    cut.evidence = cutout_scratch(s->context, sizeof(float) * area_of(d->size));
    CUTOUT_LAUNCH(s->program, "pose_draft", cutout_grid_rows(s->context, TILE_AREA, cut.tile_count, 1),
                  ARG_STRUCT(d->size), cutout_arg_buffer(list), cutout_arg_buffer(d->planes), cutout_arg_buffer(labels),
                  cutout_arg_float(s->cut_level), cutout_arg_buffer(mask), cutout_arg_buffer(cut.evidence));
    cutout_cut_tiles(s, &cut, mask);
    cutout_buffer_destroy(list);
}

// Drops the pieces that hold no foreground label and are small beside the largest.
static void drop_stray_pieces(solver *s, const unsigned char *labels, unsigned char *mask) {
    const run_list list = cutout_find_pieces(s->context, mask, s->draft.size, LABEL_FOREGROUND);
    bool *labelled = cutout_allocate(s->context, list.count, sizeof *labelled);
    for (const run *r = list.runs; labelled && r < list.runs + list.count; r++)
        labelled[r->piece] |= memchr(labels + r->start, LABEL_FOREGROUND, r->length) != NULL;
    for (const run *r = list.runs; labelled && r < list.runs + list.count; r++)
        if (!labelled[r->piece] && r->piece_area < list.runs[list.largest].piece_area / STRAY_RATIO)
            memset(mask + r->start, LABEL_BACKGROUND, r->length);
    free(list.runs);
    free(labelled);
}

// The counts that are divided by start at 1.
static doubt_tally total_of(const doubt_tally *rows, int count) {
    doubt_tally all = {.area = 1, .foreground = 1, .outline = 1};
    for (const doubt_tally *row = rows; row < rows + count; row++) {
        all.area += row->area;
        all.foreground += row->foreground;
        all.missed += row->missed;
        all.false_alarms += row->false_alarms;
        all.outline += row->outline;
        all.outline_contrast += row->outline_contrast;
        all.disagreement += row->disagreement;
    }
    return all;
}

void cutout_decide_draft(solver *s) {
    draft *d = &s->draft;
    const size_t mark = cutout_scratch_mark(s->context);
    cutout_buffer *cut = cutout_scratch(s->context, area_of(d->size));
    s->cut_level = middle_of(s->thresholds) + logf(least_odds(s));
    cut_draft(s, d->labels, cut);

    cutout_buffer_copy(d->mask, 0, cut, 0, area_of(d->size));
    const unsigned char *labels = cutout_buffer_map(d->labels, CUTOUT_READ);
    unsigned char *mask = cutout_buffer_map(d->mask, CUTOUT_READ_WRITE);
    if (labels && mask)
        drop_stray_pieces(s, labels, mask);
    cutout_buffer_unmap(d->labels);
    cutout_buffer_unmap(d->mask);

    cutout_buffer *tallies = cutout_scratch(s->context, sizeof(doubt_tally) * d->size.height);
    CUTOUT_LAUNCH(s->program, "tally_doubt", teams_of(s, "tally_doubt", d->size.height), ARG_STRUCT(d->size),
                  cutout_arg_buffer(d->labels), cutout_arg_buffer(cut), cutout_arg_buffer(d->mask),
                  cutout_arg_float(s->cut_level), cutout_arg_buffer(d->planes), cutout_arg_buffer(tallies));
    const doubt_tally *rows = cutout_buffer_map(tallies, CUTOUT_READ);
    if (rows)
        d->doubt = total_of(rows, d->size.height);
    cutout_scratch_rewind(s->context, mark);
}
