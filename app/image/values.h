// What trimaps and masks share: files whose values are labels, not colours.
#ifndef APP_IMAGE_VALUES_H
#define APP_IMAGE_VALUES_H

#include "image/codec.h"

// A hint after decoding, with one pass of facts about it.
typedef struct hint_file {
    decoding decoded;
    int darkest, brightest; // of the grey values, leaving out what is transparent
    int visible_alpha;      // a pixel with less is transparent: half the file's strongest alpha, as on a faint layer
    bool indices;           // class numbers such as 0, 1 and 2, which would all pass for black, and perhaps 255
    bool coloured;
    bool translucent; // some alpha is below 255
} hint_file;

// Free `decoded.picture` afterwards, whether it worked or not.
bool hint_decode(const byte_array *file, const char *name, size_t max_pixels, hint_file *hint, app_error *error);

// The pixel as RGBA, whatever the format.
static inline void hint_pixel(const cutout_image *image, size_t index, unsigned char pixel[4]) {
    const unsigned char *pixels = image->pixels;
    for (int c = 0; c < 4; c++)
        pixel[c] = image->format == CUTOUT_RGBA ? pixels[4 * index + c] : c < 3 ? pixels[index] : 255;
}

static inline unsigned char grey_of(const unsigned char colour[3]) {
    return (unsigned char)((colour[0] + 2 * colour[1] + colour[2] + 2) / 4);
}

static inline uint32_t packed_colour(const unsigned char colour[3]) {
    return (uint32_t)colour[0] << 16 | (uint32_t)colour[1] << 8 | colour[2];
}

// Moves the hint's pixels into `plane` as grey values, with `transparent` for those that are.
void hint_take_grey(hint_file *hint, unsigned char transparent, picture *plane);

enum { LISTED_VALUES = 8 };

// The commonest visible values, commonest first.
typedef struct value_list {
    size_t distinct;
    struct value_count {
        uint32_t colour; // as packed_colour() gives it
        size_t pixels;
    } commonest[LISTED_VALUES];
    char text[LISTED_VALUES * 24 + 48]; // for a message
} value_list;

value_list hint_list_values(const hint_file *hint);

// legend.c: labels the pixels that the legend names.
struct trimap_legend;
bool legend_apply(const struct trimap_legend *legend, const hint_file *hint, picture *trimap, app_error *error);

// ringing.c: turns the grey values of a lossy trimap into labels.
bool label_lossy_trimap(picture *trimap, app_error *error);

#endif
