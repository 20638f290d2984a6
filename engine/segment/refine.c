// Coarse to fine: the draft's mask is carried down the pyramid, and cut again near its edge on each level.
#include "segment/solver.h"

#include <stdlib.h>

typedef struct coarse_mask {
    cutout_buffer *plane;
    plane_size size;
    grid_map map; // from the next finer level
} coarse_mask;

// For free().
static int *list_tiles(solver *s, cutout_buffer *busy, int *count) {
    const unsigned char *flags = cutout_buffer_map(busy, CUTOUT_READ);
    int *tiles = cutout_allocate(s->context, cutout_buffer_size(busy), sizeof *tiles);
    *count = 0;
    for (size_t tile = 0; flags && tiles && tile < cutout_buffer_size(busy); tile++)
        if (flags[tile])
            tiles[(*count)++] = (int)tile;
    cutout_buffer_unmap(busy);
    return tiles;
}

static void solve_tiles(solver *s, int index, tile_cut *cut, const cutout_buffer *table, cutout_buffer *mask) {
    const draft *d = &s->draft;
    const grid_map to_draft = cutout_map_to_draft(d, index);
    cutout_buffer *list = cutout_buffer_upload(s->context, cut->tiles, sizeof(int) * cut->tile_count);
    cut->tile_list = list;
    cut->evidence = cutout_scratch(s->context, sizeof(float) * TILE_AREA * cut->tile_count);
    // The draft's scores are too coarse to help below the level that it was sampled from.
    const bool use_scores = index >= d->source;
    CUTOUT_LAUNCH(s->program, "pose_level", cutout_grid_rows(s->context, TILE_AREA, cut->tile_count, 1),
                  ARG_STRUCT(cut->size), cutout_arg_buffer(list), cutout_arg_buffer(cut->pixels),
                  cutout_arg_buffer(s->levels[index].labels), cutout_arg_buffer(cut->expected),
                  cutout_arg_buffer(table), cutout_arg_buffer(d->planes), ARG_STRUCT(d->size), ARG_STRUCT(to_draft),
                  cutout_arg_int(use_scores), cutout_arg_float(s->cut_level), cutout_arg_buffer(mask),
                  cutout_arg_buffer(cut->evidence));
    cutout_cut_tiles(s, cut, mask);
    cutout_buffer_destroy(list);
}

static cutout_buffer *refine_level(solver *s, int index, const coarse_mask *coarse, const cutout_buffer *table) {
    const level *fine = cutout_level(s, index);
    const size_t mark = cutout_scratch_mark(s->context);
    const size_t tile_count = fine->size.stride / TILE * divide_up(fine->size.height, TILE);
    cutout_buffer *mask = cutout_buffer_create(s->context, area_of(fine->size));
    cutout_buffer *guess = cutout_scratch(s->context, area_of(fine->size)),
                  *busy = cutout_scratch(s->context, tile_count);
    CUTOUT_LAUNCH(s->program, "enlarge_mask", teams_of(s, "enlarge_mask", tile_count), cutout_arg_buffer(coarse->plane),
                  ARG_STRUCT(coarse->size), ARG_STRUCT(coarse->map), ARG_STRUCT(fine->size),
                  cutout_arg_buffer(fine->pixels), cutout_arg_buffer(fine->labels), cutout_arg_buffer(table),
                  cutout_arg_buffer(guess), cutout_arg_buffer(mask), cutout_arg_buffer(busy));
    tile_cut cut = {.size = fine->size, .pixels = fine->pixels, .expected = guess, .smoothness = 1.5F, .contrast = 15};
    int *tiles = list_tiles(s, busy, &cut.tile_count);
    cut.tiles = tiles;
    if (cut.tile_count > 0)
        solve_tiles(s, index, &cut, table, mask);
    free(tiles);
    cutout_scratch_rewind(s->context, mark);
    return mask;
}

void cutout_refine(solver *s, int level_index, const cutout_progress *progress) {
    const draft *d = &s->draft;
    cutout_buffer *table = cutout_buffer_create(s->context, sizeof(float) * TABLE_SIZE);
    CUTOUT_LAUNCH(
        s->program, "tabulate_colours", cutout_grid_rows(s->context, TABLE_SIZE / TABLE_STEPS, TABLE_STEPS, 1),
        cutout_arg_buffer(d->colours->models), cutout_arg_int(s->kind != CUTOUT_HINT_BAND), cutout_arg_buffer(table));
    int index = d->source > level_index ? d->source : level_index;
    coarse_mask coarse = {d->mask, d->size, cutout_map_to_draft(d, index)};
    for (; index >= level_index && cutout_proceed(s->context, progress, 0.5 + 0.25 / (1 + index - level_index));
         index--) {
        cutout_buffer *finer = refine_level(s, index, &coarse, table);
        cutout_buffer_destroy(s->photo->mask);
        s->photo->mask = finer;
        coarse = (coarse_mask){finer, s->levels[index].size, {0.5F, 0.5F, -0.25F, -0.25F}};
    }
    cutout_buffer_destroy(table);
}
