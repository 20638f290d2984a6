// Every kind of picture file gives the pixels that went into it, upright.
#include "image/samples.h"

#include <stdlib.h>

enum { WIDTH = 71, HEIGHT = 67, PIXELS = WIDTH * HEIGHT };

static const unsigned char palette[4][3] = {{10, 20, 30}, {200, 0, 0}, {0, 200, 90}, {255, 255, 255}};

// From 0 to 1.
static double expected_sample(recipe how, int pixel, int channel) {
    const uint16_t *samples = how.samples + pixel * how.channels;
    const double top = (1 << (how.bits ? how.bits : 8)) - 1;
    if (channel == 3)
        return how.channels % 2 ? 1 : samples[how.channels - 1] / top;
    return how.palette ? how.palette[*samples][channel] / 255.0 : samples[how.channels > 2 ? channel : 0] / top;
}

static void expect_pixels(byte_array file, recipe how, double tolerance) {
    picture photo = decode(file);
    assert_int_equal(photo.image.width, how.width);
    assert_int_equal(photo.image.height, how.height);
    assert_int_equal(photo.image.format, CUTOUT_RGBA);
    assert_int_equal(photo.deep != NULL, how.bits == 16);
    for (int i = 0; i < 4 * how.width * how.height; i++) {
        const double expected = expected_sample(how, i / 4, i % 4);
        assert_near(((unsigned char *)photo.image.pixels)[i], 255 * expected, 0.5 + tolerance);
        if (photo.deep)
            assert_near(photo.deep[i], 65535 * expected, 0.01);
    }
    picture_free(&photo);
}

static void every_png_type_and_depth(void **state) {
    (void)state;
    for (int bits = 1; bits <= 16; bits *= 2) {
        uint16_t *samples = random_samples(4 * PIXELS, bits, bits);
        for (int variant = 0; variant < (bits < 8 ? 2 : 8); variant++) {
            recipe how = {WIDTH, HEIGHT, 1 + variant / 2, bits, samples, .interlaced = variant % 2};
            expect_pixels(make_png(how), how, 0);
        }
        free(samples);
    }
}

static void palettes(void **state) {
    (void)state;
    uint16_t *indices = random_samples(PIXELS, 2, 1);
    recipe how = {WIDTH, HEIGHT, 1, 8, indices, .palette = palette, .palette_size = 4};
    expect_pixels(make_png(how), how, 0);
    expect_pixels(make_tiff(how), how, 0);
    expect_pixels(make_bmp(how), how, 0);
    how.run_lengths = true;
    expect_pixels(make_bmp(how), how, 0);
    how.bits = 2;
    expect_pixels(make_png(how), how, 0);
    free(indices);
}

static void bmp_runs_of_half_bytes(void **state) {
    (void)state;
    const recipe how = {8,
                        2,
                        1,
                        8,
                        (uint16_t[]){0, 0, 0, 0, 0, 0, 3, 3, 1, 2, 1, 3, 2, 1, 0, 3},
                        .palette = palette,
                        .palette_size = 4};
    byte_array file = make_bmp(how);
    file.data[28] = 4; // bits
    file.data[30] = 2; // compression
    file.size -= 16;
    // From the bottom: a run of two indices in turn, a padded literal, the row's end, a jump, a run, the end of all.
    bytes_append(&file, (unsigned char[]){3, 0x12, 0, 5, 0x32, 0x10, 0x30, 0, 0, 0, 0, 2, 6, 0, 2, 0x33, 0, 1}, 18);
    expect_pixels(file, how, 0);
}

static void every_tiff_layout(void **state) {
    (void)state;
    for (int variant = 0; variant < 64; variant++) {
        const int bits = variant & 1 ? 16 : 8;
        uint16_t *samples = random_samples(4 * PIXELS, bits, variant);
        recipe how = {WIDTH,
                      HEIGHT,
                      1 + variant / 16,
                      bits,
                      samples,
                      .tiled = variant & 2,
                      .planar = variant & 4,
                      .big_endian = variant & 8};
        expect_pixels(make_tiff(how), how, 0);
        free(samples);
    }
}

static void a_tiff_of_several_bands(void **state) {
    (void)state;
    enum { WIDE = 500, TALL = 611 };
    uint16_t *samples = random_samples(3 * WIDE * TALL, 8, 1);
    for (int variant = 0; variant < 4; variant++) {
        const recipe how = {WIDE, TALL, variant & 1 ? 3 : 1, 8, samples, .tiled = variant & 2, .planar = variant == 3};
        expect_pixels(make_tiff(how), how, 0);
    }
    free(samples);
}

static void premultiplied_tiff_comes_out_straight(void **state) {
    (void)state;
    picture photo = decode(make_tiff((recipe){1, 1, 4, 8, (uint16_t[]){51, 20, 0, 51}, .premultiplied = true}));
    assert_memory_equal(photo.image.pixels, ((unsigned char[]){255, 100, 0, 51}), 4);
    picture_free(&photo);
}

static void tiff_alpha_needs_no_mark(void **state) {
    (void)state;
    const recipe how = {1, 1, 4, 8, (uint16_t[]){90, 20, 0, 51}, .unmarked_alpha = true};
    expect_pixels(make_tiff(how), how, 0);
}

static void webp_and_bmp(void **state) {
    (void)state;
    uint16_t *samples = random_samples(4 * PIXELS, 8, 2);
    for (int i = 3; i < 4 * PIXELS; i += 4) // the encoder is free to change what is wholly transparent
        samples[i] |= 1;
    recipe how = {WIDTH, HEIGHT, 4, .samples = samples};
    expect_pixels(make_webp(how), how, 0);
    how.channels = 3;
    expect_pixels(make_bmp(how), how, 0);
    free(samples);
}

static recipe gradient(uint16_t *samples, int channels) {
    for (int i = 0; i < PIXELS * channels; i++) {
        const int x = i / channels % WIDTH, y = i / channels / WIDTH;
        samples[i] = (uint16_t)(int[]){40 + x + y, 200 - x, 90 + y, 255}[i % channels];
    }
    return (recipe){WIDTH, HEIGHT, channels, .samples = samples};
}

static void lossy_kinds(void **state) {
    (void)state;
    uint16_t samples[4 * PIXELS];
    for (int variant = 0; variant < 4; variant++) {
        recipe how = gradient(samples, variant < 2 ? 1 : 3);
        how.interlaced = variant % 2;
        expect_pixels(make_jpeg(how), how, 4);
    }
    recipe how = gradient(samples, 4);
    how.quality = 98;
    expect_pixels(make_webp(how), how, 6);
}

static void jpeg_with_extra_pictures_or_no_end_marker(void **state) {
    (void)state;
    uint16_t samples[3 * PIXELS];
    const recipe how = gradient(samples, 3);
    byte_array extra = make_jpeg((recipe){8, 8, 1, .samples = samples}), main = make_jpeg(how), file = {0};
    const size_t length = extra.size + 6;
    bytes_append(&file, (unsigned char[]){0xff, 0xd8, 0xff, 0xe2, length >> 8, length & 255, 'M', 'P', 'F', 0}, 10);
    bytes_append(&file, extra.data, extra.size);
    bytes_append(&file, main.data + 2, main.size - 2);
    bytes_append(&file, extra.data, extra.size);
    expect_pixels(file, how, 4);
    main.size -= 2;
    expect_pixels(main, how, 4);
    bytes_free(&extra);
}

// From the EXIF standard's table of which sides the first row and the first column show.
static int stored_index(int orientation, int x, int y, int width, int height) {
    const int right = width - 1 - x, up = height - 1 - y;
    const int row[] = {0, y, y, up, up, x, right, right, x}, column[] = {0, x, right, right, x, y, y, up, up};
    return row[orientation] * (orientation > 4 ? height : width) + column[orientation];
}

static void expect_upright(byte_array (*make)(recipe), recipe upright, double tolerance) {
    uint16_t samples[4 * PIXELS];
    for (int orientation = 1; orientation <= 8; orientation++) {
        for (int i = 0; i < PIXELS * upright.channels; i++) {
            const int pixel = i / upright.channels;
            samples[stored_index(orientation, pixel % WIDTH, pixel / WIDTH, WIDTH, HEIGHT) * upright.channels +
                    i % upright.channels] = upright.samples[i];
        }
        recipe stored = upright;
        stored.samples = samples;
        stored.orientation = orientation;
        stored.width = orientation > 4 ? HEIGHT : WIDTH;
        stored.height = PIXELS / stored.width;
        const byte_array file = make(stored);
        int width, height;
        assert_done(picture_measure(&file, "sample", 0, &width, &height, &last_error));
        assert_true(width == WIDTH && height == HEIGHT);
        expect_pixels(file, upright, tolerance);
    }
}

static void all_orientations_come_out_upright(void **state) {
    (void)state;
    uint16_t samples[4 * PIXELS], *deep = random_samples(3 * PIXELS, 16, 3), *indices = random_samples(PIXELS, 2, 3);
    expect_upright(make_jpeg, gradient(samples, 3), 4);
    expect_upright(make_webp, gradient(samples, 4), 0);
    expect_upright(make_png, (recipe){WIDTH, HEIGHT, 3, 16, .samples = deep}, 0);
    expect_upright(make_tiff, (recipe){WIDTH, HEIGHT, 3, 16, .samples = deep}, 0);
    expect_upright(make_tiff, (recipe){WIDTH, HEIGHT, 1, 8, indices, .palette = palette, .palette_size = 4}, 0);
    free(deep);
    free(indices);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_png_type_and_depth),
        cmocka_unit_test(palettes),
        cmocka_unit_test(bmp_runs_of_half_bytes),
        cmocka_unit_test(every_tiff_layout),
        cmocka_unit_test(a_tiff_of_several_bands),
        cmocka_unit_test(premultiplied_tiff_comes_out_straight),
        cmocka_unit_test(tiff_alpha_needs_no_mark),
        cmocka_unit_test(webp_and_bmp),
        cmocka_unit_test(lossy_kinds),
        cmocka_unit_test(jpeg_with_extra_pictures_or_no_end_marker),
        cmocka_unit_test(all_orientations_come_out_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
