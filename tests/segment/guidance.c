// Corrections change the result near themselves alone, and a prior chooses between subjects.
#include "segment/scene.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 401 };

static const shape twins[] = {{190, 200, 190, 200, 95, false}, {450, 200, 450, 200, 95, false}};
static const cutout_box round_twins = {80, 90, 480, 220};

static int changes_beyond(const cutout_image *before, const cutout_image *after, shape dab, float distance) {
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            count += hypotf((float)x - dab.x0, (float)y - dab.y0) > distance &&
                     *pixel_at(before, x, y) != *pixel_at(after, x, y);
    return count;
}

// The dab contradicts the result, and may change it nearby alone. Frees the trimap.
static void assert_dab_is_local(const scene *given, cutout_image trimap, const cutout_box *box, shape dab, int value) {
    result before = solve(given->photo, (cutout_hints){&trimap, box, NULL}, NULL);
    assert_near(share_held(&before.mask, dab), !value, 0);
    paint(&trimap, dab, value);
    result after = solve(given->photo, (cutout_hints){&trimap, box, NULL}, NULL);
    assert_int_equal(after.summary.kind, before.summary.kind);
    assert_near(share_held(&after.mask, dab), !!value, 0);
    assert_int_equal(changes_beyond(&before.mask, &after.mask, dab, 250), 0);
    assert_int_equal(changes_beyond(&before.probability, &after.probability, dab, 250), 0);
    free_result(&before);
    free_result(&after);
    free(trimap.pixels);
}

static cutout_image lasso_round_twins(void) {
    const cutout_image trimap = new_image(WIDTH, HEIGHT, CUTOUT_GREY, 0);
    paint(&trimap, line(170, 200, 470, 200, 260), CUTOUT_UNDECIDED);
    return trimap;
}

static void dabs_in_a_box_leave_the_rest_alone(void **state) {
    scene pair = make_scene(*state, WIDTH, HEIGHT, twins, 2);
    assert_dab_is_local(&pair, box_trimap(&pair, round_twins), NULL, disc(500, 200, 5), 0);
    assert_dab_is_local(&pair, box_trimap(&pair, round_twins), NULL, disc(100, 110, 5), 255);
    assert_dab_is_local(&pair, blank_trimap(&pair), &(cutout_box){0, 0, WIDTH, HEIGHT}, disc(60, 60, 5), 255);
    free_scene(&pair);
}

static void white_dabs_on_and_beyond_a_boxs_rim_leave_the_rest_alone(void **state) {
    scene pair = make_scene(*state, WIDTH, HEIGHT, twins, 2);
    for (int i = 0; i < 4; i++) {
        const cutout_box box = {80 - i, 90 - 3 * i, 480 + 8 * i, i < 3 ? 220 + 5 * i : HEIGHT};
        assert_dab_is_local(&pair, blank_trimap(&pair), &box, disc(80 - 4 * (float)i, 110, 5), 255);
    }
    free_scene(&pair);
}

static void dabs_in_a_lasso_leave_the_rest_alone(void **state) {
    scene pair = make_scene(*state, WIDTH, HEIGHT, twins, 2);
    assert_dab_is_local(&pair, lasso_round_twins(), NULL, disc(500, 200, 5), 0);
    assert_dab_is_local(&pair, lasso_round_twins(), NULL, disc(68, 200, 5), 255);
    free_scene(&pair);
}

// Weak scores are easy to overturn.
static void a_dab_that_slips_over_the_edge_does_not_spread(void **state) {
    scene pair = make_scene(*state, WIDTH, HEIGHT, twins, 2);
    cutout_profile profile = *cutout_builtin_profile();
    for (int i = 0; i < CUTOUT_MAX_CUES; i++)
        profile.models[CUTOUT_HINT_BOX].rounds[CUTOUT_ROUNDS - 1].weights[i] /= 3;
    const cutout_segment_settings settings = {.profile = &profile, .update = CUTOUT_UPDATE_NEVER};
    const cutout_image trimap = box_trimap(&pair, round_twins);
    const shape dab = disc(279, 200, 8);
    result before = solve(pair.photo, (cutout_hints){.trimap = &trimap}, &settings);
    paint(&trimap, dab, 255);
    result after = solve(pair.photo, (cutout_hints){.trimap = &trimap}, &settings);
    assert_near(share_held(&after.mask, dab), 1, 0);
    assert_int_equal(changes_beyond(&before.mask, &after.mask, dab, 12), 0);
    free_result(&before);
    free_result(&after);
    free(trimap.pixels);
    free_scene(&pair);
}

// The share of a small object that is left after a black dab on it, if the last round's scores are scaled.
static double left_after_dab(cutout_context *context, float certainty) {
    const shape parts[] = {twins[0], disc(450, 200, 40)};
    scene made = make_scene(context, WIDTH, HEIGHT, parts, 2);
    cutout_profile profile = *cutout_builtin_profile();
    for (int i = 0; i < CUTOUT_MAX_CUES; i++)
        profile.models[CUTOUT_HINT_BOX].rounds[CUTOUT_ROUNDS - 1].weights[i] *= certainty;
    const cutout_segment_settings settings = {.profile = &profile, .update = CUTOUT_UPDATE_NEVER};
    const cutout_image trimap = box_trimap(&made, (cutout_box){80, 90, 425, 220});
    double left = 0;
    for (int dabs = 0; dabs < 2; dabs++) {
        result solved = solve(made.photo, (cutout_hints){.trimap = &trimap}, &settings);
        assert_at_least(share_held(&solved.mask, parts[0]), 0.98);
        left = share_held(&solved.mask, parts[1]);
        assert_true(dabs || left > 0.95);
        paint(&trimap, disc(450, 200, 5), 0);
        free_result(&solved);
    }
    free(trimap.pixels);
    free_scene(&made);
    return left;
}

static void a_black_dab_removes_an_object_that_was_in_doubt(void **state) {
    assert_at_most(left_after_dab(*state, 0.2F), 0.1);
}

static void a_black_dab_removes_more_than_itself_of_a_certain_object(void **state) {
    assert_at_most(left_after_dab(*state, 1), 0.75);
}

static void dabs_that_agree_with_the_result_change_nothing(void **state) {
    scene pair = make_scene(*state, WIDTH, HEIGHT, twins, 2);
    const cutout_image dabs = blank_trimap(&pair);
    paint(&dabs, disc(190, 200, 5), 255);
    paint(&dabs, disc(320, 120, 5), 0);
    result before = solve(pair.photo, (cutout_hints){.box = &round_twins}, NULL);
    result after = solve(pair.photo, (cutout_hints){&dabs, &round_twins, NULL}, NULL);
    assert_at_least(share_held(&after.mask, twins[1]), 0.98);
    assert_memory_equal(after.mask.pixels, before.mask.pixels, bytes_of(&after.mask));
    free_result(&before);
    free_result(&after);
    free(dabs.pixels);
    free_scene(&pair);
}

static void a_white_dab_adds_a_small_piece_up_to_its_edge(void **state) {
    const shape parts[] = {twins[0], twins[1], disc(320, 112, 13)};
    scene made = make_scene(*state, WIDTH, HEIGHT, parts, 3);
    const cutout_image trimap = box_trimap(&made, round_twins);
    paint(&trimap, disc(320, 112, 3), 255);
    result solved = solve(made.photo, (cutout_hints){.trimap = &trimap}, NULL);
    assert_int_equal(count_wrong(&made, &solved.mask, 1), 0);
    free_result(&solved);
    free(trimap.pixels);
    free_scene(&made);
}

static void a_black_stroke_alone_rules_out_one_of_two_objects(void **state) {
    scene pair = make_scene(*state, WIDTH, HEIGHT, twins, 2);
    const cutout_image trimap = blank_trimap(&pair);
    paint(&trimap, line(400, 160, 500, 240, 10), 0);
    result solved = solve(pair.photo, (cutout_hints){.trimap = &trimap}, NULL);
    assert_at_least(share_held(&solved.mask, twins[0]), 0.98);
    assert_at_most(share_held(&solved.mask, twins[1]), 0.02);
    free_result(&solved);
    free(trimap.pixels);
    free_scene(&pair);
}

typedef struct flaws {
    int width, height;
    float blur, shift; // in pixels of the photo
} flaws;

static cutout_image draw_prior(shape object, flaws flawed) {
    const cutout_image prior = new_image(flawed.width, flawed.height, CUTOUT_GREY, 0);
    for (int y = 0; y < prior.height; y++) {
        for (int x = 0; x < prior.width; x++) {
            const float dx = ((float)x + 0.5F) * WIDTH / (float)prior.width - object.x0 - flawed.shift;
            const float dy = ((float)y + 0.5F) * HEIGHT / (float)prior.height - object.y0 + flawed.shift;
            *pixel_at(&prior, x, y) =
                (unsigned char)(255.5F / (1 + expf((hypotf(dx, dy) - object.radius) / flawed.blur)));
        }
    }
    return prior;
}

static void assert_prior_chooses(cutout_context *context, const cutout_box *box) {
    const flaws flawed[] = {{24, 24, 2, 0}, {WIDTH, HEIGHT, 12, 0}, {161, 99, 2, 8}, {1500, 700, 6, -6}};
    scene pair = make_scene(context, WIDTH, HEIGHT, twins, 2);
    for (int i = 0; i < 4; i++) {
        scene wanted = make_scene(context, WIDTH, HEIGHT, &twins[i % 2], 1);
        const cutout_image prior = draw_prior(twins[i % 2], flawed[i]);
        result solved = solve(pair.photo, (cutout_hints){.box = box, .prior = &prior}, NULL);
        assert_int_equal(count_wrong(&wanted, &solved.mask, 1), 0);
        free_result(&solved);
        free(prior.pixels);
        free_scene(&wanted);
    }
    free_scene(&pair);
}

static void a_rough_prior_picks_an_object_and_snaps_to_its_edge(void **state) {
    assert_prior_chooses(*state, NULL);
}

static void a_rough_prior_picks_an_object_in_a_box(void **state) {
    assert_prior_chooses(*state, &round_twins);
}

static void a_prior_without_an_opinion_does_no_harm(void **state) {
    scene figure = make_figure(*state);
    const cutout_image prior = new_image(1, 1, CUTOUT_GREY, 128);
    result solved = solve(figure.photo, (cutout_hints){.box = &figure_box, .prior = &prior}, NULL);
    assert_int_equal(count_wrong(&figure, &solved.mask, 1), 0);
    free_result(&solved);
    free(prior.pixels);
    free_scene(&figure);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dabs_in_a_box_leave_the_rest_alone),
        cmocka_unit_test(white_dabs_on_and_beyond_a_boxs_rim_leave_the_rest_alone),
        cmocka_unit_test(dabs_in_a_lasso_leave_the_rest_alone),
        cmocka_unit_test(a_dab_that_slips_over_the_edge_does_not_spread),
        cmocka_unit_test(a_black_dab_removes_an_object_that_was_in_doubt),
        cmocka_unit_test(a_black_dab_removes_more_than_itself_of_a_certain_object),
        cmocka_unit_test(dabs_that_agree_with_the_result_change_nothing),
        cmocka_unit_test(a_white_dab_adds_a_small_piece_up_to_its_edge),
        cmocka_unit_test(a_black_stroke_alone_rules_out_one_of_two_objects),
        cmocka_unit_test(a_rough_prior_picks_an_object_and_snaps_to_its_edge),
        cmocka_unit_test(a_rough_prior_picks_an_object_in_a_box),
        cmocka_unit_test(a_prior_without_an_opinion_does_no_harm),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
