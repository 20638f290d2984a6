#include "editor/layer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_SIDE = 128,
    BLOCKY_ZOOM = 6, // zoomed in this far, pixels are shown as squares
    ONE = 256,       // of interpolation weights
};

static bool is_opaque(const unsigned char *row, int width) {
    static const union {
        unsigned char bytes[4];
        uint32_t word;
    } alpha = {{0, 0, 0, 255}};
    uint32_t shared = alpha.word;
    for (const uint32_t *pixel = (const uint32_t *)row, *end = pixel + width; pixel < end; pixel++)
        shared &= *pixel;
    return shared == alpha.word;
}

// Most pixels of a cutout are opaque, or zero throughout, and stay as they are.
static void premultiply(unsigned char *row, int width) {
    for (unsigned char *pixel = row; pixel < row + 4 * (size_t)width; pixel += 4)
        if (pixel[3] != 255 && *(const uint32_t *)pixel)
            for (int c = 0; c < 3; c++)
                pixel[c] = (unsigned char)((pixel[c] * pixel[3] + 127) / 255);
}

static bool prepare_colours(layer *made, app_error *error) {
    const cutout_image *image = &made->levels[0].image;
    if (!picture_convert(&made->levels[0], NULL, error))
        return false;
    made->opaque = true;
    for (int y = 0; y < image->height; y++)
        if (!is_opaque(cutout_image_row(image, y), image->width)) {
            premultiply(cutout_image_row(image, y), image->width);
            made->opaque = false;
        }
    return true;
}

// Inlined with a constant `size`, these loops vectorise.
static inline void halve_row(const unsigned char *restrict top, const unsigned char *restrict bottom,
                             unsigned char *restrict half, size_t width, size_t size) {
    for (size_t x = 0; x < width / 2; x++)
        for (size_t c = 0; c < size; c++) {
            const size_t at = 2 * x * size + c;
            half[x * size + c] = (unsigned char)((top[at] + top[at + size] + bottom[at] + bottom[at + size] + 2) / 4);
        }
    if (width % 2)
        memcpy(half + width / 2 * size, top + (width - 1) * size, size);
}

static bool halve(const cutout_image *whole, picture *half, app_error *error) {
    if (!picture_create(half, (whole->width + 1) / 2, (whole->height + 1) / 2, whole->format, error))
        return false;
    for (int y = 0; y < whole->height; y += 2) {
        const unsigned char *top = cutout_image_row(whole, y);
        const unsigned char *bottom = y + 1 < whole->height ? cutout_image_row(whole, y + 1) : top;
        if (whole->format == CUTOUT_GREY)
            halve_row(top, bottom, cutout_image_row(&half->image, y / 2), (size_t)whole->width, 1);
        else
            halve_row(top, bottom, cutout_image_row(&half->image, y / 2), (size_t)whole->width, 4);
    }
    return true;
}

static bool add_levels(layer *made, app_error *error) {
    for (; made->count < MAX_LEVELS; made->count++) {
        const cutout_image *last = &made->levels[made->count - 1].image;
        if (last->width <= SMALLEST_SIDE && last->height <= SMALLEST_SIDE)
            break;
        if (!halve(last, &made->levels[made->count], error))
            return false;
    }
    return true;
}

bool layer_create(layer *made, picture *source, cutout_box area, app_error *error) {
    *made = (layer){.levels = {*source}, .count = 1, .area = area};
    *source = (picture){0};
    const bool done =
        (made->levels[0].image.format == CUTOUT_GREY || prepare_colours(made, error)) && add_levels(made, error);
    if (!done)
        layer_free(made);
    return done;
}

void layer_free(layer *unwanted) {
    for (int i = 0; i < unwanted->count; i++)
        picture_free(&unwanted->levels[i]);
    *unwanted = (layer){0};
}

// How one direction of a level lies on the screen.
typedef struct axis {
    double start, zoom; // in screen pixels: its first edge, and the side of its pixels
    int length;
    bool blocky;
} axis;

// A screen pixel is `weight` of the level's pixel `second` and the rest of `first`.
typedef struct tap {
    int first, second;
    unsigned weight;
} tap;

static tap tap_at(const axis *along, int pixel) {
    const double exact = (pixel + 0.5 - along->start) / along->zoom - 0.5;
    const double at = fmin(fmax(along->blocky ? round(exact) : exact, 0), along->length - 1);
    const int first = (int)at;
    return (tap){first, first + (first + 1 < along->length), (unsigned)lround((at - first) * ONE)};
}

static void blend_rows(const unsigned char *restrict upper, const unsigned char *restrict lower, uint16_t weight,
                       unsigned char *restrict blend, size_t from, size_t to) {
    for (size_t i = from; i < to; i++)
        blend[i] = (unsigned char)((uint16_t)(upper[i] * (ONE - weight) + lower[i] * weight + ONE / 2) / ONE);
}

static void stretch_grey(const unsigned char *row, const tap *taps, unsigned char *restrict out, int count) {
    for (int x = 0; x < count; x++)
        out[x] = (unsigned char)((row[taps[x].first] * (ONE - taps[x].weight) + row[taps[x].second] * taps[x].weight +
                                  ONE / 2) /
                                 ONE);
}

// Two channels share each multiplication.
static void stretch_colour(const uint32_t *row, const tap *taps, uint32_t *restrict out, int count) {
    const uint32_t even = 0x00ff00ff, half = 0x00800080;
    for (int x = 0; x < count; x++) {
        const uint32_t a = row[taps[x].first], b = row[taps[x].second], weight = taps[x].weight;
        const uint32_t low = (a & even) * (ONE - weight) + (b & even) * weight + half;
        const uint32_t high = (a >> 8 & even) * (ONE - weight) + (b >> 8 & even) * weight + half;
        out[x] = (low >> 8 & even) | (high & ~even);
    }
}

static bool resample(const cutout_image *level, const axis *across, const axis *down, cutout_box part,
                     const cutout_image *image, app_error *error) {
    const size_t size = (size_t)cutout_format_size(level->format);
    tap *taps = calloc((size_t)part.width, sizeof *taps);
    void *blend = calloc((size_t)level->width, size);
    const bool ready = taps && blend;
    for (int x = 0; ready && x < part.width; x++)
        taps[x] = tap_at(across, part.x + x);
    for (int y = part.y; ready && y < part.y + part.height; y++) {
        const tap rows = tap_at(down, y);
        blend_rows(cutout_image_row(level, rows.first), cutout_image_row(level, rows.second), (uint16_t)rows.weight,
                   blend, (size_t)taps[0].first * size, (size_t)(taps[part.width - 1].second + 1) * size);
        void *out = cutout_image_row(image, y) + (size_t)part.x * size;
        if (level->format == CUTOUT_GREY)
            stretch_grey(blend, taps, out, part.width);
        else
            stretch_colour(blend, taps, out, part.width);
    }
    free(blend);
    free(taps);
    return ready || app_fail_memory(error);
}

static void clear(const cutout_image *image, cutout_box part) {
    const size_t size = (size_t)cutout_format_size(image->format);
    for (int y = part.y; y < part.y + part.height; y++)
        memset(cutout_image_row(image, y) + (size_t)part.x * size, 0, (size_t)part.width * size);
}

bool layer_sample(const layer *source, const view *seen, cutout_box part, const cutout_image *image, app_error *error) {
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
    return resample(level, &across, &down, covered, image, error);
}
