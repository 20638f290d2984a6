// Pictures in memory, with what has to travel along from a photo to its results.
#ifndef APP_IMAGE_PICTURE_H
#define APP_IMAGE_PICTURE_H

#include "base/bytes.h"
#include "base/error.h"

#include <cutout/matte.h>

#include <stdint.h>

// What the stored values mean. All zero is sRGB.
typedef struct colour_space {
    byte_array profile;       // ICC, always for RGB; it overrides the rest
    double gamma;             // the encoding exponent of a PNG, such as 1 / 2.2; 0: not given
    double chromaticities[8]; // x and y of white, red, green and blue; 0: not given
} colour_space;

typedef struct resolution {
    double x, y;     // pixels an inch; 0: not given
    bool ratio_only; // x and y have no unit, and only give the pixels' shape
} resolution;

// Owns its memory. Upright, with rows that have no padding.
typedef struct picture {
    cutout_image image; // CUTOUT_RGBA or CUTOUT_GREY
    uint16_t *deep;     // the same RGBA samples at 16 bits, if the file had more than 8; else null
    colour_space space;
    resolution resolution;
} picture;

// Overwrites `*created`. The pixels are not initialised.
bool picture_create(picture *created, int width, int height, cutout_format format, app_error *error);

// picture_create() over a picture, which may be {0}. Memory that is large enough is kept, which spares the system from
// clearing new pages.
bool picture_reshape(picture *reused, int width, int height, cutout_format format, app_error *error);

// Accepts {0}, and leaves it behind.
void picture_free(picture *unwanted);

// Replaces a picture, which may be {0}, with another's pixels and nothing else of it.
bool picture_copy_pixels(const picture *source, picture *copy, app_error *error);

// Gives a rendered RGBA cutout the photo's colour space, resolution and depth; a grey result gets the resolution.
// Pixels that finishing left alone get their 16-bit values back.
bool picture_inherit(picture *result, const picture *photo, const cutout_frame *frame, app_error *error);

// Replaces a space with a copy of another. Fails only for lack of memory.
bool colour_space_assign(colour_space *space, const colour_space *other);

// Whether both are described alike.
bool colour_spaces_match(const colour_space *a, const colour_space *b);

// Converts an RGBA picture, such as a backdrop, so that it looks the same in `space`. Null is sRGB. Drops `deep`.
bool picture_convert(picture *converted, const colour_space *space, app_error *error);

// Replaces an sRGB colour with the values that show it in `space`.
bool colour_convert(unsigned char colour[3], const colour_space *space, app_error *error);

// Reads "#rrggbb" or "#rgb".
bool colour_parse(const char *text, unsigned char colour[3]);

#endif
