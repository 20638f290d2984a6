#include "image/samples.h"

#include "image/tiff_stream.h"

#include <stdio.h>

#include <jpeglib.h>
#include <lcms2.h>
#include <png.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

app_error last_error;

void check_done(bool done, const char *file, int line) {
    if (!done) {
        print_error("%s\n", last_error.message);
        _fail(file, line);
    }
}

void check_fails(bool done, app_code code, const char *words, const char *file, int line) {
    if (done || last_error.code != code || !strstr(last_error.message, words)) {
        print_error("wanted code %d and '%s', got %d: %s\n", code, words, last_error.code,
                    done ? "success" : last_error.message);
        _fail(file, line);
    }
}

static char scratch[64];

int enter_scratch(void **state) {
    (void)state;
    return make_temporary_folder(scratch, sizeof scratch) ? chdir(scratch) : -1;
}

int leave_scratch(void **state) {
    (void)state;
    return chdir("/") || !remove_folder(scratch);
}

picture decode(byte_array file) {
    picture photo;
    assert_done(picture_decode(&file, "sample", 0, &photo, &last_error));
    bytes_free(&file);
    return photo;
}

byte_array encode(const picture *result, file_format format) {
    byte_array file;
    assert_done(picture_encode(result, (encoding){.format = format}, &file, &last_error));
    return file;
}

const unsigned char *pixel_at(const picture *pixels, int x, int y) {
    return cutout_image_row(&pixels->image, y) + x * cutout_format_size(pixels->image.format);
}

long find_text(const byte_array *file, const char *text) {
    for (size_t at = 0; at + strlen(text) <= file->size; at++)
        if (memcmp(file->data + at, text, strlen(text)) == 0)
            return (long)at;
    return -1;
}

uint16_t *random_samples(size_t count, int bits, uint64_t seed) {
    uint16_t *samples = malloc(count * sizeof *samples);
    for (size_t i = 0; i < count; i++)
        samples[i] = (uint16_t)(next_random(&seed) >> (64 - bits));
    return samples;
}

static void append_number(byte_array *file, uint32_t value, int size) {
    for (int i = 0; i < size; i++)
        bytes_append(file, &(unsigned char){value >> 8 * i & 255}, 1);
}

static void append_numbers(byte_array *file, const uint32_t *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        append_number(file, values[i], 4);
}

// A directory is a count, entries of three numbers each, and a 0.
static void append_directory(byte_array *block, const uint32_t *entries, int count) {
    append_number(block, count, 2);
    append_numbers(block, entries, 3 * (size_t)count);
    append_number(block, 0, 4);
}

static byte_array make_exif(recipe how) {
    enum { TEXT = 2 << 16, SHORT = 3 << 16, LONG = 4 << 16 };
    enum { PLACE_AT = 62, DETAILS_AT = PLACE_AT + 18, INDEX_AT = DETAILS_AT + 18, NAME_AT = INDEX_AT + 18 };
    const uint32_t first[][3] = {{0x10f | TEXT, sizeof CAMERA_NAME, NAME_AT},
                                 {0x112 | SHORT, 1, how.orientation},
                                 {0x8769 | LONG, 1, DETAILS_AT},
                                 {0x8825 | LONG, 1, PLACE_AT}};
    byte_array block = {0};
    bytes_append(&block, "II*\0\b\0\0\0", 8);
    append_directory(&block, (const uint32_t *)first, 4);
    append_directory(&block, (uint32_t[]){1 | TEXT, 2, 'N'}, 1);
    append_directory(&block, (uint32_t[]){0xa005 | LONG, 1, INDEX_AT}, 1);
    append_directory(&block, (uint32_t[]){1 | TEXT, 4, how.adobe_rgb ? 0x333052 : 0x383952}, 1); // "R03" or "R98"
    bytes_append(&block, CAMERA_NAME, sizeof CAMERA_NAME);
    return block;
}

// A byte a sample, or two with the high one first.
static unsigned char *bytes_of(recipe how) {
    const size_t count = (size_t)how.width * how.height * how.channels;
    byte_array bytes = {0};
    for (size_t i = 0; i < count; i++) {
        append_number(&bytes, how.samples[i] >> 8, how.bits == 16);
        append_number(&bytes, how.samples[i], 1);
    }
    return bytes.data;
}

static void append_png(png_structp png, png_bytep data, size_t size) {
    bytes_append(png_get_io_ptr(png), data, size);
}

byte_array make_png(recipe how) {
    static const int types[] = {0, PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA};
    byte_array file = {0}, exif = make_exif(how);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append_png, NULL);
    png_set_IHDR(png, info, how.width, how.height, how.bits ? how.bits : 8,
                 how.palette ? PNG_COLOR_TYPE_PALETTE : types[how.channels], how.interlaced, 0, 0);
    if (how.palette)
        png_set_PLTE(png, info, (png_const_colorp)how.palette, how.palette_size);
    if (how.gamma > 0)
        png_set_gAMA(png, info, how.gamma);
    if (how.profile.size)
        png_set_iCCP(png, info, "sample", 0, how.profile.data, (png_uint_32)how.profile.size);
    if (how.dpi[0] > 0)
        png_set_pHYs(png, info, lround(how.dpi[0] / 0.0254), lround(how.dpi[1] / 0.0254), PNG_RESOLUTION_METER);
    if (how.orientation)
        png_set_eXIf_1(png, info, (png_uint_32)exif.size, exif.data);
    png_write_info(png, info);
    png_set_packing(png);
    unsigned char *bytes = bytes_of(how);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
        for (int y = 0; y < how.height; y++)
            png_write_row(png, bytes + y * how.width * how.channels * (how.bits == 16 ? 2 : 1));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    free(bytes);
    bytes_free(&exif);
    return file;
}

byte_array make_jpeg(recipe how) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    unsigned char *data = NULL, *bytes = bytes_of(how);
    unsigned long size = 0;
    jpeg_create_compress(&codec);
    jpeg_mem_dest(&codec, &data, &size);
    codec.image_width = how.width;
    codec.image_height = how.height;
    codec.input_components = how.channels;
    codec.in_color_space = how.inks ? JCS_CMYK : how.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&codec);
    jpeg_set_quality(&codec, how.quality ? how.quality : 95, TRUE);
    if (how.interlaced)
        jpeg_simple_progression(&codec);
    if (how.dpi[0] > 0) {
        codec.density_unit = 1;
        codec.X_density = (UINT16)how.dpi[0];
        codec.Y_density = (UINT16)how.dpi[1];
    }
    jpeg_start_compress(&codec, TRUE);
    byte_array marker = {0}, exif = make_exif(how);
    if (how.orientation && bytes_append(&marker, "Exif\0", 6) && bytes_append(&marker, exif.data, exif.size))
        jpeg_write_marker(&codec, JPEG_APP0 + 1, marker.data, (unsigned)marker.size);
    if (how.profile.size)
        jpeg_write_icc_profile(&codec, how.profile.data, (unsigned)how.profile.size);
    for (int i = 0; how.inks && i < 4 * how.width * how.height; i++) // as Adobe's programs store them
        bytes[i] ^= 255;
    for (int y = 0; y < how.height; y++)
        jpeg_write_scanlines(&codec, &(JSAMPROW){bytes + y * how.width * how.channels}, 1);
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    free(bytes);
    bytes_free(&marker);
    bytes_free(&exif);
    return (byte_array){data, size, size, false};
}

enum { TIFF_BLOCK = 16 };

static void set_tiff_tags(TIFF *tiff, recipe how) {
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, how.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, how.height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, how.bits ? how.bits : 8);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, how.channels);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, how.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 how.palette        ? PHOTOMETRIC_PALETTE
                 : how.inks         ? PHOTOMETRIC_SEPARATED
                 : how.channels > 2 ? PHOTOMETRIC_RGB
                                    : PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, how.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, TIFF_BLOCK);
    if (how.tiled)
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, TIFF_BLOCK);
    if (how.channels % 2 == how.inks && !how.unmarked_alpha)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1,
                     &(uint16_t){how.premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA});
    uint16_t maps[3][256] = {{0}};
    for (int i = 0; how.palette && i < 3 * how.palette_size; i++)
        maps[i % 3][i / 3] = 257 * how.palette[i / 3][i % 3];
    if (how.palette)
        TIFFSetField(tiff, TIFFTAG_COLORMAP, maps[0], maps[1], maps[2]);
    if (how.orientation) {
        TIFFSetField(tiff, TIFFTAG_ORIENTATION, how.orientation);
        TIFFSetField(tiff, TIFFTAG_MAKE, CAMERA_NAME);
    }
    if (how.profile.size)
        TIFFSetField(tiff, TIFFTAG_ICCPROFILE, (uint32_t)how.profile.size, how.profile.data);
    if (how.dpi[0] > 0) {
        TIFFSetField(tiff, TIFFTAG_XRESOLUTION, how.dpi[0]);
        TIFFSetField(tiff, TIFFTAG_YRESOLUTION, how.dpi[1]);
    }
}

static void write_tiff_block(TIFF *tiff, recipe how, int left, int top, int plane) {
    byte_array block = {0};
    for (int y = top; y < top + TIFF_BLOCK && (how.tiled || y < how.height); y++) {
        for (int x = left; x < left + (how.tiled ? TIFF_BLOCK : how.width); x++) {
            for (int c = plane; c < (how.planar ? plane + 1 : how.channels); c++) {
                const bool inside = x < how.width && y < how.height;
                const uint16_t sample = inside ? how.samples[(y * how.width + x) * how.channels + c] : 0;
                if (how.bits == 16)
                    bytes_append(&block, &sample, sizeof sample);
                else
                    append_number(&block, sample, 1);
            }
        }
    }
    if (how.tiled)
        TIFFWriteEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), block.data, (tmsize_t)block.size);
    else
        TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block.data, (tmsize_t)block.size);
    bytes_free(&block);
}

byte_array make_tiff(recipe how) {
    tiff_stream stream = {0};
    TIFF *tiff = tiff_open(&stream, how.big_endian ? "wb" : "wl");
    set_tiff_tags(tiff, how);
    for (int plane = 0; plane < (how.planar ? how.channels : 1); plane++)
        for (int top = 0; top < how.height; top += TIFF_BLOCK)
            for (int left = 0; left < (how.tiled ? how.width : 1); left += TIFF_BLOCK)
                write_tiff_block(tiff, how, left, top, plane);
    TIFFClose(tiff);
    return stream.bytes;
}

byte_array make_webp(recipe how) {
    unsigned char *bytes = bytes_of(how), *stream;
    const size_t size = how.quality
                            ? WebPEncodeRGBA(bytes, how.width, how.height, 4 * how.width, (float)how.quality, &stream)
                            : WebPEncodeLosslessRGBA(bytes, how.width, how.height, 4 * how.width, &stream);
    WebPMux *container = WebPMuxCreate(&(WebPData){stream, size}, 1);
    byte_array file = {0}, exif = make_exif(how);
    if (how.orientation)
        WebPMuxSetChunk(container, "EXIF", &(WebPData){exif.data, exif.size}, 1);
    if (how.profile.size)
        WebPMuxSetChunk(container, "ICCP", &(WebPData){how.profile.data, how.profile.size}, 1);
    WebPData whole;
    WebPMuxAssemble(container, &whole);
    bytes_append(&file, whole.bytes, whole.size);
    WebPDataClear(&whole);
    WebPMuxDelete(container);
    WebPFree(stream);
    bytes_free(&exif);
    free(bytes);
    return file;
}

// With run lengths: three literal pixels, then runs of one.
static void append_bmp_row(byte_array *file, recipe how, const uint16_t *row) {
    const size_t start = file->size;
    append_number(file, 0x0300, 2 * how.run_lengths);
    for (int x = 0; x < how.width; x++) {
        append_number(file, 0, how.run_lengths && x == 3);
        append_number(file, 1, how.run_lengths && x >= 3);
        for (int c = how.channels - 1; c >= 0; c--)
            append_number(file, row[x * how.channels + c], 1);
    }
    append_number(file, 0, how.run_lengths ? 2 : (int)((start - file->size) % 4));
}

byte_array make_bmp(recipe how) {
    byte_array file = {0};
    bytes_append(&file, "BM", 2);
    append_numbers(&file, (uint32_t[]){0, 0, 54 + 4 * how.palette_size, 40, how.width, how.height}, 6);
    append_numbers(&file, (uint32_t[]){1 | 8 * how.channels << 16, how.run_lengths, 0}, 3);
    append_numbers(&file, (uint32_t[]){lround(how.dpi[0] / 0.0254), lround(how.dpi[1] / 0.0254), how.palette_size, 0},
                   4);
    for (int i = 0; i < how.palette_size; i++)
        append_number(&file, how.palette[i][0] << 16 | how.palette[i][1] << 8 | how.palette[i][2], 4);
    for (int y = how.height - 1; y >= 0; y--)
        append_bmp_row(&file, how, how.samples + y * how.width * how.channels);
    return file;
}

static cmsInt32Number print_swapped(const cmsUInt16Number inks[], cmsUInt16Number lab[], void *srgb_to_lab) {
    cmsUInt16Number rgb[3];
    for (int c = 0; c < 3; c++)
        rgb[c] = (cmsUInt16Number)((65535U - inks[c < 2 ? 1 - c : c]) * (65535U - inks[3]) / 65535);
    cmsDoTransform(srgb_to_lab, rgb, lab, 1);
    return TRUE;
}

static cmsHPROFILE swapped_inks(void) {
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(NULL), srgb = cmsCreate_sRGBProfile();
    cmsSetProfileVersion(profile, 4.3);
    cmsSetDeviceClass(profile, cmsSigInputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsHPROFILE lab = cmsCreateLab4Profile(NULL);
    cmsHTRANSFORM srgb_to_lab = cmsCreateTransform(srgb, TYPE_RGB_16, lab, TYPE_Lab_16, INTENT_PERCEPTUAL, 0);
    cmsStage *table = cmsStageAllocCLut16bit(NULL, 5, 4, 3, NULL);
    cmsStageSampleCLut16bit(table, print_swapped, srgb_to_lab, 0);
    cmsPipeline *pipeline = cmsPipelineAlloc(NULL, 4, 3);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 4, NULL));
    cmsPipelineInsertStage(pipeline, cmsAT_END, table);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 3, NULL));
    cmsWriteTag(profile, cmsSigAToB0Tag, pipeline);
    cmsPipelineFree(pipeline);
    cmsDeleteTransform(srgb_to_lab);
    cmsCloseProfile(lab);
    cmsCloseProfile(srgb);
    return profile;
}

byte_array make_profile(sample_profile which) {
    static const cmsCIExyY d65 = {0.3127, 0.3290, 1};
    static const cmsCIExyYTRIPLE p3 = {{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}};
    static const double srgb[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    cmsToneCurve *curve = which == DISPLAY_P3 ? cmsBuildParametricToneCurve(NULL, 4, srgb) : cmsBuildGamma(NULL, 1);
    cmsHPROFILE profile = which == DISPLAY_P3 ? cmsCreateRGBProfile(&d65, &p3, (cmsToneCurve *[]){curve, curve, curve})
                          : which == LINEAR_GREY ? cmsCreateGrayProfile(cmsD50_xyY(), curve)
                                                 : swapped_inks();
    byte_array saved = {0};
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile, NULL, &size);
    bytes_reserve(&saved, size);
    assert_true(cmsSaveProfileToMem(profile, saved.data, &size));
    saved.size = size;
    cmsCloseProfile(profile);
    cmsFreeToneCurve(curve);
    return saved;
}
