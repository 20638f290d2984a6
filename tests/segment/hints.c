// Each kind of hint is recognised and solved, and labelled pixels keep their label.
#include "segment/scene.h"

#include <stdlib.h>
#include <string.h>

static const shape white_stroke = {120, 150, 190, 130, 3, false};
static const shape black_strokes[] = {{30, 40, 40, 200, 3, false}, {290, 30, 280, 210, 3, false}};

static void assert_labels_kept(const cutout_image *trimap, const result *solved) {
    for (int y = 0; y < trimap->height; y++) {
        for (int x = 0; x < trimap->width; x++) {
            const int value = *pixel_at(trimap, x, y);
            if (value > CUTOUT_BACKGROUND_MAX && value < CUTOUT_FOREGROUND_MIN)
                continue;
            assert_int_equal(*pixel_at(&solved->mask, x, y), value > CUTOUT_UNDECIDED ? 255 : 0);
            assert_int_equal(*pixel_at(&solved->probability, x, y), value > CUTOUT_UNDECIDED ? 255 : 0);
        }
    }
}

// Frees the scene and the trimap.
static void assert_solved_as(cutout_hint_kind kind, scene *given, cutout_image trimap) {
    result solved = solve(given->photo, (cutout_hints){.trimap = &trimap}, NULL);
    assert_string_equal(cutout_hint_kind_name(solved.summary.kind), cutout_hint_kind_name(kind));
    assert_int_equal(count_wrong(given, &solved.mask, 1), 0);
    assert_labels_kept(&trimap, &solved);
    free_result(&solved);
    free(trimap.pixels);
    free_scene(given);
}

static void a_box(void **state) {
    scene figure = make_figure(*state);
    assert_solved_as(CUTOUT_HINT_BOX, &figure, box_trimap(&figure, figure_box));
}

static void a_box_round_a_subject_that_leaves_the_photo(void **state) {
    const shape parts[] = {line(160, 190, 160, 300, 150), disc(160, 85, 45)};
    scene portrait = make_scene(*state, 321, 241, parts, 2);
    assert_solved_as(CUTOUT_HINT_BOX, &portrait, box_trimap(&portrait, (cutout_box){75, 30, 170, 211}));
}

static void a_lasso(void **state) {
    scene figure = make_figure(*state);
    const cutout_image trimap = new_image(321, 241, CUTOUT_GREY, 0);
    paint(&trimap, line(140, 140, 190, 112, 160), CUTOUT_UNDECIDED);
    assert_solved_as(CUTOUT_HINT_BOX, &figure, trimap);
}

static void a_narrow_band(void **state) {
    scene figure = make_figure(*state);
    assert_solved_as(CUTOUT_HINT_BAND, &figure, band_trimap(&figure, 4));
}

static void a_rough_band_that_is_not_centred_on_the_outline(void **state) {
    scene figure = make_figure(*state);
    const cutout_image trimap = new_image(321, 241, CUTOUT_GREY, 0);
    paint(&trimap, line(140, 140, 190, 112, 170), CUTOUT_UNDECIDED);
    paint(&trimap, line(125, 155, 165, 150, 60), 255);
    assert_solved_as(CUTOUT_HINT_BAND, &figure, trimap);
}

static void strokes(void **state) {
    scene figure = make_figure(*state);
    const cutout_image trimap = blank_trimap(&figure);
    paint(&trimap, white_stroke, 255);
    paint(&trimap, black_strokes[0], 0);
    paint(&trimap, black_strokes[1], 0);
    assert_solved_as(CUTOUT_HINT_STROKES, &figure, trimap);
}

static void black_strokes_alone(void **state) {
    scene figure = make_figure(*state);
    const cutout_image trimap = blank_trimap(&figure);
    paint(&trimap, black_strokes[0], 0);
    paint(&trimap, black_strokes[1], 0);
    assert_solved_as(CUTOUT_HINT_NONE, &figure, trimap);
}

static void white_strokes_alone(void **state) {
    scene figure = make_figure(*state);
    const cutout_image trimap = blank_trimap(&figure);
    paint(&trimap, white_stroke, 255);
    assert_solved_as(CUTOUT_HINT_STROKES, &figure, trimap);
}

static void a_white_stroke_along_a_whole_side_is_not_a_box(void **state) {
    scene figure = make_figure(*state);
    const cutout_image trimap = blank_trimap(&figure);
    paint(&trimap, line(0, 238, 320, 238, 12), 255);
    result solved = solve(figure.photo, (cutout_hints){.trimap = &trimap}, NULL);
    assert_int_not_equal(solved.summary.kind, CUTOUT_HINT_BOX);
    assert_labels_kept(&trimap, &solved);
    free_result(&solved);
    free(trimap.pixels);
    free_scene(&figure);
}

static void white_strokes_on_a_subject_that_leaves_the_photo_sideways(void **state) {
    const shape hill = disc(160, 400, 290);
    scene land = make_scene(*state, 321, 241, &hill, 1);
    const cutout_image trimap = blank_trimap(&land);
    paint(&trimap, line(0, 238, 320, 238, 12), 255);
    assert_solved_as(CUTOUT_HINT_STROKES, &land, trimap);
}

static void no_hint(void **state) {
    scene figure = make_figure(*state);
    assert_solved_as(CUTOUT_HINT_NONE, &figure, blank_trimap(&figure));
}

static void a_box_and_its_trimap_give_the_same_bytes(void **state) {
    const cutout_box boxes[] = {figure_box, {0, 0, 260, 241}, {1, 1, 319, 239}, {0, 20, 321, 221}, {150, 99, 3, 2}};
    scene figure = make_figure(*state);
    for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++) {
        const cutout_image trimap = box_trimap(&figure, boxes[i]);
        result boxed = solve(figure.photo, (cutout_hints){.box = &boxes[i]}, NULL);
        assert_int_equal(boxed.summary.kind, CUTOUT_HINT_BOX);
        assert_labels_kept(&trimap, &boxed);
        assert_same_result(&boxed, solve(figure.photo, (cutout_hints){.trimap = &trimap}, NULL));
        assert_same_result(&boxed, solve(figure.photo, (cutout_hints){.trimap = &trimap, .box = &boxes[i]}, NULL));
        free_result(&boxed);
        free(trimap.pixels);
    }
    free_scene(&figure);
}

static void hints_that_say_nothing_are_no_hint(void **state) {
    scene figure = make_figure(*state);
    const cutout_image blank = blank_trimap(&figure);
    result unhinted = solve(figure.photo, (cutout_hints){0}, NULL);
    assert_same_result(&unhinted, solve(figure.photo, (cutout_hints){.trimap = &blank}, NULL));
    assert_same_result(&unhinted, solve(figure.photo, (cutout_hints){.box = &(cutout_box){0, 0, 321, 241}}, NULL));
    assert_same_result(&unhinted, solve(figure.photo, (cutout_hints){.box = &(cutout_box){-9, -9, 999, 999}}, NULL));
    free_result(&unhinted);
    free(blank.pixels);
    free_scene(&figure);
}

static void a_box_is_clipped_to_the_photo(void **state) {
    const cutout_box pairs[][2] = {{{0, 0, 260, 210}, {-40, -1000, 300, 1210}},
                                   {{70, 30, 251, 211}, {70, 30, INT32_MAX, INT32_MAX}}};
    scene figure = make_figure(*state);
    for (int i = 0; i < 2; i++) {
        result clipped = solve(figure.photo, (cutout_hints){.box = &pairs[i][0]}, NULL);
        assert_same_result(&clipped, solve(figure.photo, (cutout_hints){.box = &pairs[i][1]}, NULL));
        free_result(&clipped);
    }
    free_scene(&figure);
}

static void an_empty_box_is_refused(void **state) {
    const cutout_box boxes[] = {{10, 10, 0, 50},  {10, 10, 50, 0},  {100, 100, -20, 20},
                                {321, 0, 10, 10}, {0, -10, 10, 10}, {INT32_MIN, 0, INT32_MIN, 10}};
    scene figure = make_figure(*state);
    for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++)
        assert_refused(cutout_segment(figure.photo, &(cutout_hints){.box = &boxes[i]}, NULL, NULL, &test_error),
                       CUTOUT_ERROR_ARGUMENT, "holds no pixel");
    free_scene(&figure);
}

// Single pixels of every value, which mostly contradict the photo.
static void scatter(const cutout_image *trimap, uint64_t seed) {
    for (int i = 0; i < 512; i++)
        ((unsigned char *)trimap->pixels)[next_random(&seed) % bytes_of(trimap)] = (unsigned char)i;
}

static void stray_labels_are_kept_under_every_kind_of_hint(void **state) {
    const shape body = disc(400, 300, 180);
    scene made = make_scene(*state, 803, 601, &body, 1);
    const cutout_image trimaps[] = {blank_trimap(&made), box_trimap(&made, (cutout_box){200, 100, 400, 400}),
                                    band_trimap(&made, 12)};
    for (int i = 0; i < 3; i++) {
        scatter(&trimaps[i], i);
        result solved = solve(made.photo, (cutout_hints){.trimap = &trimaps[i]}, NULL);
        assert_labels_kept(&trimaps[i], &solved);
        free_result(&solved);
        free(trimaps[i].pixels);
    }
    free_scene(&made);
}

static void a_trimap_with_nothing_undecided_is_the_mask(void **state) {
    scene figure = make_figure(*state);
    const cutout_image trimap = band_trimap(&figure, 0);
    for (int i = 0; i < 3; i++) {
        result solved = solve(figure.photo, (cutout_hints){.trimap = &trimap}, NULL);
        assert_labels_kept(&trimap, &solved);
        assert_near(solved.summary.confidence, 1, 0);
        free_result(&solved);
        memset(trimap.pixels, 255 * i, bytes_of(&trimap));
    }
    free(trimap.pixels);
    free_scene(&figure);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box),
        cmocka_unit_test(a_box_round_a_subject_that_leaves_the_photo),
        cmocka_unit_test(a_lasso),
        cmocka_unit_test(a_narrow_band),
        cmocka_unit_test(a_rough_band_that_is_not_centred_on_the_outline),
        cmocka_unit_test(strokes),
        cmocka_unit_test(black_strokes_alone),
        cmocka_unit_test(white_strokes_alone),
        cmocka_unit_test(a_white_stroke_along_a_whole_side_is_not_a_box),
        cmocka_unit_test(white_strokes_on_a_subject_that_leaves_the_photo_sideways),
        cmocka_unit_test(no_hint),
        cmocka_unit_test(a_box_and_its_trimap_give_the_same_bytes),
        cmocka_unit_test(hints_that_say_nothing_are_no_hint),
        cmocka_unit_test(a_box_is_clipped_to_the_photo),
        cmocka_unit_test(an_empty_box_is_refused),
        cmocka_unit_test(stray_labels_are_kept_under_every_kind_of_hint),
        cmocka_unit_test(a_trimap_with_nothing_undecided_is_the_mask),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
