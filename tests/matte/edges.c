// Alpha and foreground colours on generated scenes, through the public calls.
#include "matte/scene.h"

#include <math.h>

enum { SIDE = 160 };

static double from_centre(double x, double y) {
    return hypot(x - 80, y - 80);
}

static double disc(double x, double y) {
    return from_centre(x, y) < 40;
}

static double blurred_disc(double x, double y) {
    return 0.5 + (40 - from_centre(x, y)) / 14;
}

// Hairs of 0.7 pixels reach 22 pixels out on the right; the left is bald.
static double half_hairy(double x, double y) {
    const double radius = from_centre(x, y), turn = atan2(y - 80, x - 80) * 12 + radius / 15;
    return radius < 40 || (x > 90 && radius < 62 && fabs(turn - round(turn)) * radius / 12 < 0.35);
}

static double flower(double x, double y) {
    return hypot(x - 80, y - 40) < 30 || (y > 40 && fabs(x - 80 - (y - 40) / 7) < 1.4);
}

static colour flower_colours(int x, int y) {
    return y < 72 ? plain_red(x, y) : (colour){40, 40, 40};
}

static colour rippled_orange(int x, int y) {
    return (colour){200 + 30 * sin(x * 0.21), 110 + 25 * sin(y * 0.17 + x * 0.05), 40};
}

static colour rippled_blue(int x, int y) {
    return (colour){70 + 30 * sin(y * 0.13), 110 + 20 * sin(x * 0.09), 170 + 40 * sin((x - y) * 0.11)};
}

static scene rippled(shape *subject, double noise) {
    return make_scene(SIDE, SIDE, subject, rippled_orange, rippled_blue, noise);
}

// The error of alpha as a share of the hard mask's.
static double error_ratio(scene made, cutout_edge edge) {
    const cutout_image alpha = render(made.photo, (cutout_finish){.edge = edge}, CUTOUT_OUTPUT_ALPHA),
                       mask = hardened(made.truth);
    const double ratio = difference(alpha, made.truth) / difference(mask, made.truth);
    free_image(alpha);
    free_image(mask);
    return ratio;
}

static void a_soft_red_edge_on_green_lies_on_white_with_no_green_rim(void **state) {
    scene made = make_scene(SIDE, SIDE, blurred_disc, plain_red, plain_green, 0);
    assert_ok(cutout_photo_create(*state, &made.image, &made.photo, &test_error));
    const cutout_box box = {20, 20, 120, 120};
    assert_ok(cutout_segment(made.photo, &(cutout_hints){.box = &box}, NULL, NULL, &test_error));
    const cutout_finish white = {.backdrop = CUTOUT_BACKDROP_COLOUR, .colour = {255, 255, 255}};
    const cutout_image result = render(made.photo, white, CUTOUT_OUTPUT_CUTOUT);
    FOR_EACH_PIXEL (result) {
        const unsigned char *pixel = pixel_at(result, x, y);
        assert_near(pixel[1], pixel[2], 12); // red on white has as much green as blue
        assert_near(pixel[1], 255 - *pixel_at(made.truth, x, y) * 225 / 255.0, 20);
        assert_int_equal(pixel[3], 255);
    }
    free_image(result);
    free_scene(made);
}

static void a_hard_edge_is_smooth_and_has_no_haze(void **state) {
    const scene made = posed(*state, rippled(disc, 2), NULL);
    assert_near(error_ratio(made, CUTOUT_EDGE_AUTO), 0, 0.5);
    const cutout_image cutout = render(made.photo, (cutout_finish){0}, CUTOUT_OUTPUT_CUTOUT);
    FOR_EACH_PIXEL (cutout) {
        const double radius = from_centre(x + 0.5, y + 0.5);
        if (radius < 36)
            assert_memory_equal(pixel_at(cutout, x, y), pixel_at(made.image, x, y), 4);
        if (radius > 44 || pixel_at(cutout, x, y)[3] == 0)
            assert_memory_equal(pixel_at(cutout, x, y), "\0\0\0", 4);
    }
    free_image(cutout);
    free_scene(made);
}

// As a JPEG has them where it is nearly flat.
static colour grey_blocks(int x, int y) {
    return (colour){180 + x / 8 % 2, 180, 180 + y / 8 % 2};
}

static void an_edge_with_no_contrast_does_not_follow_compression_blocks(void **state) {
    const scene made = posed(*state, make_scene(SIDE, SIDE, disc, grey_blocks, grey_blocks, 0), NULL);
    const cutout_image alpha = render(made.photo, (cutout_finish){0}, CUTOUT_OUTPUT_ALPHA);
    FOR_EACH_PIXEL (alpha) {
        const double outside = from_centre(x + 0.5, y + 0.5) - 40;
        if (fabs(outside) > 1)
            assert_int_equal(*pixel_at(alpha, x, y) < 128, outside > 0);
    }
    free_image(alpha);
    free_scene(made);
}

static void the_band_widens_over_hair_and_blur(void **state) {
    shape *subjects[] = {half_hairy, blurred_disc};
    for (int i = 0; i < 2; i++) {
        const scene made = posed(*state, rippled(subjects[i], 1), NULL);
        assert_near(error_ratio(made, CUTOUT_EDGE_AUTO), 0, 0.55);
        assert_near(error_ratio(made, CUTOUT_EDGE_HARD), 1, 0);
        free_scene(made);
    }
}

static double large_blurred_disc(double x, double y) {
    return 0.5 + (300 - sqrt((x - 500) * (x - 500) + (y - 480) * (y - 480))) / 30;
}

static void a_large_photo_is_probed_at_a_smaller_size(void **state) {
    const scene made = posed(*state, make_scene(1001, 951, large_blurred_disc, plain_red, plain_green, 0), NULL);
    assert_near(error_ratio(made, CUTOUT_EDGE_AUTO), 0, 0.2);
    free_scene(made);
}

static void a_thin_part_of_its_own_colour_survives(void **state) {
    const scene made = posed(*state, make_scene(SIDE, SIDE, flower, flower_colours, rippled_blue, 2), NULL);
    assert_near(error_ratio(made, CUTOUT_EDGE_AUTO), 0, 0.5);
    free_scene(made);
}

static void a_full_edge_solves_the_trimap_and_keeps_its_labels(void **state) {
    scene made = rippled(half_hairy, 1);
    const cutout_image trimap = trimap_round(made.truth, 6);
    *pixel_at(trimap, 38, 80) = *pixel_at(made.truth, 38, 80) = 255; // both against the evidence
    *pixel_at(trimap, 80, 118) = *pixel_at(made.truth, 80, 118) = 0;
    made = posed(*state, made, &trimap);
    assert_near(error_ratio(made, CUTOUT_EDGE_FULL), 0, 0.5);
    for (cutout_edge edge = CUTOUT_EDGE_AUTO; edge <= CUTOUT_EDGE_FULL; edge++) {
        const cutout_image alpha = render(made.photo, (cutout_finish){.edge = edge}, CUTOUT_OUTPUT_ALPHA);
        FOR_EACH_PIXEL (alpha)
            if (*pixel_at(trimap, x, y) != CUTOUT_UNDECIDED)
                assert_int_equal(*pixel_at(alpha, x, y), *pixel_at(trimap, x, y));
        free_image(alpha);
    }
    free_image(trimap);
    free_scene(made);
}

static colour red_with_a_green_eye(int x, int y) {
    return from_centre(x, y) < 6 ? plain_green(x, y) : plain_red(x, y);
}

static void a_full_edge_without_labels_trusts_the_cut_far_from_its_edge(void **state) {
    const scene made = posed(*state, make_scene(SIDE, SIDE, half_hairy, red_with_a_green_eye, plain_green, 1), NULL);
    assert_near(error_ratio(made, CUTOUT_EDGE_FULL), 0, 0.5);
    const cutout_image alpha = render(made.photo, (cutout_finish){.edge = CUTOUT_EDGE_FULL}, CUTOUT_OUTPUT_ALPHA);
    assert_int_equal(*pixel_at(alpha, 80, 80), 255);
    free_image(alpha);
    free_scene(made);
}

static void edge_marks_soften_only_what_they_cover(void **state) {
    const scene made = posed(*state, rippled(blurred_disc, 1), NULL);
    const cutout_image marks = new_image(SIDE, SIDE, CUTOUT_GREY);
    FOR_EACH_PIXEL (marks)
        *pixel_at(marks, x, y) = x > 80 && fabs(from_centre(x, y) - 40) < 10 ? 128 : 127;
    const cutout_finish finish = {.edge = CUTOUT_EDGE_HARD, .edge_marks = &marks};
    const cutout_image alpha = render(made.photo, finish, CUTOUT_OUTPUT_ALPHA);
    FOR_EACH_PIXEL (alpha) {
        const int truth = *pixel_at(made.truth, x, y);
        if (x <= 80)
            assert_int_equal(*pixel_at(alpha, x, y), truth >= 128 ? 255 : 0);
        if (x > 100)
            assert_near(*pixel_at(alpha, x, y), truth, 60);
    }
    free_image(alpha);
    free_image(marks);
    free_scene(made);
}

static double distance(const unsigned char *pixel, colour to) {
    return fabs(pixel[0] - to.r) + fabs(pixel[1] - to.g) + fabs(pixel[2] - to.b);
}

// Where the cutout is partly transparent, the error of its colours as a share of the photo's. Both are weighted by
// alpha.
static double colour_error(scene made, cutout_finish finish, paint *wanted) {
    const cutout_image cutout = render(made.photo, finish, CUTOUT_OUTPUT_CUTOUT);
    double error = 0, photos_error = 0;
    FOR_EACH_PIXEL (cutout) {
        const int alpha = pixel_at(cutout, x, y)[3] % 255;
        error += alpha * distance(pixel_at(cutout, x, y), wanted(x, y));
        photos_error += alpha * distance(pixel_at(made.image, x, y), wanted(x, y));
    }
    free_image(cutout);
    return error / photos_error;
}

static void soft_pixels_take_the_colour_of_what_is_kept(void **state) {
    const scene hairy = posed(*state, rippled(half_hairy, 0), NULL);
    assert_near(colour_error(hairy, (cutout_finish){0}, rippled_orange), 0, 0.5);
    assert_near(colour_error(hairy, (cutout_finish){.invert = true}, rippled_blue), 0, 0.5);
    const scene plain = posed(*state, make_scene(SIDE, SIDE, disc, plain_red, plain_green, 0), NULL);
    assert_near(colour_error(plain, (cutout_finish){.feather = 10}, plain_red), 0, 0.1);
    free_scene(hairy);
    free_scene(plain);
}

static void a_photos_own_alpha_is_kept(void **state) {
    scene made = rippled(disc, 1);
    FOR_EACH_PIXEL (made.image)
        pixel_at(made.image, x, y)[3] = y < 70 ? 0 : y == 70 ? 100 : 255;
    made = posed(*state, made, NULL);
    const cutout_finish finishes[] = {{0}, {.invert = true}, {.grow = 5, .feather = 4}, {.edge = CUTOUT_EDGE_FULL}};
    for (int i = 0; i < 4; i++) {
        const cutout_image cutout = render(made.photo, finishes[i], CUTOUT_OUTPUT_CUTOUT);
        const cutout_image mask = render(made.photo, finishes[i], CUTOUT_OUTPUT_MASK);
        FOR_EACH_PIXEL (cutout) {
            assert_true(pixel_at(cutout, x, y)[3] <= pixel_at(made.image, x, y)[3]);
            assert_true(y >= 70 || *pixel_at(mask, x, y) == 0);
        }
        for (int y = 70; y < 80 && i == 0; y++)
            assert_memory_equal(pixel_at(cutout, 80, y), pixel_at(made.image, 80, y), 4);
        free_image(cutout);
        free_image(mask);
    }
    free_scene(made);
}

static double left_half(double x, double y) {
    return x + y / 4 < 8.3;
}

static void tiny_and_flat_photos_stay_close_to_their_truth(void **state) {
    const int sizes[][2] = {{1, 1}, {2, 40}, {17, 13}, {33, 2}};
    for (int i = 0; i < 8; i++) {
        const int width = sizes[i / 2][0], height = sizes[i / 2][1];
        const scene made =
            posed(*state, make_scene(width, height, left_half, plain_red, i % 2 ? plain_red : plain_green, 0), NULL);
        const cutout_image alpha = render(made.photo, (cutout_finish){0}, CUTOUT_OUTPUT_ALPHA);
        assert_near(difference(alpha, made.truth), 0, 2 * height);
        const cutout_image cutout = render(made.photo, (cutout_finish){.feather = 3}, CUTOUT_OUTPUT_CUTOUT);
        assert_near(pixel_at(cutout, 0, 0)[0], 220, 3);
        free_image(cutout);
        free_image(alpha);
        free_scene(made);
    }
}

static bool stop_half_way(void *user, double done) {
    double *last = user;
    assert_true(done >= *last && done <= 1);
    *last = done;
    return done < 0.5;
}

static void the_bytes_do_not_depend_on_earlier_or_cancelled_calls(void **state) {
    const scene first = posed(*state, rippled(half_hairy, 2), NULL),
                second = posed(*state, rippled(half_hairy, 2), NULL);
    const cutout_image expected = render(first.photo, (cutout_finish){0}, CUTOUT_OUTPUT_CUTOUT);
    const cutout_image other = render(second.photo, (cutout_finish){.edge = CUTOUT_EDGE_FULL}, CUTOUT_OUTPUT_CUTOUT);
    double done = 0;
    const cutout_finish cancelling = {.progress = {stop_half_way, &done}};
    assert_ok(cutout_photo_finish(second.photo, &cancelling, NULL, &test_error));
    assert_refused(cutout_render(second.photo, CUTOUT_OUTPUT_CUTOUT, &other, &test_error), CUTOUT_ERROR_CANCELLED, "");
    free_image(render(second.photo, (cutout_finish){.grow = 2}, CUTOUT_OUTPUT_CUTOUT));
    const cutout_image again = render(second.photo, (cutout_finish){0}, CUTOUT_OUTPUT_CUTOUT);
    assert_memory_equal(again.pixels, expected.pixels, 4 * SIDE * SIDE);
    free_image(expected);
    free_image(other);
    free_image(again);
    free_scene(first);
    free_scene(second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_soft_red_edge_on_green_lies_on_white_with_no_green_rim),
        cmocka_unit_test(a_hard_edge_is_smooth_and_has_no_haze),
        cmocka_unit_test(an_edge_with_no_contrast_does_not_follow_compression_blocks),
        cmocka_unit_test(the_band_widens_over_hair_and_blur),
        cmocka_unit_test(a_large_photo_is_probed_at_a_smaller_size),
        cmocka_unit_test(a_thin_part_of_its_own_colour_survives),
        cmocka_unit_test(a_full_edge_solves_the_trimap_and_keeps_its_labels),
        cmocka_unit_test(a_full_edge_without_labels_trusts_the_cut_far_from_its_edge),
        cmocka_unit_test(edge_marks_soften_only_what_they_cover),
        cmocka_unit_test(soft_pixels_take_the_colour_of_what_is_kept),
        cmocka_unit_test(a_photos_own_alpha_is_kept),
        cmocka_unit_test(tiny_and_flat_photos_stay_close_to_their_truth),
        cmocka_unit_test(the_bytes_do_not_depend_on_earlier_or_cancelled_calls),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
