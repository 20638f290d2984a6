// True masks, mattes and priors: grey pictures, cutouts, 0 and 1, or coloured regions on black.
#include "base/file.h"
#include "image/hint.h"
#include "image/values.h"

enum { VOC_NOT_SCORED = 0xe0e0c0 };

// Black and white regions with some transparency are a drawn mask; anything else with transparency is a cutout.
static bool is_cutout(const hint_file *hint) {
    if (!hint->translucent)
        return false;
    if (hint->coloured || hint->darkest > 0 || hint->brightest < 255)
        return true;
    const cutout_image *image = &hint->decoded.picture.image;
    const unsigned char *pixels = image->pixels;
    size_t pure = 0, between = 0;
    for (const unsigned char *p = pixels; p < pixels + 4 * pixel_count(image); p += 4)
        if (p[3] >= hint->visible_alpha)
            ++*(grey_of(p) == 0 || grey_of(p) == 255 ? &pure : &between);
    return between > pure / 4;
}

// Replaces each RGBA pixel with an opaque grey.
static void repaint(const cutout_image *image, unsigned char (*grey)(const unsigned char *pixel)) {
    unsigned char *pixels = image->pixels;
    for (unsigned char *p = pixels; p < pixels + 4 * pixel_count(image); p += 4) {
        p[0] = p[1] = p[2] = grey(p);
        p[3] = 255;
    }
}

static unsigned char alpha_of(const unsigned char *pixel) {
    return pixel[3];
}

static unsigned char region_of(const unsigned char *pixel) {
    if (packed_colour(pixel) == VOC_NOT_SCORED)
        return CUTOUT_UNDECIDED;
    return pixel[0] >= 64 || pixel[1] >= 64 || pixel[2] >= 64 ? 255 : 0;
}

// Regions are a few flat colours, of which black is one. A photo or a heat map is not.
static bool check_regions(const hint_file *hint, app_error *error) {
    const value_list values = hint_list_values(hint);
    size_t flat = 0;
    bool black = false;
    for (size_t i = 0; i < values.distinct && i < LISTED_VALUES; i++) {
        flat += values.commonest[i].pixels;
        black |= values.commonest[i].colour == 0;
    }
    return (black && flat > pixel_count(&hint->decoded.picture.image) / 4 * 3) ||
           app_fail(error, APP_BAD_INPUT,
                    "a mask is white or flat colours on black, or a cutout, but this one has the values %s",
                    values.text);
}

static void stretch(const cutout_image *mask, int black_up_to, int white_from) {
    unsigned char *pixels = mask->pixels;
    for (size_t i = 0, count = pixel_count(mask); i < count; i++)
        pixels[i] = pixels[i] <= black_up_to ? 0 : pixels[i] >= white_from ? 255 : pixels[i];
}

static bool extract(hint_file *hint, picture *mask, app_error *error) {
    const cutout_image *image = &hint->decoded.picture.image;
    const bool cutout = is_cutout(hint), indices = !cutout && hint->indices;
    if (indices && hint->brightest > 1)
        return app_fail(error, APP_BAD_INPUT, "cannot tell which of the values %s is the subject; save it as 0 and 255",
                        hint_list_values(hint).text);
    if (!cutout && hint->coloured && !check_regions(hint, error))
        return false;
    if (cutout || hint->coloured)
        repaint(image, cutout ? alpha_of : region_of);
    hint_take_grey(hint, 0, mask);
    if (indices)
        stretch(&mask->image, 0, 1);
    else if (hint->decoded.lossy && !cutout) // ringing is not a soft edge
        stretch(&mask->image, CUTOUT_BACKGROUND_MAX, CUTOUT_FOREGROUND_MIN);
    return true;
}

bool mask_decode(const byte_array *file, const char *name, size_t max_pixels, picture *mask, app_error *error) {
    *mask = (picture){0};
    hint_file hint;
    const bool decoded =
        hint_decode(file, name, max_pixels, &hint, error) && (extract(&hint, mask, error) || app_blame(error, name));
    picture_free(&hint.decoded.picture);
    return decoded;
}

bool mask_read(const char *path, size_t max_pixels, picture *mask, app_error *error) {
    *mask = (picture){0};
    byte_array file;
    const bool decoded =
        file_read(path, &file, error) && mask_decode(&file, file_input_name(path), max_pixels, mask, error);
    bytes_free(&file);
    return decoded;
}
