// What the files of this folder share: one decoder and one encoder a format.
#ifndef APP_IMAGE_CODEC_H
#define APP_IMAGE_CODEC_H

#include "image/picture.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const bool little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
static const double inches_per_metre = 1 / 0.0254, centimetres_per_inch = 2.54;

// One file on its way to pixels. Whatever a decoder leaves in `picture` is freed for it, also after a failure.
typedef struct decoding {
    const byte_array *file;
    size_t max_pixels;
    bool header_only; // stop once the size is known
    bool values_only; // for a hint: colour spaces do not matter, and opaque grey may come as CUTOUT_GREY
    app_error *error;

    const char *format_name;
    picture picture; // as stored; the profile may still be a grey or CMYK one
    int orientation; // EXIF's 1 to 8; anything else is upright
    bool lossy;
    int palette_size;
    unsigned char palette[256][3];
} decoding;

// Runs the right decoder, and turns the picture upright.
bool decode_file(decoding *job, const char *name);

// A decoder calls this as soon as it knows the size, and allocate() if it goes on to the pixels.
bool decoding_accept_size(decoding *job, uint64_t width, uint64_t height);
bool decoding_allocate(decoding *job, cutout_format format, bool deep);

// Fails with a codec's own words, or because the file is cut short.
bool decoding_fail(decoding *job, const char *reason);
bool decoding_truncated(decoding *job);
bool decoding_refuse(decoding *job, const char *format_name);

bool decode_png(decoding *job);
bool decode_jpeg(decoding *job);
bool decode_webp(decoding *job);
bool decode_tiff(decoding *job);
bool decode_bmp(decoding *job);

// One result on its way to a file.
typedef struct encoder {
    const picture *picture;
    const byte_array *profile; // the picture's colour space as ICC; empty for sRGB
    int quality;
    byte_array *file;
    app_error *error;
} encoder;

bool encode_png(encoder *job);
bool encode_jpeg(encoder *job);
bool encode_webp(encoder *job);
bool encode_tiff(encoder *job);
bool encode_coco(encoder *job);
bool encode_svg(encoder *job);

// png_read.c
struct png_struct_def;
void ignore_png_warning(struct png_struct_def *png, const char *message);

// exif.c. Reading takes the orientation, and the resolution and colour space where the file gave none.
void exif_read(decoding *job, const unsigned char *block, size_t size);
bool exif_of_resolution(resolution dots, byte_array *block);

// orient.c
bool orientation_swaps_axes(int orientation);
bool turn_upright(picture *stored, int orientation, app_error *error);

// colour.c
bool colour_space_make_rgb(colour_space *space, app_error *error); // widens a grey profile, and drops a damaged one
bool colour_space_describe(const colour_space *space, byte_array *profile, app_error *error); // gamma as ICC
void inks_to_srgb(picture *inks, bool inverted); // C, M, Y and K, in the places of R, G, B and A

static inline size_t pixel_count(const cutout_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

// A row at the picture's full depth.
static inline unsigned char *stored_row(const picture *pixels, int y) {
    return pixels->deep ? (unsigned char *)(pixels->deep + 4 * (size_t)y * pixels->image.width)
                        : cutout_image_row(&pixels->image, y);
}

static inline size_t stored_row_size(const picture *pixels) {
    return (size_t)pixels->image.width * (size_t)cutout_format_size(pixels->image.format) * (pixels->deep ? 2 : 1);
}

// sample x share / 255, rounded, in 16 bits throughout.
static inline unsigned char scale_sample(unsigned char sample, unsigned char share) {
    return (unsigned char)((uint16_t)(sample * share + 127) / 255);
}

static inline unsigned char narrow_sample(unsigned sample) {
    return (unsigned char)((sample + 128) / 257);
}

#endif
