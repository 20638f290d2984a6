// Shares are from 0 to 255. The loops over whole rows are written so that compilers vectorise them.
#include "editor/shade.h"

#include <cutout/segment.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    OUTLINE_COLOUR = 0xffd84a,
    DIM_COLOUR = 0x0b1020,
    DARK_CHECKER = 0xcfd2d8,
    LIGHT_CHECKER = 0xf4f5f7,
    SOME_DOUBT_COLOUR = 0xe0306a,
    FULL_DOUBT_COLOUR = 0xffe14a,
    GREY_STEP = 0x010101,
};
enum { DIM_SHARE = 170, HINT_SHARE = 110, CHECKER_SIDE = 10 };
enum { SUBJECT_LIGHT = 155, BACKGROUND_LIGHT = 70 }; // of the grey photo under the doubt
enum { STRETCH = 16 };                               // pixels that are passed over at once if nothing is drawn on them

static inline uint32_t pack(const unsigned char *pixel) {
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

// Red and blue share each multiplication.
static inline uint32_t mix(uint32_t from, uint32_t to, uint32_t share) {
    const uint32_t weight = share + (share >> 7), outer = 0xff00ff, inner = 0xff00;
    return (((from & outer) * (256 - weight) + (to & outer) * weight) >> 8 & outer) |
           (((from & inner) * (256 - weight) + (to & inner) * weight) >> 8 & inner);
}

static inline uint32_t over(const unsigned char *premultiplied, uint32_t ground) {
    return pack(premultiplied) + mix(ground, 0, premultiplied[3]);
}

static void fill_ground(const shading *style, canvas_row row) {
    const int side = CHECKER_SIDE * style->unit;
    for (int square = row.first / side, x = row.first; x < row.end; square++) {
        const uint32_t checker = (square + row.y / side) % 2 ? DARK_CHECKER : LIGHT_CHECKER;
        const uint32_t colour = style->mode == VIEW_SOLID ? style->solid : checker;
        for (const int end = (square + 1) * side; x < end && x < row.end; x++)
            row.output[x] = colour;
    }
}

static void shade_photo(const shading *style, canvas_row row) {
    if (style->opaque) {
        for (ptrdiff_t x = row.first; x < row.end; x++)
            row.output[x] = pack(row.photo + 4 * x);
        return;
    }
    fill_ground(style, row);
    for (ptrdiff_t x = row.first; x < row.end; x++)
        row.output[x] = over(row.photo + 4 * x, row.output[x]);
}

static void dim_background(canvas_row row) {
    for (ptrdiff_t x = row.first; x < row.end; x++)
        row.output[x] = mix(row.output[x], DIM_COLOUR, (255U - row.cover[x]) * DIM_SHARE >> 8);
}

static void shade_cutout(const shading *style, canvas_row row) {
    fill_ground(style, row);
    for (ptrdiff_t x = row.first; x < row.end; x++) {
        const uint32_t ground = row.output[x], weight = row.extra ? row.weight[x] : 255;
        const uint32_t finished = row.extra ? over(row.extra + 4 * x, ground) : ground;
        row.output[x] =
            weight ? mix(finished, mix(ground, over(row.photo + 4 * x, ground), row.cover[x]), weight) : finished;
    }
}

static void shade_alpha(canvas_row row) {
    for (ptrdiff_t x = row.first; x < row.end; x++)
        row.output[x] = row.cover[x] * (uint32_t)GREY_STEP;
}

// A grey photo that glows red, then yellow, as the probability nears a half.
static void shade_uncertainty(canvas_row row) {
    for (ptrdiff_t x = row.first; x < row.end; x++) {
        const unsigned char *pixel = row.photo + 4 * x;
        const uint32_t grey = (pixel[0] + 2U * pixel[1] + pixel[2]) / 4;
        const uint32_t light = BACKGROUND_LIGHT + (SUBJECT_LIGHT - BACKGROUND_LIGHT) * row.cover[x] / 255U;
        const uint32_t doubt = row.extra ? row.extra[x] * (255U - row.extra[x]) / 64 : 0;
        row.output[x] = mix(grey * light / 256 * GREY_STEP, mix(SOME_DOUBT_COLOUR, FULL_DOUBT_COLOUR, doubt),
                            doubt < 128 ? 2 * doubt : 255);
    }
}

static bool is_same_stretch(const unsigned char *one, const unsigned char *other) {
    return memcmp(one, other, STRETCH) == 0;
}

// The distance to where the cover is a half is about its difference from a half over its slope.
static void outline_pixel(const canvas_row *row, int x, int unit) {
    const int across = row->cover[x + unit] - row->cover[x - unit], down = row->below[x] - row->above[x];
    if (!across && !down)
        return;
    const float slope = sqrtf((float)(across * across + down * down)) / 2;
    const float strength = 1.5F - fabsf((float)row->cover[x] - 127.5F) / slope;
    if (strength > 0)
        row->output[x] = mix(row->output[x], OUTLINE_COLOUR, strength < 1 ? (uint32_t)(255 * strength) : 255);
}

static void draw_outline(canvas_row row, int unit) {
    const int end = row.end < row.width - unit ? row.end : row.width - unit;
    for (int start = row.first > unit ? row.first : unit; start < end; start += STRETCH) {
        const bool is_flat = start + STRETCH <= end && is_same_stretch(row.above + start, row.below + start) &&
                             is_same_stretch(row.cover + start - unit, row.cover + start + unit);
        for (int x = start; !is_flat && x < start + STRETCH && x < end; x++)
            outline_pixel(&row, x, unit);
    }
}

static void tint(canvas_row row, const unsigned char *hints, int blank, uint32_t on_white, uint32_t on_black) {
    unsigned char blanks[STRETCH];
    memset(blanks, blank, sizeof blanks);
    for (int start = row.first; start < row.end; start += STRETCH) {
        const bool is_blank = start + STRETCH <= row.end && is_same_stretch(hints + start, blanks);
        for (int x = start; !is_blank && x < start + STRETCH && x < row.end; x++)
            if (hints[x] != blank)
                row.output[x] = mix(row.output[x], hints[x] ? on_white : on_black, HINT_SHARE);
    }
}

void shade_row(const shading *style, const canvas_row *row) {
    switch (style->mode) {
    case VIEW_OVERLAY:
        shade_photo(style, *row);
        dim_background(*row);
        draw_outline(*row, style->unit);
        break;
    case VIEW_CHECKERBOARD:
    case VIEW_SOLID:
        shade_cutout(style, *row);
        break;
    case VIEW_ALPHA:
        shade_alpha(*row);
        break;
    case VIEW_UNCERTAINTY:
        shade_uncertainty(*row);
        break;
    case VIEW_ORIGINAL:
        shade_photo(style, *row);
        break;
    }
    if (row->labels) {
        tint(*row, row->labels, CUTOUT_UNDECIDED, KEEP_COLOUR, REMOVE_COLOUR);
        tint(*row, row->edges, 0, EDGE_COLOUR, EDGE_COLOUR);
    }
}
