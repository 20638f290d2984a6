#include "image/values.h"

#include "base/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TINT = 48, // channels that differ by no more are still grey
    HIGHEST_INDEX = 4,
};

// Array libraries save small numbers in 16-bit files without scaling them.
static void unscale_small_values(const picture *stored) {
    const size_t samples = stored->deep ? 4 * pixel_count(&stored->image) : 0;
    for (size_t i = 0; i < samples; i++)
        if (i % 4 != 3 && stored->deep[i] > 255)
            return;
    for (size_t i = 0; i < samples; i++)
        if (i % 4 != 3)
            ((unsigned char *)stored->image.pixels)[i] = (unsigned char)stored->deep[i];
}

static void survey_rgba(hint_file *hint, const unsigned char *pixels, size_t count, bool present[256]) {
    int weakest = 255, strongest = 1, tint = 0;
    for (size_t i = 0; i < count; i++) {
        weakest = smaller(weakest, pixels[4 * i + 3]);
        strongest = larger(strongest, pixels[4 * i + 3]);
    }
    const int visible = (strongest + 1) / 2;
    for (const unsigned char *p = pixels; p < pixels + 4 * count; p += 4) {
        const bool repeats = p > pixels && memcmp(p, p - 4, 4) == 0;
        if (!repeats && p[3] >= visible) {
            present[grey_of(p)] = true;
            tint = larger(tint, larger(p[0], larger(p[1], p[2])) - smaller(p[0], smaller(p[1], p[2])));
        }
    }
    hint->visible_alpha = visible;
    hint->coloured = tint > TINT;
    hint->translucent = weakest < 255;
}

static void survey(hint_file *hint, const cutout_image *image) {
    const unsigned char *pixels = image->pixels;
    const size_t count = pixel_count(image);
    bool present[256] = {false};
    if (image->format == CUTOUT_RGBA)
        survey_rgba(hint, pixels, count, present);
    else
        for (size_t i = 0; i < count; i++)
            present[pixels[i]] = true;
    int small = 0, between = 0;
    hint->darkest = 255;
    for (int value = 0; value < 256; value++) {
        if (present[value]) {
            hint->darkest = smaller(hint->darkest, value);
            hint->brightest = value;
            small += value <= HIGHEST_INDEX;
            between += value > HIGHEST_INDEX && value < 255;
        }
    }
    hint->indices = small > 1 && !between;
}

bool hint_decode(const byte_array *file, const char *name, size_t max_pixels, hint_file *hint, app_error *error) {
    *hint = (hint_file){.decoded = {.file = file, .max_pixels = max_pixels, .values_only = true, .error = error}};
    if (!decode_file(&hint->decoded, name))
        return false;
    unscale_small_values(&hint->decoded.picture);
    survey(hint, &hint->decoded.picture.image);
    return true;
}

void hint_take_grey(hint_file *hint, unsigned char transparent, picture *plane) {
    cutout_image *image = &hint->decoded.picture.image;
    unsigned char *pixels = image->pixels;
    const size_t count = pixel_count(image);
    if (image->format == CUTOUT_RGBA && count) {
        for (size_t i = 0; i < count; i++)
            pixels[i] = pixels[4 * i + 3] < hint->visible_alpha ? transparent : grey_of(pixels + 4 * i);
        unsigned char *shrunk = realloc(pixels, count);
        pixels = shrunk ? shrunk : pixels;
    }
    *plane = (picture){.image = {pixels, image->width, image->height, 0, CUTOUT_GREY}};
    image->pixels = NULL;
}

static void rank(value_list *list, struct value_count value) {
    list->distinct++;
    for (int i = 0; i < LISTED_VALUES; i++) {
        const struct value_count held = list->commonest[i];
        if (value.pixels > held.pixels) {
            list->commonest[i] = value;
            value = held;
        }
    }
}

static void print_value(byte_array *text, const decoding *decoded, uint32_t colour) {
    int index = 0;
    while (index < decoded->palette_size && packed_colour(decoded->palette[index]) != colour)
        index++;
    const bool grey = colour == 0x010101 * (colour & 255);
    bytes_print(text, grey ? "%u" : "#%06x", (unsigned)(grey ? colour & 255 : colour));
    if (index < decoded->palette_size && colour != 0x010101U * index)
        bytes_print(text, " (index %d)", index);
}

static void print_list(value_list *list, const decoding *decoded) {
    byte_array text = {0};
    bytes_print(&text, "%s", list->distinct ? "" : "none");
    for (size_t i = 0; i < list->distinct && i < LISTED_VALUES; i++) {
        bytes_print(&text, "%s", i ? ", " : "");
        print_value(&text, decoded, list->commonest[i].colour);
    }
    if (list->distinct > LISTED_VALUES)
        bytes_print(&text, " and %zu more", list->distinct - LISTED_VALUES);
    snprintf(list->text, sizeof list->text, "%s", text.failed ? "" : (const char *)text.data);
    bytes_free(&text);
}

value_list hint_list_values(const hint_file *hint) {
    const cutout_image *image = &hint->decoded.picture.image;
    value_list list = {0};
    uint32_t *counts = calloc((size_t)1 << 24, sizeof *counts); // only the pages of colours that occur take memory
    const size_t count = counts ? pixel_count(image) : 0;
    for (int pass = 0; pass < 2; pass++) { // the first counts; the second ranks each colour as it first meets it
        for (size_t i = 0; i < count; i++) {
            unsigned char pixel[4];
            hint_pixel(image, i, pixel);
            const uint32_t colour = packed_colour(pixel);
            if (pass == 0) {
                counts[colour] += pixel[3] >= hint->visible_alpha;
            } else if (counts[colour]) {
                rank(&list, (struct value_count){colour, counts[colour]});
                counts[colour] = 0;
            }
        }
    }
    free(counts);
    print_list(&list, &hint->decoded);
    return list;
}
