// Writing TIFF: deflated strips with straight alpha.
#include "base/parallel.h"
#include "image/codec.h"
#include "image/deflate.h"
#include "image/tiff_stream.h"

#include <stdlib.h>
#include <string.h>

typedef struct strips {
    const picture *result;
    size_t rows, count; // in each, and of them
    deflated_piece *pieces;
} strips;

static void write_tags(TIFF *tiff, const encoder *job, uint32_t strip_rows) {
    const picture *result = job->picture;
    const bool grey = result->image.format == CUTOUT_GREY;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, result->image.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, result->image.height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, result->deep ? 16 : 8);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, grey ? 1 : 4);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, grey ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, strip_rows);
    if (!grey)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){EXTRASAMPLE_UNASSALPHA});
    if (job->profile->size)
        TIFFSetField(tiff, TIFFTAG_ICCPROFILE, (uint32_t)job->profile->size, job->profile->data);
    if (result->resolution.x > 0) {
        TIFFSetField(tiff, TIFFTAG_XRESOLUTION, result->resolution.x);
        TIFFSetField(tiff, TIFFTAG_YRESOLUTION, result->resolution.y);
        TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, result->resolution.ratio_only ? RESUNIT_NONE : RESUNIT_INCH);
    }
}

// The horizontal predictor: each sample less that of the pixel to its left.
static void predict_row(void *restrict out, const picture *result, int y) {
    const size_t channels = (size_t)cutout_format_size(result->image.format), count = channels * result->image.width;
    const size_t first_pixel = result->deep ? 2 * channels : channels;
    const unsigned char *row = stored_row(result, y);
    memcpy(out, row, first_pixel);
    if (result->deep)
        for (size_t i = channels; i < count; i++)
            ((uint16_t *)out)[i] = (uint16_t)(((const uint16_t *)row)[i] - ((const uint16_t *)row)[i - channels]);
    else
        for (size_t i = channels; i < count; i++)
            ((unsigned char *)out)[i] = (unsigned char)(row[i] - row[i - channels]);
}

static bool deflate_strip(void *user, size_t top, size_t bottom) {
    const strips *all = user;
    const size_t row_size = stored_row_size(all->result), size = row_size * (bottom - top);
    unsigned char *predicted = malloc(size);
    if (!predicted)
        return false;
    for (size_t y = top; y < bottom; y++)
        predict_row(predicted + (y - top) * row_size, all->result, (int)y);
    deflated_piece *piece = &all->pieces[top / all->rows];
    const bool done = deflate_piece(predicted, size, true, true, piece) && deflate_seal(piece, 1);
    free(predicted);
    return done;
}

static bool write_file(tiff_stream *stream, const strips *all, const encoder *job) {
    size_t size = job->profile->size;
    for (size_t i = 0; i < all->count; i++)
        size += all->pieces[i].bytes.size;
    const bool needs_big_tiff = size > UINT32_MAX / 8 * 7;
    TIFF *tiff = tiff_open(stream, needs_big_tiff ? "w8" : "w");
    if (!tiff)
        return false;
    write_tags(tiff, job, (uint32_t)all->rows);
    bool written = bytes_reserve(&stream->bytes, size);
    for (uint32_t i = 0; written && i < all->count; i++)
        written = TIFFWriteRawStrip(tiff, i, all->pieces[i].bytes.data, (tmsize_t)all->pieces[i].bytes.size) >= 0;
    written = written && TIFFFlush(tiff);
    TIFFClose(tiff);
    return written;
}

bool encode_tiff(encoder *job) {
    const size_t height = (size_t)job->picture->image.height, rows = parallel_step(stored_row_size(job->picture));
    strips all = {job->picture, rows, parallel_parts(height, rows)};
    all.pieces = calloc(all.count, sizeof *all.pieces);
    tiff_stream stream = {.message = "out of memory"};
    const bool encoded =
        all.pieces && parallel_for(height, rows, deflate_strip, &all) && write_file(&stream, &all, job);
    deflated_pieces_free(all.pieces, all.count);
    *job->file = stream.bytes;
    return encoded || app_fail(job->error, APP_CANNOT_WRITE, "cannot encode TIFF: %s", stream.message);
}
