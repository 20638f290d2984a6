// Outputs show the photo's colours at its resolution, and carry nothing else over.
#include "image/samples.h"

#include <stdlib.h>

enum { WIDTH = 16, HEIGHT = 8, PIXELS = WIDTH * HEIGHT };

static const file_format outputs[] = {FORMAT_PNG, FORMAT_JPEG, FORMAT_WEBP, FORMAT_TIFF};

static recipe flat(uint16_t *samples, int channels, const uint16_t *colour) {
    for (int i = 0; i < PIXELS * channels; i++)
        samples[i] = colour[i % channels];
    return (recipe){WIDTH, HEIGHT, channels, .samples = samples};
}

// Frees the picture.
static void expect_shown_as(picture photo, int red, int green, int blue) {
    assert_done(picture_convert(&photo, NULL, &last_error));
    const unsigned char *pixel = pixel_at(&photo, 3, 3);
    assert_near(pixel[0], red, 3);
    assert_near(pixel[1], green, 3);
    assert_near(pixel[2], blue, 3);
    assert_int_equal(pixel[3], 255);
    picture_free(&photo);
}

static void expect_every_output_shown_as(byte_array file, int red, int green, int blue) {
    picture photo = decode(file);
    for (int i = 0; i < 4; i++)
        expect_shown_as(decode(encode(&photo, outputs[i])), red, green, blue);
    expect_shown_as(photo, red, green, blue);
}

static void a_profile_travels_unchanged_between_all_formats(void **state) {
    (void)state;
    byte_array (*const makers[])(recipe) = {make_png, make_jpeg, make_webp, make_tiff};
    byte_array profile = make_profile(DISPLAY_P3);
    uint16_t samples[4 * PIXELS];
    for (int i = 0; i < 16; i++) {
        recipe how = flat(samples, i / 4 == 1 ? 3 : 4, (uint16_t[]){200, 100, 50, 255});
        how.profile = profile;
        picture photo = decode(makers[i / 4](how)), again = decode(encode(&photo, outputs[i % 4]));
        assert_int_equal(again.space.profile.size, profile.size);
        assert_memory_equal(again.space.profile.data, profile.data, profile.size);
        expect_shown_as(again, 215, 93, 31); // by CSS Color 4's matrices
        picture_free(&photo);
    }
    bytes_free(&profile);
}

// Half the light is 188 in sRGB.
static void gamma_and_grey_profiles_travel(void **state) {
    (void)state;
    uint16_t samples[PIXELS];
    recipe how = flat(samples, 1, (uint16_t[]){128});
    how.gamma = 1;
    expect_every_output_shown_as(make_png(how), 188, 188, 188);
    how.gamma = 0;
    how.profile = make_profile(LINEAR_GREY);
    expect_every_output_shown_as(make_png(how), 188, 188, 188);
    expect_every_output_shown_as(make_jpeg(how), 188, 188, 188);
    bytes_free(&how.profile);
}

static void a_cameras_mark_for_adobe_rgb_travels(void **state) {
    (void)state;
    uint16_t samples[3 * PIXELS];
    recipe how = flat(samples, 3, (uint16_t[]){200, 100, 50});
    how.orientation = 1;
    expect_every_output_shown_as(make_jpeg(how), 200, 100, 50);
    how.adobe_rgb = true;
    expect_every_output_shown_as(make_jpeg(how), 227, 100, 42); // by CSS Color 4's matrices
}

static void a_profile_that_is_made_here_does_not_hold_the_time(void **state) {
    (void)state;
    picture photo = decode(make_png((recipe){1, 1, 1, 8, (uint16_t[]){9}, .gamma = 0.6}));
    picture again = decode(encode(&photo, FORMAT_TIFF));
    assert_memory_equal(again.space.profile.data + 24, ((unsigned char[12]){7, 208, 0, 1, 0, 1}), 12);
    picture_free(&photo);
    picture_free(&again);
}

static void a_damaged_profile_means_srgb(void **state) {
    (void)state;
    uint16_t samples[3 * PIXELS];
    recipe how = flat(samples, 3, (uint16_t[]){200, 100, 50});
    how.profile = make_profile(DISPLAY_P3);
    how.profile.size = 140;
    expect_every_output_shown_as(make_jpeg(how), 200, 100, 50);
    bytes_free(&how.profile);
}

static void inks_become_srgb(void **state) {
    (void)state;
    uint16_t samples[5 * PIXELS];
    recipe how = flat(samples, 4, (uint16_t[]){128, 0, 64, 0});
    how.inks = true;
    expect_every_output_shown_as(make_jpeg(how), 127, 255, 191);
    expect_every_output_shown_as(make_tiff(how), 127, 255, 191);
    how.profile = make_profile(SWAPPED_INKS);
    expect_every_output_shown_as(make_jpeg(how), 255, 127, 191);
    expect_every_output_shown_as(make_tiff(how), 255, 127, 191);
    bytes_free(&how.profile);

    how = flat(samples, 5, (uint16_t[]){0, 255, 0, 55, 99});
    how.inks = true;
    picture photo = decode(make_tiff(how));
    assert_memory_equal(pixel_at(&photo, 2, 2), ((unsigned char[]){200, 0, 200, 99}), 4);
    picture_free(&photo);
}

static void backdrops_are_matched_to_the_photo(void **state) {
    (void)state;
    colour_space p3 = {.profile = make_profile(DISPLAY_P3)};
    static const unsigned char red_in_p3[] = {234, 51, 35, 77};
    unsigned char colour[3];
    assert_true(colour_parse("#F00", colour));
    assert_done(colour_convert(colour, &p3, &last_error));
    assert_memory_equal(colour, red_in_p3, 3);
    picture backdrop = decode(make_png((recipe){2, 1, 4, .samples = (uint16_t[]){255, 0, 0, 77, 0, 0, 0, 0}}));
    assert_done(picture_convert(&backdrop, &p3, &last_error));
    for (int c = 0; c < 4; c++)
        assert_near(pixel_at(&backdrop, 0, 0)[c], red_in_p3[c], 1);
    picture_free(&backdrop);
    bytes_free(&p3.profile);

    assert_true(colour_parse("#12aB3c", colour));
    assert_memory_equal(colour, "\x12\xab\x3c", 3);
    assert_false(colour_parse("#12ab3", colour) || colour_parse("12ab3c", colour) ||
                 colour_parse("#12ab3c.png", colour));
}

static void the_resolution_travels_and_camera_tags_do_not(void **state) {
    (void)state;
    byte_array (*const makers[])(recipe) = {make_png, make_jpeg, make_tiff, make_bmp};
    uint16_t samples[3 * PIXELS];
    recipe how = flat(samples, 3, (uint16_t[]){1, 2, 3});
    how.dpi[0] = 300;
    how.dpi[1] = 150;
    how.orientation = 6;
    for (int i = 0; i < 16; i++) {
        const bool tagged = makers[i / 4] != make_bmp;
        byte_array file = makers[i / 4](how);
        assert_int_equal(find_text(&file, CAMERA_NAME) >= 0, tagged);
        picture photo = decode(file);
        file = encode(&photo, outputs[i % 4]);
        assert_true(find_text(&file, CAMERA_NAME) < 0 && find_text(&file, "Exif") < 0 && find_text(&file, "eXIf") < 0);
        picture again = decode(file);
        assert_int_equal(again.image.width, tagged ? HEIGHT : WIDTH);
        assert_near(again.resolution.x, how.dpi[tagged], 0.02);
        assert_near(again.resolution.y, how.dpi[!tagged], 0.02);
        picture_free(&photo);
        picture_free(&again);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_profile_travels_unchanged_between_all_formats),
        cmocka_unit_test(gamma_and_grey_profiles_travel),
        cmocka_unit_test(a_cameras_mark_for_adobe_rgb_travels),
        cmocka_unit_test(a_profile_that_is_made_here_does_not_hold_the_time),
        cmocka_unit_test(a_damaged_profile_means_srgb),
        cmocka_unit_test(inks_become_srgb),
        cmocka_unit_test(backdrops_are_matched_to_the_photo),
        cmocka_unit_test(the_resolution_travels_and_camera_tags_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
