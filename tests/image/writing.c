// Encoded results hold what was rendered.
#include "base/parallel.h"
#include "image/samples.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static picture noise(int width, int height, int bits) {
    uint16_t *samples = random_samples(4 * (size_t)width * height, bits, width);
    const picture photo = decode(make_png((recipe){width, height, 4, bits, .samples = samples}));
    free(samples);
    return photo;
}

static void lossless_formats_round_trip(void **state) {
    (void)state;
    static const int sizes[][2] = {{1, 1}, {17, 13}, {601, 459}, {16383, 3}};
    static const file_format formats[] = {FORMAT_PNG, FORMAT_TIFF, FORMAT_WEBP};
    for (int i = 0; i < 24; i++) {
        const int width = sizes[i % 4][0], height = sizes[i % 4][1];
        const file_format format = formats[i / 8];
        picture result = noise(width, height, i & 4 ? 16 : 8), again = decode(encode(&result, format));
        assert_int_equal(again.image.width, width);
        assert_memory_equal(again.image.pixels, result.image.pixels, 4 * width * height);
        if (result.deep && format != FORMAT_WEBP)
            assert_memory_equal(again.deep, result.deep, 8 * width * height);
        picture_free(&result);
        picture_free(&again);
    }
}

static void grey_views_with_padding_round_trip(void **state) {
    (void)state;
    picture padded = noise(10, 9, 8);
    const picture view = {.image = {padded.image.pixels, 33, 9, 40, CUTOUT_GREY}};
    for (file_format format = FORMAT_PNG; format <= FORMAT_TIFF; format++) {
        byte_array file;
        picture again;
        assert_done(picture_encode(&view, (encoding){format, 100}, &file, &last_error));
        again = decode(file);
        for (int y = 0; y < 9; y++)
            for (int x = 0; x < 33; x++)
                assert_near(*pixel_at(&again, x, y), *pixel_at(&view, x, y), 2 * (format == FORMAT_JPEG));
        picture_free(&again);
    }
    picture_free(&padded);
}

// Runs and repeats, unlike noise, make the deflater refer back to the very start.
static void sparse_masks_round_trip(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 3000; trial++) {
        unsigned char pixels[60 * 40];
        const int width = 1 + (int)(next_random(&seed) % 60), height = 1 + (int)(next_random(&seed) % 40);
        const uint64_t rarity = 2 + next_random(&seed) % 40;
        for (int i = 0; i < width * height; i++)
            pixels[i] = next_random(&seed) % rarity ? 0 : (unsigned char)(next_random(&seed) % 4 - 1);
        const picture mask = {.image = {pixels, width, height, 0, CUTOUT_GREY}};
        picture again = decode(encode(&mask, FORMAT_PNG));
        for (int i = 0; i < width * height; i++)
            assert_int_equal(*pixel_at(&again, i % width, i / width), pixels[i]);
        picture_free(&again);
    }
}

static void a_panorama_is_written_or_refused_with_the_limit(void **state) {
    (void)state;
    picture wide = noise(70000, 2, 8), again = decode(encode(&wide, FORMAT_PNG));
    assert_memory_equal(again.image.pixels, wide.image.pixels, 4 * 70000 * 2);
    byte_array file;
    assert_fails(picture_encode(&wide, (encoding){.format = FORMAT_WEBP}, &file, &last_error), APP_CANNOT_WRITE,
                 "WebP holds at most 16383 pixels a side, not 70000x2");
    assert_fails(picture_encode(&wide, (encoding){.format = FORMAT_JPEG}, &file, &last_error), APP_CANNOT_WRITE,
                 "65500");
    picture_free(&wide);
    picture_free(&again);
}

// Each copy stays alive, so that every encoding works at other addresses. Every other one has a single core.
static void the_same_pixels_give_the_same_bytes(void **state) {
    (void)state;
    picture result = noise(300, 900, 8);
    for (size_t i = 0; i < 4 * 300 * 900; i++)
        ((unsigned char *)result.image.pixels)[i] &= i < 8000 ? 0 : 1;
    for (file_format format = FORMAT_PNG; format <= FORMAT_TIFF; format++) {
        byte_array files[8];
        for (int i = 0; i < 8; i++) {
            parallel_set_busy(i % 2 ? 1 : INT_MAX / 2);
            files[i] = encode(&result, format);
            assert_int_equal(files[i].size, files[0].size);
            assert_memory_equal(files[i].data, files[0].data, files[0].size);
        }
        for (int i = 0; i < 8; i++)
            bytes_free(&files[i]);
    }
    picture_free(&result);
}

static void jpeg_is_placed_on_white(void **state) {
    (void)state;
    unsigned char pixels[8][24][4];
    for (int i = 0; i < 8 * 24; i++)
        memcpy(pixels[i / 24][i % 24], (unsigned char[][4]){{0}, {200, 0, 0, 128}, {200, 0, 0, 255}}[i % 24 / 8], 4);
    picture flat = decode(encode(&(picture){.image = {pixels, 24, 8, 0, CUTOUT_RGBA}}, FORMAT_JPEG));
    static const int expected[3][3] = {{255, 255, 255}, {227, 127, 127}, {200, 0, 0}};
    for (int block = 0; block < 3; block++)
        for (int c = 0; c < 3; c++)
            assert_near(pixel_at(&flat, 8 * block + 4, 4)[c], expected[block][c], 2);
    picture_free(&flat);
}

// Below a quality of 90, blocks are 16 rows high.
static void tall_jpegs_join_without_seams(void **state) {
    (void)state;
    enum { WIDTH = 37, TALLEST = 700 };
    static unsigned char pixels[TALLEST][WIDTH][4];
    for (int y = 0; y < TALLEST; y++)
        for (int x = 0; x < WIDTH; x++)
            memcpy(pixels[y][x], (unsigned char[]){y / 3, 250 - y / 4, 2 * x, 255}, 4);
    static const int heights[] = {127, 128, 129, 256, TALLEST};
    for (int i = 0; i < 10; i++) {
        const picture result = {.image = {pixels, WIDTH, heights[i / 2], 0, CUTOUT_RGBA}};
        byte_array file;
        assert_done(picture_encode(&result, (encoding){FORMAT_JPEG, i % 2 ? 85 : 95}, &file, &last_error));
        picture again = decode(file);
        assert_int_equal(again.image.height, result.image.height);
        for (int at = 0; at < 4 * WIDTH * result.image.height; at++)
            assert_near(((unsigned char *)again.image.pixels)[at], ((unsigned char *)pixels)[at], 6);
        picture_free(&again);
    }
}

static void quality_makes_files_smaller(void **state) {
    (void)state;
    picture result = noise(64, 64, 8);
    for (file_format format = FORMAT_JPEG; format <= FORMAT_WEBP; format++) {
        byte_array best = encode(&result, format), small;
        assert_done(picture_encode(&result, (encoding){format, 30}, &small, &last_error));
        assert_true(small.size < best.size / 2);
        bytes_free(&best);
        bytes_free(&small);
    }
    picture_free(&result);
}

static void a_cropped_cutout_gets_its_depth_back(void **state) {
    (void)state;
    picture photo = noise(9, 7, 16), result;
    assert_done(picture_create(&result, 4, 1, CUTOUT_RGBA, &last_error));
    unsigned char *rendered = result.image.pixels;
    memset(rendered, 0, 4); // a margin, then a kept pixel, a softened one and a recoloured one
    memcpy(rendered + 4, pixel_at(&photo, 2, 3), 12);
    rendered[11] ^= 64;
    rendered[12] ^= 64;
    assert_done(picture_inherit(&result, &photo, &(cutout_frame){4, 1, {2, 3, 3, 1}, {1, 0, 3, 1}}, &last_error));
    const uint16_t *deep = photo.deep + 4 * (3 * 9 + 2);
    assert_memory_equal(result.deep, (uint16_t[4]){0}, 8);
    assert_memory_equal(result.deep + 4, deep, 14);
    for (int i = 11; i < 15; i++)
        assert_int_equal(result.deep[i], 257 * rendered[i]);
    picture_free(&photo);
    picture_free(&result);
}

static void the_extension_picks_the_format(void **state) {
    (void)state;
    static const char *const paths[] = {"a.b/c", "a.png.JPEG", "a.WebP", "a.tiff", "a.json", "a.svg"};
    file_format format;
    for (int i = 0; i < 6; i++) {
        assert_done(format_from_path(paths[i], &format, &last_error));
        assert_int_equal(format, i);
    }
    assert_fails(format_from_path("a.gif", &format, &last_error), APP_BAD_USAGE, "a.gif: 'gif' is not a format");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lossless_formats_round_trip),
        cmocka_unit_test(grey_views_with_padding_round_trip),
        cmocka_unit_test(sparse_masks_round_trip),
        cmocka_unit_test(a_panorama_is_written_or_refused_with_the_limit),
        cmocka_unit_test(the_same_pixels_give_the_same_bytes),
        cmocka_unit_test(jpeg_is_placed_on_white),
        cmocka_unit_test(tall_jpegs_join_without_seams),
        cmocka_unit_test(quality_makes_files_smaller),
        cmocka_unit_test(a_cropped_cutout_gets_its_depth_back),
        cmocka_unit_test(the_extension_picks_the_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
