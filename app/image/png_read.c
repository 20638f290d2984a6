// Reading PNG, through libpng.
#include "image/codec.h"

#include <png.h>

#include <string.h>

typedef struct source {
    decoding *job;
    size_t at;
} source;

void ignore_png_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void stop_reading(png_structp png, png_const_charp message) {
    decoding_fail(png_get_error_ptr(png), message);
    png_longjmp(png, 1);
}

static void read_bytes(png_structp png, png_bytep data, size_t size) {
    source *from = png_get_io_ptr(png);
    if (size > from->job->file->size - from->at) {
        decoding_truncated(from->job);
        png_longjmp(png, 1);
    }
    memcpy(data, from->job->file->data + from->at, size);
    from->at += size;
}

static void read_colour_space(png_structp png, png_infop info, colour_space *space) {
    png_charp name;
    png_bytep profile;
    png_uint_32 size;
    int compression;
    double *xy = space->chromaticities;
    if (png_get_iCCP(png, info, &name, &compression, &profile, &size)) {
        bytes_append(&space->profile, profile, size);
    } else if (!png_get_valid(png, info, PNG_INFO_sRGB)) {
        png_get_gAMA(png, info, &space->gamma);
        png_get_cHRM(png, info, xy, xy + 1, xy + 2, xy + 3, xy + 4, xy + 5, xy + 6, xy + 7);
    }
}

static void read_description(png_structp png, png_infop info, decoding *job) {
    read_colour_space(png, info, &job->picture.space);
    png_uint_32 x, y, size;
    int unit;
    if (png_get_pHYs(png, info, &x, &y, &unit) && x && y) {
        const double scale = unit == PNG_RESOLUTION_METER ? 1 / inches_per_metre : 1;
        job->picture.resolution = (resolution){x * scale, y * scale, unit != PNG_RESOLUTION_METER};
    }
    png_bytep exif;
    if (png_get_eXIf_1(png, info, &size, &exif))
        exif_read(job, exif, size);
}

static void read_palette(png_structp png, png_infop info, decoding *job) {
    png_colorp palette;
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE &&
        png_get_PLTE(png, info, &palette, &job->palette_size))
        memcpy(job->palette, palette, sizeof *job->palette * job->palette_size);
}

static bool read_pixels(png_structp png, png_infop info, decoding *job) {
    const bool deep = png_get_bit_depth(png, info) == 16;
    const bool grey = job->values_only && !deep && png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY &&
                      !png_get_valid(png, info, PNG_INFO_tRNS);
    if (!decoding_allocate(job, grey ? CUTOUT_GREY : CUTOUT_RGBA, deep))
        return false;
    png_set_expand(png);
    if (little_endian)
        png_set_swap(png);
    if (!grey) {
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < job->picture.image.height; y++)
            png_read_row(png, stored_row(&job->picture, y), NULL);
    png_read_end(png, info); // EXIF may follow the pixels
    return true;
}

static bool read_file(png_structp png, png_infop info, source *from) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, from, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    read_palette(png, info, from->job);
    if (!decoding_accept_size(from->job, png_get_image_width(png, info), png_get_image_height(png, info)) ||
        (!from->job->header_only && !read_pixels(png, info, from->job)))
        return false;
    read_description(png, info, from->job);
    return true;
}

bool decode_png(decoding *job) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, job, stop_reading, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    const bool decoded = info ? read_file(png, info, &(source){job, 0}) : app_fail_memory(job->error);
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}
