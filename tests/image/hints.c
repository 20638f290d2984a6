// Trimaps and masks mean the same however they were saved.
#include "image/samples.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 120, HEIGHT = 90, PIXELS = WIDTH * HEIGHT };
enum { BACKGROUND, UNDECIDED, FOREGROUND };

static const unsigned char labels[3] = {0, CUTOUT_UNDECIDED, 255};

// A white disc in a grey one, on black.
static int class_at(double x, double y) {
    const double radius = hypot(x - 61.3, y - 43.8);
    return radius < 21 ? FOREGROUND : radius < 37 ? UNDECIDED : BACKGROUND;
}

// The scene with a value of `channels` samples for each class. The next call reuses the memory.
static recipe paint(int channels, const uint16_t *values) {
    static uint16_t samples[4 * PIXELS];
    for (int y = 0, i = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int c = 0; c < channels; c++)
                samples[i++] = values[class_at(x, y) * channels + c];
    return (recipe){WIDTH, HEIGHT, channels, .samples = samples};
}

static recipe paint_indices(const unsigned char palette[3][3]) {
    recipe how = paint(1, (uint16_t[]){0, 1, 2});
    how.palette = palette;
    how.palette_size = 3;
    return how;
}

static recipe deep(recipe how) {
    how.bits = 16;
    return how;
}

static recipe lossy(recipe how, int quality) {
    how.quality = quality;
    return how;
}

// Frees the file.
static bool read_trimap(byte_array file, const char *values, picture *trimap) {
    const bool decoded = trimap_decode(&file, "hint.png", values, 0, trimap, &last_error);
    bytes_free(&file);
    return decoded;
}

// Frees the plane. Pixels within `slack` of an edge may differ.
static void expect_classes(picture plane, const unsigned char values[3], double slack) {
    assert_int_equal(plane.image.format, CUTOUT_GREY);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            bool near_edge = false;
            for (int i = 0; i < 4; i++)
                near_edge |= class_at(x + (i & 1 ? slack : -slack), y + (i & 2 ? slack : -slack)) != class_at(x, y);
            if (!near_edge && *pixel_at(&plane, x, y) != values[class_at(x, y)])
                fail_msg("%d at %d,%d, not %d", *pixel_at(&plane, x, y), x, y, values[class_at(x, y)]);
        }
    }
    picture_free(&plane);
}

static void expect_clean(byte_array file, const char *values, double slack) {
    picture trimap;
    assert_done(read_trimap(file, values, &trimap));
    expect_classes(trimap, labels, slack);
}

static void every_lossless_saving_gives_the_clean_trimap(void **state) {
    (void)state;
    static const uint16_t greys[] = {33, 64, 127, 128, 192, 223};
    for (int i = 0; i < 6; i++) {
        const uint16_t g = greys[i];
        const unsigned char palette[3][3] = {{0, 0, 0}, {g, g, g}, {255, 255, 255}};
        expect_clean(make_png(paint(1, (uint16_t[]){0, g, 255})), NULL, 0);
        expect_clean(make_png(paint(1, (uint16_t[]){32, g, 224})), NULL, 0);
        expect_clean(make_png(deep(paint(1, (uint16_t[]){0, 257 * g, 65535}))), NULL, 0);
        expect_clean(make_png(deep(paint(1, (uint16_t[]){0, g, 255}))), NULL, 0);
        expect_clean(make_png(paint_indices(palette)), NULL, 0);
        expect_clean(make_bmp(paint_indices(palette)), NULL, 0);
        expect_clean(make_bmp(paint(3, (uint16_t[]){0, 0, 0, g, g, g, 255, 255, 255})), NULL, 0);
        expect_clean(make_tiff(paint(2, (uint16_t[]){0, 255, g, 255, 255, 255})), NULL, 0);
    }
}

static void transparent_is_undecided_even_on_a_faint_layer(void **state) {
    (void)state;
    expect_clean(make_png(paint(4, (uint16_t[]){0, 0, 0, 255, 255, 0, 0, 0, 255, 255, 255, 255})), NULL, 0);
    expect_clean(make_png(paint(2, (uint16_t[]){0, 100, 0, 0, 255, 100})), NULL, 0);
}

static void ringing_is_removed(void **state) {
    (void)state;
    for (int quality = 50; quality <= 95; quality += 15) {
        for (uint16_t g = 128; g <= 192; g += 64) {
            expect_clean(make_jpeg(lossy(paint(1, (uint16_t[]){0, g, 255}), quality)), NULL, quality < 80 ? 2 : 1);
            const recipe how = paint(4, (uint16_t[]){0, 0, 0, 255, g, g, g, 255, 255, 255, 255, 255});
            expect_clean(make_webp(lossy(how, quality)), NULL, 2);
        }
    }
    picture trimap;
    assert_done(read_trimap(make_jpeg(lossy(paint(1, (uint16_t[]){0, 0, 255}), 75)), NULL, &trimap));
    expect_classes(trimap, (unsigned char[]){0, 0, 255}, 0);
}

static void small_labels_survive_jpeg(void **state) {
    (void)state;
    uint16_t samples[PIXELS];
    for (int i = 0; i < PIXELS; i++)
        samples[i] = i == 20 * WIDTH + 20 ? 255 : i % WIDTH == 70 ? 0 : 128;
    picture trimap;
    assert_done(read_trimap(make_jpeg((recipe){WIDTH, HEIGHT, 1, .samples = samples, .quality = 85}), NULL, &trimap));
    assert_int_equal(*pixel_at(&trimap, 20, 20), 255);
    for (int i = 0; i < PIXELS; i++)
        assert_int_equal(*pixel_at(&trimap, i % WIDTH, i / WIDTH), samples[i]);
    picture_free(&trimap);
}

static void smoothed_edges_stay_within_themselves(void **state) {
    (void)state;
    uint16_t samples[PIXELS] = {0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int dy = -1; dy <= 1; dy++)
                for (int dx = -1; dx <= 1; dx++)
                    samples[y * WIDTH + x] += 257 * labels[class_at(x + dx, y + dy)] / 9;
    expect_clean(make_png((recipe){WIDTH, HEIGHT, 1, 16, .samples = samples}), NULL, 1);
}

static void indices_and_colours_need_their_meaning(void **state) {
    (void)state;
    static const unsigned char voc[3][3] = {{0, 0, 0}, {128, 0, 0}, {0, 128, 0}};
    picture trimap;
    const recipe indices = paint(1, (uint16_t[]){0, 1, 2});
    assert_fails(read_trimap(make_png(indices), NULL, &trimap), APP_BAD_INPUT,
                 "the values 0, 1, 2; say what they mean, as in --trimap-values");
    assert_fails(read_trimap(make_png(deep(indices)), NULL, &trimap), APP_BAD_INPUT, "0, 1, 2");
    expect_clean(make_png(indices), "bg=0,undecided=1,fg=2", 0);
    expect_clean(make_png(deep(indices)), "foreground = 2, background = 0", 0);

    const recipe with_void = paint(1, (uint16_t[]){0, 255, 1});
    assert_fails(read_trimap(make_png(with_void), NULL, &trimap), APP_BAD_INPUT, "0, 255, 1");
    expect_clean(make_png(with_void), "bg=0,fg=1", 0);

    assert_fails(read_trimap(make_png(paint_indices(voc)), NULL, &trimap), APP_BAD_INPUT,
                 "0, #800000 (index 1), #008000 (index 2)");
    expect_clean(make_png(paint_indices(voc)), "bg=0,fg=2", 0);
    expect_clean(make_bmp(paint_indices(voc)), "bg=0,fg=2", 0);
    expect_clean(make_tiff(paint_indices(voc)), "bg=#000,fg=#008000", 0);

    const recipe strokes = paint(3, (uint16_t[]){237, 28, 36, 255, 255, 255, 0, 255, 0});
    assert_fails(read_trimap(make_png(strokes), NULL, &trimap), APP_BAD_INPUT, "#ed1c24, 255, #00ff00");
    assert_fails(read_trimap(make_png(strokes), "fg=#00ff00,bg=#ff0000", &trimap), APP_BAD_INPUT, "it has #ed1c24");
    assert_fails(read_trimap(make_png(strokes), "bg=0,fg=2", &trimap), APP_BAD_INPUT, "lacks");
    expect_clean(make_png(strokes), "fg=#00ff00,bg=#ed1c24,bg=#0000ff", 0);
    expect_clean(make_jpeg(lossy(strokes, 85)), "fg=#00ff00,bg=#ed1c24", 2);
}

static void bad_legends_are_wrong_usage(void **state) {
    (void)state;
    static const char *const texts[] = {"",      "fg",    "fg=",    "fg=256", "fg=-1",
                                        "fg=1,", "top=1", "fg=#12", "fg=1 2", "fg=1,bg=1"};
    trimap_legend legend;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_fails(trimap_legend_parse(texts[i], &legend, &last_error), APP_BAD_USAGE, "--trimap-values");
}

static void another_size_gives_both_sizes(void **state) {
    (void)state;
    const picture photo = {.image = {NULL, 120, 90}};
    assert_fails(hint_check_size("hint.png", &(picture){.image = {NULL, 120, 89}}, &photo, "photo", &last_error),
                 APP_BAD_INPUT, "hint.png is 120x89, but the photo is 120x90");
    assert_fails(hint_check_size("hint.png", &(picture){.image = {NULL, 90, 120}}, &photo, "photo", &last_error),
                 APP_BAD_INPUT, "120x90 once it is turned upright");
}

// Frees the file.
static bool read_mask(byte_array file, picture *mask) {
    const bool decoded = mask_decode(&file, "truth.png", 0, mask, &last_error);
    bytes_free(&file);
    return decoded;
}

static void expect_mask(byte_array file, unsigned char between) {
    picture mask;
    assert_done(read_mask(file, &mask));
    expect_classes(mask, (unsigned char[]){0, between, 255}, 0);
}

static void masks_as_people_save_them(void **state) {
    (void)state;
    static const unsigned char voc[3][3] = {{0, 0, 0}, {224, 224, 192}, {128, 0, 0}};
    expect_mask(make_png(paint(1, (uint16_t[]){0, 17, 255})), 17);
    expect_mask(make_png(deep(paint(1, (uint16_t[]){0, 257 * 99, 65535}))), 99);
    expect_mask(make_png(paint(1, (uint16_t[]){0, 0, 1})), 0);
    expect_mask(make_png(paint(4, (uint16_t[]){0, 0, 0, 0, 9, 90, 9, 77, 5, 6, 70, 255})), 77);
    expect_mask(make_png(paint(2, (uint16_t[]){0, 255, 0, 0, 255, 255})), 0);
    expect_mask(make_png(paint_indices(voc)), 128);
    expect_mask(make_jpeg(paint(1, (uint16_t[]){0, 255, 255})), 255);

    picture mask;
    assert_fails(read_mask(make_png(paint(1, (uint16_t[]){2, 3, 1})), &mask), APP_BAD_INPUT, "values 2, 3, 1");
    uint16_t *photo = random_samples(3 * PIXELS, 8, 1);
    assert_fails(read_mask(make_png((recipe){WIDTH, HEIGHT, 3, .samples = photo}), &mask), APP_BAD_INPUT,
                 "truth.png: a mask is white or flat colours on black");
    free(photo);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lossless_saving_gives_the_clean_trimap),
        cmocka_unit_test(transparent_is_undecided_even_on_a_faint_layer),
        cmocka_unit_test(ringing_is_removed),
        cmocka_unit_test(small_labels_survive_jpeg),
        cmocka_unit_test(smoothed_edges_stay_within_themselves),
        cmocka_unit_test(indices_and_colours_need_their_meaning),
        cmocka_unit_test(bad_legends_are_wrong_usage),
        cmocka_unit_test(another_size_gives_both_sizes),
        cmocka_unit_test(masks_as_people_save_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
