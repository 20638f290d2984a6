// Writing TIFF: deflated strips with straight alpha.
#include "image/codec.h"
#include "image/tiff_stream.h"

#include <stdlib.h>
#include <string.h>

enum { STRIP_BYTES = 1 << 18 };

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
    TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, 1);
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

// Rows are copied, since libtiff's predictor overwrites what it is given.
static bool write_strips(TIFF *tiff, const picture *result, int strip_rows) {
    const size_t size = stored_row_size(result);
    unsigned char *strip = malloc(size * strip_rows);
    bool written = strip;
    for (int y = 0; written && y < result->image.height; y++) {
        const int row = y % strip_rows;
        memcpy(strip + row * size, stored_row(result, y), size);
        if (row == strip_rows - 1 || y == result->image.height - 1)
            written = TIFFWriteEncodedStrip(tiff, y / strip_rows, strip, (tmsize_t)(size * (row + 1))) >= 0;
    }
    free(strip);
    return written;
}

bool encode_tiff(encoder *job) {
    const size_t size = stored_row_size(job->picture);
    const bool needs_big_tiff = size * job->picture->image.height > UINT32_MAX / 8 * 7;
    const int strip_rows = (int)(STRIP_BYTES / size + 1);
    tiff_stream stream = {.message = "out of memory"};
    TIFF *tiff = tiff_open(&stream, needs_big_tiff ? "w8" : "w");
    bool encoded = false;
    if (tiff) {
        write_tags(tiff, job, strip_rows);
        encoded = write_strips(tiff, job->picture, strip_rows) && TIFFFlush(tiff);
        TIFFClose(tiff);
    }
    *job->file = stream.bytes;
    return encoded || app_fail(job->error, APP_CANNOT_WRITE, "cannot encode TIFF: %s", stream.message);
}
