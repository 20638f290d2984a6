// The result depends on the pixels and the hints alone: not on their layout, earlier solves or the device's features.
#include "segment/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const cutout_hints boxed = {.box = &figure_box};

// A copy of an RGB or grey image, with `padding` bytes of rubbish after each row.
static cutout_image convert(const cutout_image *image, cutout_format format, int padding) {
    const int size = cutout_format_size(format), stride = image->width * size + padding;
    const bool blue_first = format == CUTOUT_BGR || format == CUTOUT_BGRA;
    const cutout_image copy = {.pixels = new_image(stride, image->height, CUTOUT_GREY, 0xe7).pixels,
                               .width = image->width,
                               .height = image->height,
                               .stride = stride,
                               .format = format};
    for (int y = 0; y < copy.height; y++)
        for (int x = 0; x < copy.width; x++)
            for (int c = 0; c < size; c++)
                pixel_at(&copy, x, y)[c] = c == 3 ? 255
                                                  : pixel_at(image, x, y)[image->format == CUTOUT_GREY ? 0
                                                                          : blue_first                 ? 2 - c
                                                                                                       : c];
    return copy;
}

// Frees the image.
static result solve_image(cutout_context *context, cutout_image image, cutout_hints hints) {
    cutout_photo *photo = NULL;
    assert_ok(cutout_photo_create(context, &image, &photo, &test_error));
    free(image.pixels);
    const result solved = solve(photo, hints, NULL);
    cutout_photo_destroy(photo);
    return solved;
}

static void all_formats_and_strides_give_one_result(void **state) {
    scene figure = make_figure(*state);
    result expected = solve(figure.photo, boxed, NULL);
    for (cutout_format format = CUTOUT_RGB; format <= CUTOUT_BGRA; format++)
        for (int padding = 0; padding <= 7; padding += 7)
            assert_same_result(&expected, solve_image(*state, convert(&figure.picture, format, padding), boxed));
    free_result(&expected);

    const cutout_image grey = convert(&figure.picture, CUTOUT_GREY, 3);
    expected = solve_image(*state, convert(&grey, CUTOUT_RGB, 0), boxed);
    assert_at_least(overlap(&figure, &expected.mask), 0.98);
    assert_same_result(&expected, solve_image(*state, grey, boxed));
    free_result(&expected);
    free_scene(&figure);
}

static void hints_and_masks_may_have_padded_rows(void **state) {
    scene figure = make_figure(*state);
    const cutout_image band = band_trimap(&figure, 10), padded = convert(&band, CUTOUT_GREY, 5);
    result expected = solve(figure.photo, (cutout_hints){.trimap = &band, .prior = &band}, NULL);
    assert_same_result(&expected, solve(figure.photo, (cutout_hints){.trimap = &padded, .prior = &padded}, NULL));
    assert_ok(cutout_photo_mask(figure.photo, &padded, &test_error));
    const cutout_image padded_mask = convert(&expected.mask, CUTOUT_GREY, 5);
    assert_memory_equal(padded.pixels, padded_mask.pixels, padded.stride * padded.height);
    free_result(&expected);
    free(band.pixels);
    free(padded.pixels);
    free(padded_mask.pixels);
    free_scene(&figure);
}

static void transparent_pixels_are_background(void **state) {
    scene figure = make_figure(*state);
    for (int left = 170; left >= 0; left -= 170) {
        const cutout_image picture = convert(&figure.picture, CUTOUT_RGBA, 0);
        for (int y = 0; y < picture.height; y++)
            for (int x = left; x < picture.width; x++)
                memset(pixel_at(&picture, x, y), 0, 4);
        result solved = solve_image(*state, picture, boxed);
        for (int y = 0; y < picture.height; y++)
            for (int x = left; x < picture.width; x++)
                assert_int_equal(*pixel_at(&solved.mask, x, y) + *pixel_at(&solved.probability, x, y), 0);
        assert_near(share_held(&solved.mask, disc(130, 145, 35)), left > 0, 0);
        free_result(&solved);
    }
    free_scene(&figure);
}

static void tiny_thin_and_flat_photos_are_solved(void **state) {
    const int sizes[][2] = {{1, 1}, {2, 3}, {17, 1}, {1, 3000}, {5001, 2}, {64, 64}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const int width = sizes[i][0], height = sizes[i][1];
        const cutout_image dabs = new_image(width, height, CUTOUT_GREY, CUTOUT_UNDECIDED);
        *pixel_at(&dabs, 0, 0) = 0;
        *pixel_at(&dabs, width / 2, height / 2) = 255;
        const cutout_hints hints[] = {{0}, {.box = &(cutout_box){width / 2, height / 2, 1, 1}}, {.trimap = &dabs}};
        for (int h = 0; h < 3; h++) {
            result solved = solve_image(*state, new_image(width, height, CUTOUT_RGB, 51 * (int)i), hints[h]);
            assert_near(solved.summary.confidence, 0.5, 0.5);
            for (size_t at = 0; at < bytes_of(&solved.mask); at++)
                assert_int_equal(((unsigned char *)solved.mask.pixels)[at],
                                 ((unsigned char *)solved.probability.pixels)[at] >= 128 ? 255 : 0);
            free_result(&solved);
        }
        free(dabs.pixels);
    }
}

typedef struct countdown {
    int reports_left;
    double done;
    bool went_back;
} countdown;

static bool count_down(void *user, double done) {
    countdown *own = user;
    own->went_back |= !(done >= own->done && done <= 1);
    own->done = done;
    return own->reports_left-- > 0;
}

static const shape ball = {340, 250, 340, 250, 150, false};
static const cutout_box round_ball = {170, 80, 340, 340};

static void a_solve_does_not_depend_on_earlier_ones(void **state) {
    scene made = make_scene(*state, 701, 499, &ball, 1);
    const cutout_image band = band_trimap(&made, 10), dabbed = box_trimap(&made, round_ball),
                       truth = band_trimap(&made, 0);
    paint(&dabbed, disc(300, 200, 5), 0);
    const cutout_hints hints[] = {
        {0}, {.box = &round_ball}, {.trimap = &band}, {.trimap = &dabbed}, {.prior = &band}, {.trimap = &truth}};
    enum { HINTS = sizeof hints / sizeof *hints };
    result fresh[HINTS];
    for (int i = 0; i < HINTS; i++) {
        cutout_context *fork = NULL;
        assert_ok(cutout_context_fork(*state, &fork, &test_error));
        fresh[i] = solve_image(fork, convert(&made.picture, CUTOUT_RGB, 0), hints[i]);
        cutout_context_destroy(fork);
    }
    const cutout_segment_settings other = {.thresholds = (float[]){2, 3}, .preview_pixels = 4000};
    for (int i = 0; i < HINTS; i++) {
        assert_ok(cutout_segment(made.photo, &hints[(i + 3) % HINTS], &other, NULL, &test_error));
        assert_same_result(&fresh[i], solve(made.photo, hints[i], NULL));
    }
    for (int i = HINTS - 1; i >= 0; i--) {
        assert_same_result(&fresh[i], solve(made.photo, hints[i], NULL));
        free_result(&fresh[i]);
    }
    free(band.pixels);
    free(dabbed.pixels);
    free(truth.pixels);
    free_scene(&made);
}

static void a_solve_cancelled_at_any_report_leaves_no_trace(void **state) {
    scene made = make_scene(*state, 701, 499, &ball, 1);
    const cutout_hints hints = {.box = &round_ball};
    result expected = solve(made.photo, hints, NULL);
    int cancellations = 0;
    for (;; cancellations++) {
        countdown left = {.reports_left = cancellations};
        const cutout_segment_settings settings = {.update = CUTOUT_UPDATE_ALWAYS, .progress = {count_down, &left}};
        const cutout_status status = cutout_segment(made.photo, &hints, &settings, NULL, &test_error);
        assert_false(left.went_back);
        if (left.reports_left >= 0) {
            assert_ok(status);
            break;
        }
        assert_int_equal(left.reports_left, -1);
        assert_int_equal(status, CUTOUT_ERROR_CANCELLED);
        assert_refused(cutout_photo_mask(made.photo, &expected.mask, &test_error), CUTOUT_ERROR_ARGUMENT, "not solved");
        assert_same_result(&expected, solve(made.photo, hints, NULL));
    }
    assert_at_least(cancellations, CUTOUT_ROUNDS);
    free_result(&expected);
    free_scene(&made);
}

static void a_device_without_doubles_or_images_solves_as_well(void **state) {
    (void)state;
    cutout_context_settings modest = test_settings();
    modest.without_doubles = modest.without_images = true;
    cutout_context *context = NULL;
    assert_ok(cutout_context_create(&modest, &context, &test_error));
    scene figure = make_figure(context);
    result solved = solve(figure.photo, boxed, &(cutout_segment_settings){.update = CUTOUT_UPDATE_ALWAYS});
    assert_int_equal(count_wrong(&figure, &solved.mask, 1), 0);
    assert_near(solved.summary.thresholds[0].rhat, 1, 0.05);
    free_result(&solved);
    free_scene(&figure);
    cutout_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_formats_and_strides_give_one_result),
        cmocka_unit_test(hints_and_masks_may_have_padded_rows),
        cmocka_unit_test(transparent_pixels_are_background),
        cmocka_unit_test(tiny_thin_and_flat_photos_are_solved),
        cmocka_unit_test(a_solve_does_not_depend_on_earlier_ones),
        cmocka_unit_test(a_solve_cancelled_at_any_report_leaves_no_trace),
        cmocka_unit_test(a_device_without_doubles_or_images_solves_as_well),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
