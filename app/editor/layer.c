#include "editor/layer.h"

#include "base/parallel.h"
#include "project/box.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_SIDE = 128, STRETCH = 64 };

static const union {
    unsigned char bytes[4];
    uint32_t word;
} opaque_black = {{0, 0, 0, 255}};

static bool are_opaque(const uint32_t *pixels, size_t count) {
    uint32_t in_all = opaque_black.word;
    for (size_t i = 0; i < count; i++)
        in_all &= pixels[i];
    return in_all == opaque_black.word;
}

static bool are_zero(const uint32_t *pixels, size_t count) {
    uint32_t in_any = 0;
    for (size_t i = 0; i < count; i++)
        in_any |= pixels[i];
    return !in_any;
}

static bool check_opaque(void *pixels, size_t first, size_t end) {
    return are_opaque((const uint32_t *)pixels + first, end - first);
}

// Most stretches of a cutout stay as they are.
static bool premultiply(void *pixels, size_t first, size_t end) {
    for (size_t start = first; start < end; start += STRETCH) {
        uint32_t *stretch = (uint32_t *)pixels + start;
        const size_t count = end - start < STRETCH ? end - start : STRETCH;
        if (are_zero(stretch, count) || are_opaque(stretch, count))
            continue;
        for (unsigned char *pixel = (unsigned char *)stretch; pixel < (unsigned char *)(stretch + count); pixel += 4)
            for (int c = 0; c < 3; c++)
                pixel[c] = (unsigned char)((pixel[c] * pixel[3] + 127) / 255);
    }
    return true;
}

static bool unpremultiply(void *pixels, size_t first, size_t end) {
    for (unsigned char *pixel = (unsigned char *)pixels + 4 * first; pixel < (unsigned char *)pixels + 4 * end;
         pixel += 4)
        for (int c = 0; c < 3 && pixel[3] && pixel[3] != 255; c++)
            pixel[c] = (unsigned char)((pixel[c] * 255 + pixel[3] / 2) / pixel[3]);
    return true;
}

static bool on_all_pixels(const cutout_image *colours, parallel_task *task) {
    return parallel_for((size_t)colours->width * (size_t)colours->height, parallel_step(4), task, colours->pixels);
}

static void halve_grey(const unsigned char *top, const unsigned char *bottom, unsigned char *restrict half,
                       size_t count) {
    for (size_t x = 0; x < count; x++)
        half[x] = (unsigned char)((top[2 * x] + top[2 * x + 1] + bottom[2 * x] + bottom[2 * x + 1] + 2) / 4);
}

// Two channels share each sum.
static void halve_colours(const uint32_t *top, const uint32_t *bottom, uint32_t *restrict half, size_t count) {
    const uint32_t even = 0x00ff00ff, rounding = 0x00020002;
    for (size_t x = 0; x < count; x++) {
        const uint32_t a = top[2 * x], b = top[2 * x + 1], c = bottom[2 * x], d = bottom[2 * x + 1];
        const uint32_t low = (a & even) + (b & even) + (c & even) + (d & even) + rounding;
        const uint32_t high = (a >> 8 & even) + (b >> 8 & even) + (c >> 8 & even) + (d >> 8 & even) + rounding;
        half[x] = (low >> 2 & even) | (high << 6 & ~even);
    }
}

// Fills rows of the level that follows the one in `user`.
static bool halve(void *user, size_t first, size_t end) {
    const picture *levels = user;
    const cutout_image *whole = &levels[0].image;
    const size_t width = (size_t)whole->width, size = (size_t)cutout_format_size(whole->format);
    for (int y = (int)first; y < (int)end; y++) {
        const unsigned char *top = cutout_image_row(whole, 2 * y);
        const unsigned char *bottom = 2 * y + 1 < whole->height ? cutout_image_row(whole, 2 * y + 1) : top;
        unsigned char *half = cutout_image_row(&levels[1].image, y);
        if (whole->format == CUTOUT_GREY)
            halve_grey(top, bottom, half, width / 2);
        else
            halve_colours((const void *)top, (const void *)bottom, (void *)half, width / 2);
        if (width % 2)
            memcpy(half + width / 2 * size, top + (width - 1) * size, size);
    }
    return true;
}

static bool add_levels(layer *made, app_error *error) {
    for (; made->count < MAX_LEVELS; made->count++) {
        picture *last = &made->levels[made->count - 1], *half = last + 1;
        const cutout_image whole = last->image;
        if (whole.width <= SMALLEST_SIDE && whole.height <= SMALLEST_SIDE)
            break;
        if (!picture_create(half, (whole.width + 1) / 2, (whole.height + 1) / 2, whole.format, error)) {
            layer_free(made);
            return false;
        }
        const size_t row_size = (size_t)half->image.width * (size_t)cutout_format_size(whole.format);
        parallel_for((size_t)half->image.height, parallel_step(row_size), halve, last);
    }
    return true;
}

bool layer_create(layer *made, picture *source, cutout_box area, app_error *error) {
    const bool has_colours = source->image.format == CUTOUT_RGBA;
    free(source->deep);
    source->deep = NULL;
    *made = (layer){.levels = {*source}, .count = 1, .area = area};
    made->opaque = has_colours && on_all_pixels(&source->image, check_opaque);
    if (has_colours && !made->opaque)
        on_all_pixels(&source->image, premultiply);
    *source = (picture){0};
    return add_levels(made, error);
}

bool layer_of_photo(layer *made, const picture *photo, app_error *error) {
    const cutout_box area = box_of_image(&photo->image);
    if (on_all_pixels(&photo->image, check_opaque)) {
        *made = (layer){.levels = {*photo}, .count = 1, .area = area, .opaque = true, .borrowed = true};
        return add_levels(made, error);
    }
    picture copy = {0};
    const bool done = picture_copy_pixels(photo, &copy, error) &&
                      (colour_space_assign(&copy.space, &photo->space) || app_fail_memory(error)) &&
                      layer_create(made, &copy, area, error);
    picture_free(&copy);
    return done;
}

bool layer_samples_to_srgb(const layer *source, const cutout_image *samples, app_error *error) {
    const colour_space *space = &source->levels[0].space;
    if (colour_spaces_match(space, &(colour_space){0}))
        return true;
    picture converted = {.image = *samples};
    on_all_pixels(samples, unpremultiply);
    const bool done = (colour_space_assign(&converted.space, space) || app_fail_memory(error)) &&
                      picture_convert(&converted, NULL, error);
    on_all_pixels(samples, premultiply);
    bytes_free(&converted.space.profile);
    return done;
}

void layer_free(layer *unwanted) {
    for (int i = unwanted->borrowed; i < unwanted->count; i++)
        picture_free(&unwanted->levels[i]);
    *unwanted = (layer){0};
}
