// Finding the band and its samples.
#include "matte/band.h"

#include "matte/matting.h"

#include <stdlib.h>

// A class that is known in fewer tiles than one for this many of the band's would seldom be found.
enum { SCARCE = 20 };

static size_t count_tiles(const unsigned char *survey, size_t count, int finding) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += (survey[i] & finding) != 0;
    return found;
}

// `last` is room for a number for each column.
static void link_tiles(const unsigned char *survey, int across, int down, int *last, tile *tiles) {
    int count = 0;
    for (int y = 0; y < down; y++)
        for (int x = 0; x < across; x++) {
            if (!(survey[y * across + x] & SURVEY_UNKNOWN))
                continue;
            tiles[count] = (tile){x * TILE_WIDTH, y * TILE_HEIGHT, count, count};
            if (y > 0 && (survey[(y - 1) * across + x] & SURVEY_UNKNOWN)) {
                tiles[count].above = last[x];
                tiles[last[x]].below = count;
            }
            last[x] = count++;
        }
}

static void list_tiles(band *found, plane trimap) {
    cutout_context *context = trimap.context;
    const size_t across = divide_up(trimap.size.width, TILE_WIDTH), down = divide_up(trimap.size.height, TILE_HEIGHT);
    cutout_buffer *findings = cutout_scratch(context, across * down);
    CUTOUT_LAUNCH(band_program(trimap), "survey_tiles", grid_of_rows(context, across, down), ARG_STRUCT(trimap.size),
                  ARG_PLANE(trimap), cutout_arg_buffer(findings));
    const unsigned char *survey = cutout_buffer_map(findings, CUTOUT_READ);
    if (!survey)
        return;
    found->count = count_tiles(survey, across * down, SURVEY_UNKNOWN);
    found->knows_back = count_tiles(survey, across * down, SURVEY_BACK) * SCARCE >= found->count;
    found->knows_fore = count_tiles(survey, across * down, SURVEY_FORE) * SCARCE >= found->count;
    found->tiles = cutout_scratch(context, found->count * sizeof(tile));
    tile *tiles = cutout_allocate(context, found->count, sizeof *tiles);
    int *last = cutout_allocate(context, across, sizeof *last);
    if (tiles && last) {
        link_tiles(survey, (int)across, (int)down, last, tiles);
        cutout_buffer_write(found->tiles, 0, found->count * sizeof *tiles, tiles);
    }
    free(tiles);
    free(last);
}

bool cutout_knows_both_classes(plane trimap) {
    const size_t mark = cutout_scratch_mark(trimap.context);
    band found = {0};
    list_tiles(&found, trimap);
    cutout_scratch_rewind(trimap.context, mark);
    return found.knows_back && found.knows_fore;
}

cutout_buffer *cutout_band_atlas(const band *within) {
    cutout_buffer *atlas = cutout_scratch(within->pixels.context, (within->count + 2) * TILE_PIXELS * sizeof(float));
    cutout_buffer_fill(atlas, 0);
    return atlas;
}

cutout_buffer *cutout_copy_atlas(const band *within, const cutout_buffer *atlas) {
    cutout_buffer *copy = cutout_scratch(within->pixels.context, cutout_buffer_size(atlas));
    cutout_buffer_copy(copy, 0, atlas, 0, cutout_buffer_size(atlas));
    return copy;
}

band cutout_find_band(plane pixels, plane trimap, plane alpha, int sample_count) {
    band found = {.pixels = pixels, .sample_count = sample_count};
    list_tiles(&found, trimap);
    found.colours = cutout_band_atlas(&found);
    found.values = cutout_band_atlas(&found);
    found.samples = cutout_scratch(pixels.context, found.count * 2 * (size_t)sample_count * sizeof(sample));
    CUTOUT_LAUNCH(band_program(pixels), "load_band", band_grid(&found), cutout_arg_buffer(found.tiles),
                  ARG_STRUCT(pixels.size), ARG_PLANE(pixels), ARG_PLANE(trimap), ARG_PLANE(alpha),
                  cutout_arg_buffer(found.colours), cutout_arg_buffer(found.values));
    return found;
}

void cutout_gather_samples(const band *within, plane back_classes, plane fore_classes) {
    const plane pixels = within->pixels;
    CUTOUT_LAUNCH(band_program(pixels), "gather_samples",
                  grid_of_rows(pixels.context, within->sample_count, within->count), cutout_arg_buffer(within->tiles),
                  ARG_STRUCT(pixels.size), ARG_PLANE(pixels), ARG_PLANE(back_classes), ARG_PLANE(fore_classes),
                  cutout_arg_int(within->sample_count), cutout_arg_buffer(within->samples));
}
