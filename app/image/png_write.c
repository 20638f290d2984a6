// Writing PNG. libpng writes the chunks; bands of rows are filtered and deflated apart, and each becomes one.
#include "base/parallel.h"
#include "image/codec.h"
#include "image/deflate.h"

#include <png.h>

#include <math.h>
#include <stdlib.h>

typedef struct bands {
    const picture *result;
    size_t rows, count; // in each, and of them
    deflated_piece *pieces;
} bands;

static void stop_writing(png_structp png, png_const_charp message) {
    app_fail(png_get_error_ptr(png), APP_CANNOT_WRITE, "cannot encode PNG: %s", message);
    png_longjmp(png, 1);
}

static void write_bytes(png_structp png, png_bytep data, size_t size) {
    bytes_append(png_get_io_ptr(png), data, size);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void write_description(png_structp png, png_infop info, const picture *result) {
    const colour_space *space = &result->space;
    const double *xy = space->chromaticities;
    if (space->profile.size)
        png_set_iCCP(png, info, "ICC profile", PNG_COMPRESSION_TYPE_BASE, space->profile.data,
                     (png_uint_32)space->profile.size);
    if (space->gamma > 0)
        png_set_gAMA(png, info, space->gamma);
    if (xy[1] > 0)
        png_set_cHRM(png, info, xy[0], xy[1], xy[2], xy[3], xy[4], xy[5], xy[6], xy[7]);
    const resolution dots = result->resolution;
    const double scale = dots.ratio_only ? 1 : inches_per_metre;
    if (dots.x > 0)
        png_set_pHYs(png, info, (png_uint_32)lround(dots.x * scale), (png_uint_32)lround(dots.y * scale),
                     dots.ratio_only ? PNG_RESOLUTION_UNKNOWN : PNG_RESOLUTION_METER);
}

// The Up filter: each byte less the one above it. 16-bit samples turn big-endian on the way.
static void filter_row(unsigned char *restrict out, const picture *result, int y) {
    const unsigned char *row = stored_row(result, y), *above = y ? stored_row(result, y - 1) : NULL;
    const size_t size = stored_row_size(result);
    *out++ = PNG_FILTER_VALUE_UP;
    for (size_t i = 0; i < size; i++)
        out[i] = (unsigned char)(row[i] - (above ? above[i] : 0));
    for (size_t i = 0; result->deep && little_endian && i + 1 < size; i += 2) {
        const unsigned char low = out[i];
        out[i] = out[i + 1];
        out[i + 1] = low;
    }
}

static bool deflate_band(void *user, size_t top, size_t bottom) {
    const bands *all = user;
    const size_t row_size = 1 + stored_row_size(all->result), size = row_size * (bottom - top), index = top / all->rows;
    unsigned char *filtered = malloc(size);
    if (!filtered)
        return false;
    for (size_t y = top; y < bottom; y++)
        filter_row(filtered + (y - top) * row_size, all->result, (int)y);
    const bool done = deflate_piece(filtered, size, index == 0, index == all->count - 1, &all->pieces[index]);
    free(filtered);
    return done;
}

static void write_pixels(png_structp png, const bands *all, byte_array *file) {
    enum { CHUNK_FRAME = 12 }; // its length, name and checksum
    size_t size = CHUNK_FRAME;
    for (size_t i = 0; i < all->count; i++)
        size += CHUNK_FRAME + all->pieces[i].bytes.size;
    bytes_reserve(file, size);
    for (size_t i = 0; i < all->count; i++)
        png_write_chunk(png, (png_const_bytep) "IDAT", all->pieces[i].bytes.data, all->pieces[i].bytes.size);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

static bool write_file(png_structp png, png_infop info, const bands *all, encoder *job) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    const cutout_image *image = &job->picture->image;
    png_set_write_fn(png, job->file, write_bytes, flush_nothing);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_benign_errors(png, 1); // a profile that libpng frowns on must not lose the result
    png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
    png_set_IHDR(png, info, image->width, image->height, job->picture->deep ? 16 : 8,
                 image->format == CUTOUT_GREY ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    write_description(png, info, job->picture);
    png_write_info(png, info);
    write_pixels(png, all, job->file);
    return true;
}

bool encode_png(encoder *job) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, job->error, stop_writing, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    const size_t height = (size_t)job->picture->image.height, rows = parallel_step(stored_row_size(job->picture));
    bands all = {job->picture, rows, parallel_parts(height, rows)};
    all.pieces = calloc(all.count, sizeof *all.pieces);
    const bool deflated =
        info && all.pieces && parallel_for(height, rows, deflate_band, &all) && deflate_seal(all.pieces, all.count);
    const bool encoded = deflated ? write_file(png, info, &all, job) : app_fail_memory(job->error);
    deflated_pieces_free(all.pieces, all.count);
    png_destroy_write_struct(&png, &info);
    return encoded;
}
