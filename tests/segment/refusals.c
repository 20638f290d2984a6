// Invalid arguments get a message that names them, and the photo can be solved afterwards.
#include "segment/scene.h"

#include <math.h>
#include <stdlib.h>

#define assert_invalid(call, words) assert_refused(call, CUTOUT_ERROR_ARGUMENT, words)

static unsigned char bytes[3 * 321 * 241];
static const cutout_image fitting = {.pixels = bytes, .width = 321, .height = 241};
static const cutout_image transposed = {.pixels = bytes, .width = 241, .height = 321};
static const cutout_image coloured = {.pixels = bytes, .width = 321, .height = 241, .format = CUTOUT_RGB};
static const cutout_image hollow = {.width = 321, .height = 241};

static void assert_still_solves(scene *figure) {
    result solved = solve(figure->photo, (cutout_hints){.box = &figure_box}, NULL);
    assert_int_equal(count_wrong(figure, &solved.mask, 1), 0);
    free_result(&solved);
    free_scene(figure);
}

static void photos(void **state) {
    const struct {
        cutout_image image;
        const char *words;
    } cases[] = {
        {hollow, "the photo has no pixels"},
        {{.pixels = bytes, .width = 0, .height = 5}, "is 0x5"},
        {{.pixels = bytes, .width = 5, .height = -1}, "is 5x-1"},
        {{.pixels = bytes, .width = INT32_MAX, .height = INT32_MAX}, "must have from 1 to"},
        {{.pixels = bytes, .width = 5, .height = 5, .format = CUTOUT_BGRA + 1}, "unknown format"},
        {{.pixels = bytes, .width = 5, .height = 5, .stride = 14, .format = CUTOUT_RGB}, "stride"},
    };
    cutout_photo *photo = NULL;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_invalid(cutout_photo_create(*state, &cases[i].image, &photo, &test_error), cases[i].words);
        assert_null(photo);
    }
    assert_invalid(cutout_photo_create(*state, NULL, &photo, &test_error), "the photo");
    assert_invalid(cutout_photo_create(NULL, &fitting, &photo, &test_error), "context is null");
    assert_invalid(cutout_photo_create(*state, &fitting, NULL, &test_error), "photo is null");
    cutout_photo_destroy(NULL);
}

static void hints(void **state) {
    const struct {
        cutout_hints hints;
        const char *words;
    } cases[] = {
        {{.trimap = &transposed}, "the trimap is 241x321, but the photo is 321x241"},
        {{.trimap = &coloured}, "the trimap must have the format CUTOUT_GREY"},
        {{.trimap = &hollow}, "the trimap has no pixels"},
        {{.prior = &coloured}, "the prior must have the format CUTOUT_GREY"},
        {{.prior = &hollow}, "the prior has no pixels"},
    };
    scene figure = make_figure(*state);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_invalid(cutout_segment(figure.photo, &cases[i].hints, NULL, NULL, &test_error), cases[i].words);
    assert_int_equal(cutout_segment(figure.photo, &cases[0].hints, NULL, NULL, NULL), CUTOUT_ERROR_ARGUMENT);
    assert_invalid(cutout_segment(NULL, NULL, NULL, NULL, &test_error), "photo is null");
    assert_still_solves(&figure);
}

static void settings(void **state) {
    const struct {
        cutout_segment_settings settings;
        const char *words;
    } cases[] = {
        {{.thresholds = (float[]){1, 1}}, "thresholds"},
        {{.thresholds = (float[]){NAN, 1}}, "thresholds"},
        {{.thresholds = (float[]){0, INFINITY}}, "thresholds"},
        {{.update = CUTOUT_UPDATE_ALWAYS + 1}, "update"},
        {{.preview_pixels = -1}, "preview_pixels"},
    };
    scene figure = make_figure(*state);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_invalid(cutout_segment(figure.photo, NULL, &cases[i].settings, NULL, &test_error), cases[i].words);
    assert_still_solves(&figure);
}

static void profiles(void **state) {
    scene figure = make_figure(*state);
    cutout_profile profile = *cutout_builtin_profile();
    const cutout_segment_settings with_profile = {.profile = &profile};
    cutout_hint_model *model = &profile.models[CUTOUT_HINT_NONE];
    float *numbers[] = {&model->rounds[1].weights[2], &model->rounds[0].thresholds[1], &model->boundary[0],
                        &model->search[1], &model->confidence[0]};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        *numbers[i] = i % 2 ? INFINITY : NAN;
        assert_invalid(cutout_segment(figure.photo, NULL, &with_profile, NULL, &test_error), "profile");
        profile = *cutout_builtin_profile();
    }
    model->rounds[CUTOUT_ROUNDS - 1].thresholds[0] = 100;
    assert_invalid(cutout_segment(figure.photo, NULL, &with_profile, NULL, &test_error), "profile");
    assert_still_solves(&figure);
}

static void results(void **state) {
    scene figure = make_figure(*state);
    cutout_score_histogram histogram;
    assert_invalid(cutout_photo_mask(figure.photo, &fitting, &test_error), "not solved");
    assert_invalid(cutout_photo_probability(figure.photo, &fitting, &test_error), "not solved");
    assert_invalid(cutout_photo_histogram(figure.photo, &histogram, &test_error), "not solved");
    assert_invalid(cutout_photo_mask(NULL, &fitting, &test_error), "photo is null");

    assert_ok(cutout_segment(figure.photo, NULL, NULL, NULL, &test_error));
    assert_invalid(cutout_photo_mask(figure.photo, NULL, &test_error), "the mask has no pixels");
    assert_invalid(cutout_photo_mask(figure.photo, &transposed, &test_error), "but the result is 321x241");
    assert_invalid(cutout_photo_probability(figure.photo, &coloured, &test_error), "the probability must have");
    assert_invalid(cutout_photo_histogram(figure.photo, NULL, &test_error), "histogram is null");
    assert_ok(cutout_photo_mask(figure.photo, &fitting, &test_error));
    assert_still_solves(&figure);
}

static void observations(void **state) {
    scene figure = make_figure(*state);
    cutout_observations rows = {.capacity = 1, .cues = (float[CUTOUT_MAX_CUES]){0}, .outcomes = (int32_t[1]){0}};
    cutout_observations no_rows = {.capacity = 1};
    assert_invalid(cutout_observe(NULL, NULL, NULL, 0, &fitting, &rows, &test_error), "photo is null");
    assert_invalid(cutout_observe(figure.photo, NULL, NULL, 0, &fitting, NULL, &test_error), "observations is null");
    assert_invalid(cutout_observe(figure.photo, NULL, NULL, 0, &fitting, &no_rows, &test_error), "no arrays");
    assert_invalid(cutout_observe(figure.photo, NULL, NULL, -1, &fitting, &rows, &test_error), "round");
    assert_invalid(cutout_observe(figure.photo, NULL, NULL, CUTOUT_ROUNDS, &fitting, &rows, &test_error), "round");
    assert_invalid(cutout_observe(figure.photo, NULL, NULL, 0, NULL, &rows, &test_error), "the truth");
    assert_invalid(cutout_observe(figure.photo, NULL, NULL, 0, &transposed, &rows, &test_error),
                   "the truth is 241x321");
    assert_invalid(cutout_observe(figure.photo, NULL, NULL, 0, &coloured, &rows, &test_error), "the truth must have");
    assert_still_solves(&figure);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(photos),   cmocka_unit_test(hints),   cmocka_unit_test(settings),
        cmocka_unit_test(profiles), cmocka_unit_test(results), cmocka_unit_test(observations),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
