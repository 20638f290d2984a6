// Files that cannot be read get a message that says why.
#include "image/samples.h"

#include "image/tiff_stream.h"

#include <zlib.h>

#include <stdlib.h>
#include <string.h>

enum { SIDE = 40, KINDS = 7 };

static bool decodes(const void *data, size_t size, const char *name, size_t max_pixels) {
    byte_array file = {.data = malloc(size + !size), .size = size}; // exact, so that a sanitizer sees any overrun
    memcpy(file.data, data, size);
    picture photo;
    const bool decoded = picture_decode(&file, name, max_pixels, &photo, &last_error);
    assert_int_equal(photo.image.pixels != NULL, decoded);
    picture_free(&photo);
    bytes_free(&file);
    return decoded;
}

static byte_array make_kind(int kind) {
    static const unsigned char palette[256][3] = {{1, 2, 3}};
    byte_array (*const makers[KINDS])(recipe) = {make_png,  make_jpeg, make_jpeg, make_webp,
                                                 make_tiff, make_bmp,  make_bmp};
    uint16_t *samples = random_samples(4 * SIDE * SIDE, 8, 1);
    recipe how = {SIDE, SIDE, kind == 3 ? 4 : 3, .samples = samples, .interlaced = kind == 2, .orientation = 6};
    if (kind == 6)
        how = (recipe){SIDE, SIDE, 1, 8, samples, palette, 256, .run_lengths = true};
    const byte_array file = makers[kind](how);
    free(samples);
    return file;
}

static void truncated_files_fail_by_name(void **state) {
    (void)state;
    assert_fails(decodes("", 0, "a.jpg", 0), APP_BAD_INPUT, "a.jpg: the file is empty");
    for (int kind = 0; kind < KINDS; kind++) {
        byte_array file = make_kind(kind);
        assert_fails(decodes(file.data, file.size / 2, "half", 0), APP_BAD_INPUT, "truncated");
        for (size_t size = 1; size + 64 < file.size; size += 1 + size / 16)
            assert_fails(decodes(file.data, size, "part.jpg", 0), APP_BAD_INPUT, "part.jpg: ");
        bytes_free(&file);
    }
}

static void damaged_files_give_a_picture_or_a_message(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int kind = 0; kind < KINDS; kind++) {
        byte_array file = make_kind(kind);
        for (int trial = 0; trial < 200; trial++) {
            const size_t near_an_end = next_random(&seed) % 256;
            unsigned char *byte = file.data + (trial % 2 ? near_an_end : file.size - 1 - near_an_end), kept = *byte;
            *byte = (unsigned char)next_random(&seed);
            if (!decodes(file.data, file.size, "damaged", 100000))
                assert_fails(false, APP_BAD_INPUT, "damaged: ");
            *byte = kept;
        }
        bytes_free(&file);
    }
}

static void the_pixel_limit_holds_in_every_format(void **state) {
    (void)state;
    for (int kind = 0; kind < KINDS; kind++) {
        byte_array file = make_kind(kind);
        assert_done(decodes(file.data, file.size, "a", SIDE * SIDE));
        assert_fails(decodes(file.data, file.size, "a", SIDE * SIDE - 1), APP_BAD_INPUT,
                     "40x40 is more than the limit of 1599 pixels, which --max-pixels sets");
        bytes_free(&file);
    }
}

static void a_huge_header_is_refused_before_allocating(void **state) {
    (void)state;
    byte_array file = make_kind(0);
    memcpy(file.data + 16, (unsigned char[]){127, 255, 255, 255, 127, 255, 255, 255}, 8);
    const uLong sum = crc32(0, file.data + 12, 17);
    memcpy(file.data + 29, (unsigned char[]){sum >> 24, sum >> 16 & 255, sum >> 8 & 255, sum & 255}, 4);
    assert_fails(decodes(file.data, file.size, "a", 0), APP_BAD_INPUT,
                 "2147483647x2147483647 is more than the limit of 250000000 pixels");
    bytes_free(&file);
}

#define assert_named(start, words) assert_fails(decodes(start, sizeof(start), "a.jpg", 0), APP_BAD_INPUT, words)

static void other_formats_are_named_with_a_way_to_convert(void **state) {
    (void)state;
    assert_named("\0\0\0\x18"
                 "ftypheic\0\0\0\0mif1heic",
                 "HEIC files are not read; convert it first, for example with `heif-convert");
    assert_named("\0\0\0 ftypavif\0\0\0\0", "AVIF files are not read; convert it first, for example with `avifdec");
    assert_named("\0\0\0 ftypmif1\0\0\0\0mif1avif", "AVIF");
    assert_named("\0\0\0 ftypcrx \0\0\0\1", "camera raw files are not read; convert it first");
    assert_named("II*\0\x10\0\0\0CR\2\0", "camera raw");
    assert_named("FUJIFILMCCD-RAW 0201", "camera raw");
    assert_named("GIF89a", "GIF");
    assert_named("BMW service notes, second page", "not a PNG, JPEG, WebP, TIFF or BMP picture");
}

static bool decodes_tiff_with(uint32_t tag, int value, const char *name) {
    tiff_stream stream = {.bytes = make_kind(4)};
    TIFF *tiff = tiff_open(&stream, "r+");
    if (tag == TIFFTAG_DNGVERSION)
        TIFFSetField(tiff, tag, (uint8_t[4]){value});
    else
        TIFFSetField(tiff, tag, value);
    TIFFRewriteDirectory(tiff);
    TIFFClose(tiff);
    const bool decoded = decodes(stream.bytes.data, stream.bytes.size, name, 0);
    bytes_free(&stream.bytes);
    return decoded;
}

static void tiff_that_would_be_misread_is_refused(void **state) {
    (void)state;
    assert_done(decodes_tiff_with(TIFFTAG_ORIENTATION, 1, "a.tif"));
    assert_fails(decodes_tiff_with(TIFFTAG_ORIENTATION, 1, "DSC_1.NEF"), APP_BAD_INPUT, "camera raw");
    assert_fails(decodes_tiff_with(TIFFTAG_DNGVERSION, 1, "a.tif"), APP_BAD_INPUT, "camera raw");
    assert_fails(decodes_tiff_with(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_CIELAB, "a.tif"), APP_BAD_INPUT, "save it as RGB");
    assert_fails(decodes_tiff_with(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_INT, "a.tif"), APP_BAD_INPUT, "signed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(truncated_files_fail_by_name),
        cmocka_unit_test(damaged_files_give_a_picture_or_a_message),
        cmocka_unit_test(the_pixel_limit_holds_in_every_format),
        cmocka_unit_test(a_huge_header_is_refused_before_allocating),
        cmocka_unit_test(other_formats_are_named_with_a_way_to_convert),
        cmocka_unit_test(tiff_that_would_be_misread_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
