// Writing PNG. libpng writes the chunks, and ISA-L deflates the rows, several times as fast as zlib at its fastest.
#include "image/codec.h"

#include <isa-l/igzip_lib.h>
#include <png.h>

#include <math.h>
#include <stdlib.h>

enum { BAND_BYTES = 1 << 17 }; // filtered and deflated at a time, so that they stay in the cache
enum { OPENING_BYTES = 12 };

typedef struct deflater {
    struct isal_zstream stream;
    unsigned char tables[ISAL_DEF_LVL1_DEFAULT];
    unsigned char chunk[BAND_BYTES];
    unsigned char band[]; // BAND_BYTES and one more row
} deflater;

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
    for (size_t i = 0; result->deep && little_endian && i < size; i += 2) {
        const unsigned char low = out[i];
        out[i] = out[i + 1];
        out[i + 1] = low;
    }
}

// When ISA-L 2.30's main loop starts a stream, it hashes an address in place of the third byte, and about one file in
// 2,000 comes out with other bytes. A flush of too few bytes for that loop starts the stream without it.
static void deflate_opening(png_structp png, struct isal_zstream *stream) {
    stream->avail_in = OPENING_BYTES;
    stream->flush = SYNC_FLUSH;
    if (isal_deflate(stream) != COMP_OK)
        png_error(png, "deflating failed");
    stream->flush = NO_FLUSH;
}

static void deflate_band(png_structp png, deflater *work, size_t size, bool last) {
    struct isal_zstream *stream = &work->stream;
    stream->next_in = work->band;
    if (stream->total_in == 0 && size > OPENING_BYTES)
        deflate_opening(png, stream);
    stream->avail_in = (uint32_t)(work->band + size - stream->next_in);
    stream->end_of_stream = last;
    for (bool finished = false; stream->avail_in || (last && !finished);) {
        if (isal_deflate(stream) != COMP_OK)
            png_error(png, "deflating failed");
        finished = stream->internal_state.state == ZSTATE_END;
        if (!stream->avail_out || finished) {
            png_write_chunk(png, (png_const_bytep) "IDAT", work->chunk, sizeof work->chunk - stream->avail_out);
            stream->next_out = work->chunk;
            stream->avail_out = sizeof work->chunk;
        }
    }
}

static void write_pixels(png_structp png, deflater *work, const picture *result) {
    isal_deflate_init(&work->stream);
    work->stream.gzip_flag = IGZIP_ZLIB;
    work->stream.level = 1;
    work->stream.level_buf = work->tables;
    work->stream.level_buf_size = sizeof work->tables;
    work->stream.next_out = work->chunk;
    work->stream.avail_out = sizeof work->chunk;
    size_t filled = 0;
    for (int y = 0; y < result->image.height; y++) {
        filter_row(work->band + filled, result, y);
        filled += 1 + stored_row_size(result);
        const bool last = y == result->image.height - 1;
        if (filled >= BAND_BYTES || last) {
            deflate_band(png, work, filled, last);
            filled = 0;
        }
    }
}

static bool write_file(png_structp png, png_infop info, deflater *work, encoder *job) {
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
    write_pixels(png, work, job->picture);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return true;
}

bool encode_png(encoder *job) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, job->error, stop_writing, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    deflater *work = calloc(1, sizeof *work + BAND_BYTES + 1 + stored_row_size(job->picture));
    const bool encoded = info && work ? write_file(png, info, work, job) : app_fail_memory(job->error);
    free(work);
    png_destroy_write_struct(&png, &info);
    return encoded;
}
