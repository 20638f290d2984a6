// What the canvas shows, for a photo that is a gradient and a subject that is its left half.
#include "editor/scene.h"
#include "project/project.h"
#include "support/support.h"

#include <string.h>

enum { SIDE = 256, CANVAS = 100 };
static const cutout_box whole = {0, 0, SIDE, SIDE};

static layer grey_layer(int side, int white_columns) {
    picture source;
    layer made;
    assert_true(picture_create(&source, side, side, CUTOUT_GREY, NULL));
    for (int i = 0; i < side * side; i++)
        ((unsigned char *)source.image.pixels)[i] = i % side < white_columns ? 255 : 0;
    assert_true(layer_create(&made, &source, whole, NULL));
    return made;
}

static int make_pictures(void **state) {
    static shown pictures;
    picture photo;
    if (!picture_create(&photo, SIDE, SIDE, CUTOUT_RGBA, NULL))
        return 1;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            memcpy(cutout_image_row(&photo.image, y) + 4 * x, (unsigned char[]){x, y, 200, 255}, 4);
    pictures = (shown){.result.alpha = grey_layer(SIDE, SIDE / 2)};
    *state = &pictures;
    return !layer_create(&pictures.photo, &photo, whole, NULL);
}

static int free_pictures(void **state) {
    shown_clear(*state);
    return 0;
}

static scene_settings settings_of(view_mode mode, placement photo) {
    return (scene_settings){.view = {CANVAS, CANVAS, whole, photo, true}, .mode = mode, .solid = 0x123456, .unit = 1};
}

static uint32_t colour_at(const shown *pictures, view_mode mode, placement photo, int x, int y) {
    scene drawn = {0};
    const scene_settings settings = settings_of(mode, photo);
    assert_true(scene_update(&drawn, pictures, &settings, &(cutout_box){0}, NULL));
    const uint32_t colour = ((uint32_t *)drawn.planes[PLANE_OUTPUT].image.pixels)[y * CANVAS + x];
    scene_free(&drawn);
    return colour;
}

static void the_photo_lies_where_the_view_says_at_any_zoom(void **state) {
    const double scales[] = {0.11, 0.25, 0.37, 0.8, 1, 2.5, 16};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        const placement photo = {7, -3, scales[i]};
        const uint32_t colour = colour_at(*state, VIEW_ORIGINAL, photo, 20, 15);
        const double tolerance = scales[i] == 1 ? 0 : 1.5;
        assert_near(colour >> 16, (20.5 - photo.x) / photo.scale - 0.5, tolerance);
        assert_near(colour >> 8 & 255, (15.5 - photo.y) / photo.scale - 0.5, tolerance);
        assert_int_equal(colour_at(*state, VIEW_ORIGINAL, photo, 6, 15), SURROUND_COLOUR);
    }
}

static void each_view_tells_subject_from_background(void **state) {
    const placement photo = {50 - SIDE / 2.0, 0, 1};
    const uint32_t subject = 88 << 16 | 9 << 8 | 200;
    assert_int_equal(colour_at(*state, VIEW_OVERLAY, photo, 10, 9), subject);
    assert_in_range(colour_at(*state, VIEW_OVERLAY, photo, 90, 9) & 255, 40, 100);
    assert_in_range(colour_at(*state, VIEW_OVERLAY, photo, 50, 9) >> 8 & 255, 90, 255);
    assert_int_equal(colour_at(*state, VIEW_SOLID, photo, 10, 9), subject);
    assert_int_equal(colour_at(*state, VIEW_SOLID, photo, 90, 9), 0x123456);
    assert_int_not_equal(colour_at(*state, VIEW_CHECKERBOARD, photo, 80, 9),
                         colour_at(*state, VIEW_CHECKERBOARD, photo, 90, 9));
    assert_int_equal(colour_at(*state, VIEW_ALPHA, photo, 49, 9), 0xffffff);
    assert_int_equal(colour_at(*state, VIEW_ALPHA, photo, 50, 9), 0);
}

static void a_transparent_photo_is_copied_and_shows_the_ground(void **state) {
    shown *pictures = *state;
    picture photo = {0};
    layer made = {0};
    assert_true(picture_copy_pixels(&pictures->photo.levels[0], &photo, NULL) && layer_of_photo(&made, &photo, NULL));
    assert_ptr_equal(made.levels[0].image.pixels, photo.image.pixels);
    layer_free(&made);
    unsigned char *pixel = cutout_image_row(&photo.image, 9) + 4 * 70;
    pixel[3] = 0;
    assert_true(layer_of_photo(&made, &photo, NULL));
    shown_set_photo(pictures, made);
    assert_int_equal(pixel[0], 70);
    assert_int_equal(colour_at(pictures, VIEW_SOLID, (placement){0, 0, 1}, 70, 9), 0x123456);
    assert_in_range(colour_at(pictures, VIEW_OVERLAY, (placement){0, 0, 1}, 70, 9) >> 16, 200, 255);
    picture_free(&photo);
}

// Linear light of 55 in 255 is 128 in sRGB.
static void colours_are_shown_in_srgb_whatever_their_alpha(void **state) {
    shown *pictures = *state;
    const placement photo = {0, 0, 1};
    picture linear;
    result full = {.alpha = grey_layer(SIDE, SIDE), .extra_kind = EXTRA_CUTOUT, .frame = whole};
    assert_true(picture_create(&linear, SIDE, SIDE, CUTOUT_RGBA, NULL));
    for (int i = 0; i < SIDE * SIDE; i++)
        memcpy((uint32_t *)linear.image.pixels + i, (unsigned char[]){55, 55, 55, i % SIDE < 50 ? 255 : 128}, 4);
    linear.space.gamma = pictures->photo.levels[0].space.gamma = 1;
    assert_true(layer_create(&full.extra, &linear, whole, NULL));
    shown_set_result(pictures, full);
    assert_near(colour_at(pictures, VIEW_ORIGINAL, photo, 55, 9) >> 16, 128, 2);
    assert_near(colour_at(pictures, VIEW_SOLID, photo, 10, 9) >> 16, 128, 2);
    assert_near(colour_at(pictures, VIEW_SOLID, photo, 90, 9) >> 16, (128 + 0x12) / 2.0, 2);
}

static void a_preview_shows_only_where_it_has_weight(void **state) {
    shown *pictures = *state;
    const placement photo = {0, 0, 0.25};
    pictures->preview = (patch){.mask = grey_layer(32, 0), .weight = grey_layer(32, 8)};
    assert_int_equal(colour_at(pictures, VIEW_ALPHA, photo, 8, 9), 0);
    assert_int_equal(colour_at(pictures, VIEW_ALPHA, photo, 24, 9), 0xffffff);
}

static void assert_as_composed_afresh(const scene *kept, const shown *pictures) {
    scene fresh = {0};
    cutout_box changed;
    assert_true(scene_update(&fresh, pictures, &kept->settings, &changed, NULL));
    assert_memory_equal(kept->planes[PLANE_OUTPUT].image.pixels, fresh.planes[PLANE_OUTPUT].image.pixels,
                        4 * CANVAS * CANVAS);
    assert_true(scene_update(&fresh, pictures, &kept->settings, &changed, NULL));
    assert_true(kept->settings.stroke || !changed.width);
    scene_free(&fresh);
}

static void updating_a_part_equals_composing_afresh(void **state) {
    project_store store = {0};
    scene kept = {0};
    scene_settings settings = settings_of(VIEW_OVERLAY, (placement){3, 2, 0.37});
    for (uint64_t step = 0, seed = 1; step < 200; step++) {
        const uint64_t bits = next_random(&seed);
        const mark_pair points[] = {{{bits & 255, bits >> 8 & 255}}, {{(bits & 255) + 20, bits >> 16 & 255}}};
        const mark *stroke =
            store_mark(&store, &(mark){settings.marks, 0, (bits >> 24) % 4, 1 + (bits >> 32) % 9, 2, points});
        const int doing = (int)(bits >> 48) % 3;
        settings.stroke = doing == 0 ? stroke : NULL;
        settings.marks = doing == 1 ? stroke : doing == 2 && settings.marks ? settings.marks->previous : settings.marks;
        assert_true(scene_update(&kept, *state, &settings, &(cutout_box){0}, NULL));
        assert_as_composed_afresh(&kept, *state);
    }
    scene_free(&kept);
    store_free(&store);
}

static picture mask_with_square(cutout_box square) {
    enum { PREVIEW_SIDE = SIDE / 4 + 1 };
    picture mask;
    assert_true(picture_create(&mask, PREVIEW_SIDE, PREVIEW_SIDE, CUTOUT_GREY, NULL));
    for (int y = 0; y < PREVIEW_SIDE; y++)
        for (int x = 0; x < PREVIEW_SIDE; x++) {
            const bool flipped = box_intersection(square, (cutout_box){x, y, 1, 1}).width;
            cutout_image_row(&mask.image, y)[x] = (x < PREVIEW_SIDE / 2) != flipped ? 255 : 0;
        }
    return mask;
}

static void a_preview_redoes_only_its_part_and_equals_composing_afresh(void **state) {
    const double scales[] = {0.11, 0.37, 1, 5};
    picture settled = mask_with_square((cutout_box){0});
    scene kept = {0};
    int partial_updates = 0;
    for (uint64_t step = 0, seed = 3; step < 200; step++) {
        const uint64_t bits = next_random(&seed);
        const double scale = scales[step / 50], offset = CANVAS / 2.0 - scale * SIDE / 2;
        scene_settings settings = settings_of(step / 25 % 2 ? VIEW_ALPHA : VIEW_OVERLAY, (placement){offset, 3, scale});
        settings.unit = 2;
        picture mask = mask_with_square((cutout_box){bits % 64, (bits >> 8) % 32, (bits >> 16) % 6, 3});
        patch preview = {0};
        assert_true(patch_create(&preview, &settled.image, &mask, false, whole, NULL));
        shown_set_preview(*state, preview);
        cutout_box changed;
        assert_true(scene_update(&kept, *state, &settings, &changed, NULL));
        assert_as_composed_afresh(&kept, *state);
        partial_updates += changed.width < CANVAS;
        picture_free(&mask);
    }
    assert_in_range(partial_updates, 100, 200);
    scene_free(&kept);
    picture_free(&settled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_photo_lies_where_the_view_says_at_any_zoom, make_pictures, free_pictures),
        cmocka_unit_test_setup_teardown(each_view_tells_subject_from_background, make_pictures, free_pictures),
        cmocka_unit_test_setup_teardown(a_transparent_photo_is_copied_and_shows_the_ground, make_pictures,
                                        free_pictures),
        cmocka_unit_test_setup_teardown(colours_are_shown_in_srgb_whatever_their_alpha, make_pictures, free_pictures),
        cmocka_unit_test_setup_teardown(a_preview_shows_only_where_it_has_weight, make_pictures, free_pictures),
        cmocka_unit_test_setup_teardown(updating_a_part_equals_composing_afresh, make_pictures, free_pictures),
        cmocka_unit_test_setup_teardown(a_preview_redoes_only_its_part_and_equals_composing_afresh, make_pictures,
                                        free_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
