// Bilinear interpolation on the level nearest above the screen's resolution: down the rows first, then along each.
#include "editor/sample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCKY_ZOOM = 6, // zoomed in this far, pixels are shown as squares
    ONE = 256,       // of interpolation weights
    STRETCH = 32,    // grey pixels that are filled at once where they are alike
};

// How one direction of a level lies on the screen.
typedef struct axis {
    double start, zoom; // in screen pixels: its first edge, and the side of its pixels
    int length;
    bool blocky;
} axis;

// A screen pixel is `weight` of the level's pixel after `first`, and the rest of that one.
typedef struct tap {
    int first;
    unsigned weight;
} tap;

static tap tap_at(const axis *along, int pixel) {
    const double exact = (pixel + 0.5 - along->start) / along->zoom - 0.5;
    const double at = fmin(fmax(along->blocky ? round(exact) : exact, 0), along->length - 1);
    return (tap){(int)at, (unsigned)((at - (int)at) * ONE + 0.5)};
}

static void blend_rows(const unsigned char *upper, const unsigned char *lower, uint16_t weight,
                       uint16_t *restrict blend, size_t from, size_t to) {
    for (size_t i = from; i < to; i++)
        blend[i] = (uint16_t)(upper[i] * (ONE - weight) + lower[i] * weight + ONE / 2) / ONE;
}

static void stretch_grey(const uint16_t *row, const tap *taps, unsigned char *restrict out, int count) {
    for (int start = 0; start < count; start += STRETCH) {
        const int end = start + STRETCH < count ? start + STRETCH : count;
        const uint16_t *first = row + taps[start].first, *last = row + taps[end - 1].first;
        if (memcmp(first, first + 1, (size_t)(last + 1 - first) * sizeof *row) == 0) {
            memset(out + start, *first, (size_t)(end - start));
            continue;
        }
        for (int x = start; x < end; x++) {
            const uint16_t *pair = row + taps[x].first;
            out[x] = (unsigned char)((pair[0] * (ONE - taps[x].weight) + pair[1] * taps[x].weight + ONE / 2) / ONE);
        }
    }
}

// A pixel's four channels share one multiplication. What a channel borrows in the difference, the sum pays back.
static void stretch_colours(const uint16_t *row, const tap *taps, uint16_t *restrict sums, unsigned char *restrict out,
                            int count) {
    for (ptrdiff_t x = 0; x < count; x++) {
        uint64_t left, right;
        memcpy(&left, row + 4 * (ptrdiff_t)taps[x].first, sizeof left);
        memcpy(&right, row + 4 * (ptrdiff_t)taps[x].first + 4, sizeof right);
        const uint64_t sum = left * ONE + (right - left) * taps[x].weight;
        memcpy(sums + 4 * x, &sum, sizeof sum);
    }
    for (ptrdiff_t i = 0; i < 4 * (ptrdiff_t)count; i++)
        out[i] = (unsigned char)((uint16_t)(sums[i] + ONE / 2) / ONE);
}

// The blended row has a spare pixel at its end, which taps give no weight.
static bool resample(const cutout_image *level, const axis *across, const axis *down, cutout_box part,
                     const cutout_image *image) {
    const size_t size = (size_t)cutout_format_size(level->format);
    tap *taps = calloc((size_t)part.width, sizeof *taps);
    uint16_t *blend = calloc((size_t)level->width + 1, size * sizeof *blend);
    uint16_t *sums = calloc((size_t)part.width, size * sizeof *sums);
    const bool ready = taps && blend && sums;
    for (int x = 0; ready && x < part.width; x++)
        taps[x] = tap_at(across, part.x + x);
    for (int y = part.y; ready && y < part.y + part.height; y++) {
        const tap rows = tap_at(down, y), last = taps[part.width - 1];
        blend_rows(cutout_image_row(level, rows.first), cutout_image_row(level, rows.first + (rows.weight > 0)),
                   (uint16_t)rows.weight, blend, (size_t)taps[0].first * size,
                   (size_t)(last.first + 1 + (last.weight > 0)) * size);
        unsigned char *out = cutout_image_row(image, y) + (size_t)part.x * size;
        if (level->format == CUTOUT_GREY)
            stretch_grey(blend, taps, out, part.width);
        else
            stretch_colours(blend, taps, sums, out, part.width);
    }
    free(sums);
    free(blend);
    free(taps);
    return ready;
}

static void clear(const cutout_image *image, cutout_box part) {
    const size_t size = (size_t)cutout_format_size(image->format);
    for (int y = part.y; y < part.y + part.height; y++)
        memset(cutout_image_row(image, y) + (size_t)part.x * size, 0, (size_t)part.width * size);
}

bool sample_layer(const layer *source, const view *seen, cutout_box part, const cutout_image *image) {
    const cutout_box area = source->area, covered = box_intersection(view_box(seen, area), part);
    if (covered.width < part.width || covered.height < part.height)
        clear(image, part);
    if (!covered.width)
        return true;
    const placement *photo = &seen->photo;
    const cutout_image *full = &source->levels[0].image;
    const double zoom_x = photo->scale * area.width / full->width, zoom_y = photo->scale * area.height / full->height;
    const int index = (int)fmin(fmax(floor(-log2(zoom_x)), 0), source->count - 1);
    const cutout_image *level = &source->levels[index].image;
    const bool blocky = seen->zoomed && !source->coarse && zoom_x >= BLOCKY_ZOOM;
    const axis across = {photo->x + photo->scale * area.x, ldexp(zoom_x, index), level->width, blocky};
    const axis down = {photo->y + photo->scale * area.y, ldexp(zoom_y, index), level->height, blocky};
    return resample(level, &across, &down, covered, image);
}
