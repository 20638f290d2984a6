// Finishing options, frames, backdrops and formats, through the public calls.
#include "matte/scene.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 90, HEIGHT = 60, AREA = 40 * 20 };

static double slab(double x, double y) {
    return x > 10 && x < 50 && y > 30 && y < 50;
}

static double ring_and_speck(double x, double y) {
    return (slab(x, y) && hypot(x - 30, y - 40) > 5) || hypot(x - 75, y - 10) < 4;
}

static scene red_on_green(shape *subject) {
    return make_scene(WIDTH, HEIGHT, subject, plain_red, plain_green, 0);
}

// In whole pixels.
static double area(scene made, cutout_finish finish, cutout_output output) {
    const cutout_image grey = render(made.photo, finish, output),
                       black = new_image(grey.width, grey.height, CUTOUT_GREY);
    const double sum = difference(grey, black);
    free_image(grey);
    free_image(black);
    return sum;
}

#define assert_pixel(image, x, y, ...) assert_memory_equal(pixel_at(image, x, y), ((uint8_t[]){__VA_ARGS__}), 4)

static void options_apply_to_mask_and_alpha_alike(void **state) {
    const scene made = posed(*state, red_on_green(ring_and_speck), NULL);
    for (cutout_output output = CUTOUT_OUTPUT_MASK; output <= CUTOUT_OUTPUT_ALPHA; output++) {
        cutout_finish finish = {.keep_largest = true};
        assert_near(area(made, finish, output), AREA - 25 * M_PI, 4);
        finish.fill_holes = true;
        assert_near(area(made, finish, output), AREA, 0.5);
        finish.feather = 4;
        assert_near(area(made, finish, output), AREA, 1);
        finish.grow = -3;
        assert_near(area(made, finish, output), 34 * 14, 1);
        finish.invert = true; // comes first, so the shrinking eats into the background
        assert_near(area(made, finish, output), WIDTH * HEIGHT - (46 * 26 - 12), 1);
    }
    free_scene(made);
}

static void a_crop_has_its_margin_even_beyond_the_photo(void **state) {
    const scene made = posed(*state, red_on_green(slab), NULL);
    const cutout_finish finish = {.crop = true, .margin = 15};
    const cutout_image cutout = render(made.photo, finish, CUTOUT_OUTPUT_CUTOUT);
    assert_int_equal(cutout.width, 70);
    assert_int_equal(cutout.height, 50);
    FOR_EACH_PIXEL (cutout)
        if (slab(x - 4.5, y + 15.5))
            assert_pixel(cutout, x, y, 220, 30, 30, 255);
        else
            assert_pixel(cutout, x, y, 0, 0, 0, 0);
    for (cutout_output output = CUTOUT_OUTPUT_MASK; output <= CUTOUT_OUTPUT_ALPHA; output++)
        assert_near(area(made, finish, output), AREA, 0);
    free_image(cutout);
    free_scene(made);
}

static void a_crop_ignores_a_stray_pixel_of_alpha_one(void **state) {
    scene made = red_on_green(slab);
    *pixel_at(made.truth, 85, 3) = 255;
    pixel_at(made.image, 85, 3)[3] = 1;
    made = posed(*state, made, &made.truth);
    assert_near(area(made, (cutout_finish){0}, CUTOUT_OUTPUT_ALPHA), AREA + 1 / 255.0, 1e-6);
    cutout_frame frame;
    assert_ok(cutout_photo_finish(made.photo, &(cutout_finish){.crop = true}, &frame, &test_error));
    assert_memory_equal(&frame, (&(cutout_frame){40, 20, {10, 30, 40, 20}, {0, 0, 40, 20}}), sizeof frame);
    assert_ok(cutout_photo_finish(made.photo, &(cutout_finish){.crop = true, .grow = -20}, &frame, &test_error));
    assert_int_equal(frame.width, WIDTH); // nothing is left to crop to
    free_scene(made);
}

static void a_canvas_centres_the_subject_and_only_scales_down(void **state) {
    const scene made = posed(*state, red_on_green(slab), NULL);
    const cutout_finish roomy = {.canvas_width = 100, .canvas_height = 100};
    const cutout_image large = render(made.photo, roomy, CUTOUT_OUTPUT_MASK);
    FOR_EACH_PIXEL (large)
        assert_int_equal(*pixel_at(large, x, y), 255 * slab(x - 19.5, y - 9.5));
    const cutout_finish tight = {.canvas_width = 24, .canvas_height = 30, .margin = 2};
    const cutout_image small = render(made.photo, tight, CUTOUT_OUTPUT_MASK);
    FOR_EACH_PIXEL (small)
        assert_int_equal(*pixel_at(small, x, y), x >= 2 && x < 22 && y >= 10 && y < 20 ? 255 : 0);
    assert_near(area(made, tight, CUTOUT_OUTPUT_ALPHA), AREA / 4.0, 8);
    free_image(large);
    free_image(small);
    free_scene(made);
}

static void a_picture_covers_the_frame_from_its_middle(void **state) {
    const scene made = posed(*state, red_on_green(slab), NULL);
    const cutout_image picture = new_image(9, 30, CUTOUT_BGR);
    FOR_EACH_PIXEL (picture)
        memcpy(pixel_at(picture, x, y), y < 11 || y > 18 ? (uint8_t[]){0, 0, 0} : (uint8_t[]){200, 100, 20 * x}, 3);
    const cutout_finish finish = {.backdrop = CUTOUT_BACKDROP_PICTURE, .picture = &picture};
    const cutout_image cutout = render(made.photo, finish, CUTOUT_OUTPUT_CUTOUT);
    assert_pixel(cutout, 30, 40, 220, 30, 30, 255);
    for (int x = 5; x < 85; x++)
        assert_pixel(cutout, x, 59 * (x % 2), 2 * x - 9, 100, 200, 255);
    free_image(cutout);
    free_image(picture);
    free_scene(made);
}

static colour green_stripes(int x, int y) {
    (void)y;
    return (colour){20, x % 4 < 2 ? 240 : 120, 40};
}

static void a_blur_smooths_the_background_without_the_subjects_colour(void **state) {
    scene made = make_scene(WIDTH, HEIGHT, slab, plain_red, green_stripes, 0);
    for (int x = 0; x < WIDTH; x++)
        memcpy(pixel_at(made.image, x, 20), (uint8_t[]){255, 0, 0, 0}, 4); // hidden by the photo's own alpha
    made = posed(*state, made, &made.truth);
    const cutout_finish finish = {.backdrop = CUTOUT_BACKDROP_BLUR, .blur = 12, .crop = true, .margin = 15};
    const cutout_image cutout = render(made.photo, finish, CUTOUT_OUTPUT_CUTOUT);
    FOR_EACH_PIXEL (cutout) {
        const bool inside = slab(x - 4.5, y + 15.5);
        assert_near(pixel_at(cutout, x, y)[0], inside ? 220 : 20, 3);
        assert_near(pixel_at(cutout, x, y)[1], inside ? 30 : 180, 20);
        assert_int_equal(pixel_at(cutout, x, y)[3], 255);
    }
    free_image(cutout);
    free_scene(made);
}

static void every_format_and_stride_gets_the_same_picture(void **state) {
    enum { STRIDE = 4 * WIDTH + 3 };
    const scene made = posed(*state, red_on_green(slab), NULL);
    for (cutout_format format = CUTOUT_RGB; format <= CUTOUT_BGRA; format++) {
        static unsigned char bytes[HEIGHT][STRIDE];
        memset(bytes, 7, sizeof bytes);
        const cutout_image image = {
            .pixels = bytes, .width = WIDTH, .height = HEIGHT, .stride = STRIDE, .format = format};
        assert_ok(cutout_render(made.photo, CUTOUT_OUTPUT_CUTOUT, &image, &test_error));
        const int red = format == CUTOUT_BGR || format == CUTOUT_BGRA ? 2 : 0, empty = format >= CUTOUT_RGBA ? 0 : 255;
        FOR_EACH_PIXEL (image) {
            assert_int_equal(pixel_at(image, x, y)[red], slab(x + 0.5, y + 0.5) ? 220 : empty);
            assert_int_equal(pixel_at(image, x, y)[2 - red], slab(x + 0.5, y + 0.5) ? 30 : empty);
            assert_int_equal(*pixel_at(image, WIDTH, y), 7);
        }
    }
    free_scene(made);
}

static void probability_follows_invert_and_a_mask_needs_no_matting(void **state) {
    scene made = red_on_green(slab);
    made = posed(*state, made, &made.truth);
    cutout_timing timings[CUTOUT_MAX_TIMINGS];
    cutout_context_take_timings(*state, timings);
    assert_near(area(made, (cutout_finish){0}, CUTOUT_OUTPUT_MASK), AREA, 0);
    assert_near(area(made, (cutout_finish){.invert = true}, CUTOUT_OUTPUT_PROBABILITY), WIDTH * HEIGHT - AREA, 0);
    for (int i = cutout_context_take_timings(*state, timings); i-- > 0;)
        assert_string_not_equal(timings[i].stage, "matting");
    free_scene(made);
}

static void wrong_arguments_are_named(void **state) {
    const scene made = posed(*state, red_on_green(slab), NULL);
    const cutout_image small = new_image(3, 4, CUTOUT_GREY);
    const struct {
        cutout_finish finish;
        const char *words;
    } cases[] = {
        {{.edge = 3}, "edge"},
        {{.grow = -1001}, "grow is -1001"},
        {{.feather = NAN}, "feather"},
        {{.blur = -1}, "blur"},
        {{.margin = -1}, "margin"},
        {{.canvas_width = 10}, "canvas_height"},
        {{.canvas_width = 10, .canvas_height = 40, .margin = 5}, "no room"},
        {{.backdrop = CUTOUT_BACKDROP_PICTURE}, "picture"},
        {{.edge_marks = &small}, "edge_marks is 3x4"},
        {{.edge_marks = &made.image}, "edge_marks"},
    };
    const cutout_status refused = CUTOUT_ERROR_ARGUMENT;
    for (size_t i = 0; i < CUTOUT_COUNT(cases); i++)
        assert_refused(cutout_photo_finish(made.photo, &cases[i].finish, NULL, &test_error), refused, cases[i].words);
    assert_refused(cutout_render(made.photo, CUTOUT_OUTPUT_MASK, &small, &test_error), refused, "90x60");
    assert_refused(cutout_render(made.photo, CUTOUT_OUTPUT_MASK, &made.image, &test_error), refused, "CUTOUT_GREY");
    assert_refused(cutout_render(made.photo, CUTOUT_OUTPUT_CUTOUT, &made.truth, &test_error), refused, "colour");
    assert_refused(cutout_render(NULL, CUTOUT_OUTPUT_MASK, &small, &test_error), refused, "photo");
    cutout_photo *unsolved = NULL;
    assert_ok(cutout_photo_create(*state, &small, &unsolved, &test_error));
    assert_refused(cutout_render(unsolved, CUTOUT_OUTPUT_MASK, &small, &test_error), refused, "not solved");
    cutout_photo_destroy(unsolved);
    free_image(small);
    free_scene(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_apply_to_mask_and_alpha_alike),
        cmocka_unit_test(a_crop_has_its_margin_even_beyond_the_photo),
        cmocka_unit_test(a_crop_ignores_a_stray_pixel_of_alpha_one),
        cmocka_unit_test(a_canvas_centres_the_subject_and_only_scales_down),
        cmocka_unit_test(a_picture_covers_the_frame_from_its_middle),
        cmocka_unit_test(a_blur_smooths_the_background_without_the_subjects_colour),
        cmocka_unit_test(every_format_and_stride_gets_the_same_picture),
        cmocka_unit_test(probability_follows_invert_and_a_mask_needs_no_matting),
        cmocka_unit_test(wrong_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
