// Reading the first page of a TIFF. libtiff's own RGBA reader drops depth and premultiplies alpha, so it only gets the
// kinds that have neither: palettes, bitmaps and YCbCr.
#include "base/parallel.h"
#include "image/codec.h"
#include "image/tiff_stream.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { PHOTOMETRIC_LINEAR_RAW = 34892 };
enum { MOST_BANDS = 64 };                            // each opens the file anew
enum { MAX_TILE_OVERHANG = 8192, MAX_SAMPLES = 64 }; // so that a damaged header cannot get round the pixel limit

typedef struct layout {
    uint32_t width, height;
    uint32_t block_width, block_rows; // of a tile or a strip; no more rows than the page has
    uint16_t photometric, bits, samples, planar, number_format;
    int colours; // samples that are not extra; 0 for kinds that are left to libtiff
    bool alpha, premultiplied;
} layout;

static int colours_of(const layout *page) {
    const int colours = page->photometric == PHOTOMETRIC_RGB          ? 3
                        : page->photometric == PHOTOMETRIC_SEPARATED  ? 4
                        : page->photometric <= PHOTOMETRIC_MINISBLACK ? 1
                                                                      : 0;
    return (page->bits == 8 || page->bits == 16) && colours <= page->samples ? colours : 0;
}

static layout read_layout(TIFF *tiff) {
    layout page = {.photometric = PHOTOMETRIC_MINISBLACK};
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &page.width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &page.height);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &page.photometric);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &page.bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &page.samples);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &page.planar);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &page.number_format);
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &page.block_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &page.block_rows);
    } else {
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &page.block_rows);
        page.block_width = page.width;
    }
    page.block_rows = page.block_rows < page.height ? page.block_rows : page.height;
    page.colours = colours_of(&page);
    // An extra sample that is marked as unspecified is a saved selection, not transparency. OpenCV marks nothing.
    uint16_t count = 0, *extras = NULL;
    const bool marked = TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &extras) && count;
    page.alpha = page.samples > page.colours && (!marked || extras[0] != EXTRASAMPLE_UNSPECIFIED);
    page.premultiplied = page.alpha && marked && extras[0] == EXTRASAMPLE_ASSOCALPHA;
    return page;
}

static bool is_raw(TIFF *tiff, const layout *page) {
    uint8_t *version;
    uint16_t count;
    uint64_t *offsets;
    uint32_t kind = 0;
    TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
    return page->photometric == PHOTOMETRIC_CFA || page->photometric == PHOTOMETRIC_LINEAR_RAW ||
           TIFFGetField(tiff, TIFFTAG_DNGVERSION, &version) ||
           (kind & FILETYPE_REDUCEDIMAGE && TIFFGetField(tiff, TIFFTAG_SUBIFD, &count, &offsets));
}

static void read_description(TIFF *tiff, decoding *job) {
    uint16_t orientation, unit, compression;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &orientation);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_RESOLUTIONUNIT, &unit);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &compression);
    job->orientation = orientation;
    job->lossy = compression == COMPRESSION_JPEG || compression == COMPRESSION_OJPEG;
    float x = 0, y = 0;
    TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &x);
    TIFFGetField(tiff, TIFFTAG_YRESOLUTION, &y);
    const double scale = unit == RESUNIT_CENTIMETER ? centimetres_per_inch : 1;
    if (x > 0 && y > 0 && !(unit == RESUNIT_NONE && x == y))
        job->picture.resolution = (resolution){x * scale, y * scale, unit == RESUNIT_NONE};
    uint32_t size;
    void *profile;
    if (TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &size, &profile))
        bytes_append(&job->picture.space.profile, profile, size);
}

static void read_palette(TIFF *tiff, const layout *page, decoding *job) {
    uint16_t *maps[3];
    if (page->bits > 8 || !TIFFGetField(tiff, TIFFTAG_COLORMAP, &maps[0], &maps[1], &maps[2]))
        return;
    job->palette_size = 1 << page->bits;
    for (int i = 0; i < job->palette_size; i++)
        for (int c = 0; c < 3; c++)
            job->palette[i][c] = (unsigned char)(maps[c][i] >> 8);
}

static bool read_through_libtiff(TIFF *tiff, tiff_stream *stream, const cutout_image *image) {
    TIFFRGBAImage reader;
    char reason[1024];
    if (!TIFFRGBAImageBegin(&reader, tiff, 1, reason)) {
        snprintf(stream->message, sizeof stream->message, "%.200s", reason);
        return false;
    }
    reader.req_orientation = reader.orientation; // as stored
    const bool decoded = TIFFRGBAImageGet(&reader, image->pixels, image->width, image->height);
    TIFFRGBAImageEnd(&reader);
    if (!little_endian)
        TIFFSwabArrayOfLong(image->pixels, (tmsize_t)pixel_count(image));
    return decoded;
}

// Where a page's samples go: its colours into the picture's first channels, and its alpha into the fourth or, since
// inks need all four, into a plane of its own.
typedef struct target {
    picture *picture;
    unsigned char *ink_alpha;
} target;

static void place_samples(const layout *page, target to, int sample, size_t pixel, const void *from, size_t step,
                          size_t count) {
    const int channel = sample < page->colours ? sample : 3;
    const uint16_t *wide = from;
    const unsigned char *narrow = from;
    if (to.picture->deep) {
        for (size_t i = 0; i < count; i++)
            to.picture->deep[4 * (pixel + i) + channel] = wide[i * step];
        return;
    }
    const size_t size = sample == 4 ? 1 : 4;
    unsigned char *out =
        sample == 4 ? to.ink_alpha + pixel : (unsigned char *)to.picture->image.pixels + 4 * pixel + channel;
    for (size_t i = 0; i < count; i++)
        out[i * size] = page->bits == 8 ? narrow[i * step] : narrow_sample(wide[i * step]);
}

static bool read_block(TIFF *tiff, const layout *page, target to, uint32_t left, uint32_t top, unsigned char *block) {
    const bool planar = page->planar == PLANARCONFIG_SEPARATE;
    const size_t step = planar ? 1 : page->samples, bytes = page->bits / 8;
    const uint32_t columns = page->width - left < page->block_width ? page->width - left : page->block_width;
    const uint32_t rows = page->height - top < page->block_rows ? page->height - top : page->block_rows;
    const tmsize_t size = (tmsize_t)(step * bytes * page->block_width * rows);
    for (int sample = 0; sample < page->colours + page->alpha; sample++) {
        if ((planar || sample == 0) &&
            (TIFFIsTiled(tiff) ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, sample), block, size)
                               : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, sample), block, size)) < size)
            return false;
        for (size_t y = 0; y < rows; y++)
            place_samples(page, to, sample, (top + y) * page->width + left,
                          block + bytes * (y * page->block_width * step + (planar ? 0 : sample)), step, columns);
    }
    return true;
}

// Turns a pixel's samples into RGB with straight alpha.
static void complete_pixel(const layout *page, uint32_t pixel[4], uint32_t top) {
    for (int c = 0; c < page->colours && page->premultiplied && pixel[3]; c++)
        pixel[c] = pixel[c] < pixel[3] ? (pixel[c] * top + pixel[3] / 2) / pixel[3] : top;
    if (page->colours == 1)
        pixel[0] = pixel[1] = pixel[2] = page->photometric == PHOTOMETRIC_MINISWHITE ? top - pixel[0] : pixel[0];
}

static void complete_pixels(const layout *page, const picture *stored, size_t first, size_t end) {
    unsigned char *narrow = stored->image.pixels;
    uint16_t *wide = stored->deep;
    for (size_t at = 4 * first; at < 4 * end; at += 4) {
        uint32_t pixel[4];
        for (int c = 0; c < 4; c++)
            pixel[c] = wide ? wide[at + c] : narrow[at + c];
        complete_pixel(page, pixel, wide ? UINT16_MAX : UINT8_MAX);
        for (int c = 0; c < 4; c++) {
            if (wide)
                wide[at + c] = (uint16_t)pixel[c];
            else
                narrow[at + c] = (unsigned char)pixel[c];
        }
    }
}

static bool read_rows(TIFF *tiff, const layout *page, target to, size_t top, size_t bottom) {
    unsigned char *block =
        calloc((size_t)page->block_width * page->block_rows, (size_t)page->samples * (page->bits / 8));
    memset(stored_row(to.picture, (int)top), 0xff, (bottom - top) * stored_row_size(to.picture)); // opaque
    bool decoded = block;
    for (size_t y = top; decoded && y < bottom; y += page->block_rows)
        for (size_t left = 0; decoded && left < page->width; left += page->block_width)
            decoded = read_block(tiff, page, to, (uint32_t)left, (uint32_t)y, block);
    free(block);
    if (decoded && (page->colours == 1 || (page->colours == 3 && page->premultiplied)))
        complete_pixels(page, to.picture, top * page->width, bottom * page->width);
    return decoded;
}

typedef struct bands {
    const layout *page;
    target to;
    byte_array file;
    atomic_flag has_failed;
    tiff_stream *failure; // gets the stream of the first band that fails
} bands;

// Threads cannot share a TIFF.
static bool read_band(void *user, size_t top, size_t bottom) {
    bands *all = user;
    tiff_stream stream = {.bytes = all->file};
    TIFF *tiff = tiff_open(&stream, "rm");
    const bool decoded = tiff && read_rows(tiff, all->page, all->to, top, bottom);
    if (tiff)
        TIFFClose(tiff);
    if (!decoded && !atomic_flag_test_and_set(&all->has_failed))
        *all->failure = stream;
    return decoded;
}

static bool read_blocks(tiff_stream *stream, const layout *page, target to) {
    if (!page->block_width || !page->block_rows || page->block_width > page->width + MAX_TILE_OVERHANG ||
        page->samples > MAX_SAMPLES)
        return false;
    const size_t for_a_thread = parallel_step(stored_row_size(to.picture)), share = page->height / MOST_BANDS;
    const size_t blocks = parallel_parts(share > for_a_thread ? share : for_a_thread, page->block_rows);
    bands all = {page, to, stream->bytes, ATOMIC_FLAG_INIT, stream};
    return parallel_for(page->height, blocks * page->block_rows, read_band, &all);
}

static bool read_inks(tiff_stream *stream, const layout *page, picture *stored) {
    const size_t count = pixel_count(&stored->image);
    unsigned char *alpha = calloc(page->alpha ? count : 1, 1);
    const bool decoded = alpha && read_blocks(stream, page, (target){stored, alpha});
    if (decoded)
        inks_to_srgb(stored, false);
    for (size_t i = 0; decoded && page->alpha && i < count; i++)
        ((unsigned char *)stored->image.pixels)[4 * i + 3] = alpha[i];
    free(alpha);
    return decoded;
}

static bool read_pixels(TIFF *tiff, tiff_stream *stream, const layout *page, picture *stored) {
    if (page->colours == 0)
        return read_through_libtiff(tiff, stream, &stored->image);
    return page->colours == 4 ? read_inks(stream, page, stored) : read_blocks(stream, page, (target){stored, NULL});
}

static bool report(const tiff_stream *stream, decoding *job) {
    return stream->ran_out ? decoding_truncated(job)
                           : decoding_fail(job, *stream->message ? stream->message : "its layout is damaged");
}

static bool read_page(TIFF *tiff, tiff_stream *stream, decoding *job) {
    const layout page = read_layout(tiff);
    if (is_raw(tiff, &page))
        return decoding_refuse(job, "camera raw");
    if (!decoding_accept_size(job, page.width, page.height))
        return false;
    if (page.number_format != SAMPLEFORMAT_UINT || page.bits > 16)
        return decoding_fail(job, "its samples are signed, floating-point or too wide; save it with 8 or 16 bits");
    if (page.photometric > PHOTOMETRIC_YCBCR) // libtiff's conversion from Lab is visibly off
        return decoding_fail(job, "its colours are Lab or of another rare kind; save it as RGB");
    read_description(tiff, job);
    read_palette(tiff, &page, job);
    const bool deep = page.bits == 16 && (page.colours == 1 || page.colours == 3);
    return job->header_only || (decoding_allocate(job, CUTOUT_RGBA, deep) &&
                                (read_pixels(tiff, stream, &page, &job->picture) || report(stream, job)));
}

bool decode_tiff(decoding *job) {
    tiff_stream stream = {.bytes = *job->file};
    TIFF *tiff = tiff_open(&stream, "rm");
    if (!tiff)
        return report(&stream, job);
    const bool decoded = read_page(tiff, &stream, job);
    TIFFClose(tiff);
    return decoded;
}
