// Awkward photos and hints, from the file that goes into the built program to the file that comes out.
#include "image/samples.h"

#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

enum { WIDTH = 96, HEIGHT = 64, PIXELS = WIDTH * HEIGHT, RADIUS = 18 };

#define FOR_EACH_PIXEL() for (int y = 0, x = 0; y < HEIGHT; x = (x + 1) % WIDTH, y += !x)

static void save(const char *name, byte_array file) {
    assert_done(file_write(name, file.data, file.size, &(write_policy){.force = true}, &last_error));
    bytes_free(&file);
}

// Runs `cutout segment photo WORDS...`, and reads the file that the last word names.
#define segment(...) run_segment((char *[]){__VA_ARGS__, NULL})

static picture run_segment(char *const *words) {
    char *line[24] = {PROGRAM, "segment", "photo", "--force", "--quiet", "--device", getenv("CUTOUT_TEST_DEVICE")};
    int count = line[6] ? 7 : 5, status = -1;
    while (*words)
        line[count++] = *words++;
    pid_t child;
    assert_int_equal(posix_spawn(&child, PROGRAM, NULL, NULL, line, environ), 0);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    picture result;
    assert_done(picture_read(line[count - 1], 0, &result, &last_error));
    return result;
}

static double radius_at(int x, int y) {
    return hypot(x - 40, y - 28);
}

// A red disc on green, with an edge `softness` pixels wide and a little noise. The next call reuses the memory.
static recipe scene(int channels, int bits, double softness) {
    static uint16_t samples[4 * PIXELS];
    static const double red[] = {200, 30, 30}, green[] = {30, 170, 40};
    uint64_t seed = 1;
    const double scale = bits == 16 ? 257 : 1;
    FOR_EACH_PIXEL () {
        const double share = fmin(1, fmax(0, 0.5 + (RADIUS + 0.01 - radius_at(x, y)) / softness));
        for (int c = 0; c < channels; c++)
            samples[(y * WIDTH + x) * channels + c] =
                (uint16_t)(scale * (c == 3 ? 255 : green[c] + share * (red[c] - green[c]) + 3 * next_uniform(&seed)));
    }
    return (recipe){WIDTH, HEIGHT, channels, bits, .samples = samples};
}

static const double sharp = 0.001;
static uint16_t labels[PIXELS];
static const recipe trimap = {WIDTH, HEIGHT, 1, .samples = labels};

static void draw_band(double inner, double outer) {
    FOR_EACH_PIXEL ()
        labels[y * WIDTH + x] = radius_at(x, y) <= inner ? 255 : radius_at(x, y) <= outer ? 128 : 0;
    save("trimap", make_png(trimap));
}

// These free the mask.
static void expect_disc(picture mask) {
    assert_true(mask.image.width == WIDTH && mask.image.height == HEIGHT);
    FOR_EACH_PIXEL ()
        if (fabs(radius_at(x, y) - RADIUS) > 2)
            assert_int_equal(*pixel_at(&mask, x, y), radius_at(x, y) < RADIUS ? 255 : 0);
    picture_free(&mask);
}

static void expect_labels_kept(picture mask) {
    FOR_EACH_PIXEL ()
        if (labels[y * WIDTH + x] != 128)
            assert_int_equal(*pixel_at(&mask, x, y), labels[y * WIDTH + x]);
    picture_free(&mask);
}

static void expect_same(picture result, const picture *expected) {
    assert_memory_equal(result.image.pixels, expected->image.pixels, 4 * PIXELS);
    picture_free(&result);
}

static void a_box_round_everything_is_no_hint(void **state) {
    (void)state;
    save("photo", make_png(scene(3, 8, 2)));
    picture unhinted = segment("--probability", "out.png");
    expect_same(segment("--box", "0,0,96,64", "--probability", "out.png"), &unhinted);
    expect_same(segment("--box", "-5,-5,200,200", "--probability", "out.png"), &unhinted);
    picture_free(&unhinted);
    expect_disc(segment("--mask", "out.png"));
}

static void the_smallest_labels_are_kept_even_against_the_colours(void **state) {
    (void)state;
    save("photo", make_png(scene(3, 8, sharp)));
    static const int sizes[][2] = {{1, 1}, {2, 2}, {12, 1}};
    for (int i = 0; i < 6; i++) {
        const bool contrary = i >= 3;
        FOR_EACH_PIXEL ()
            labels[y * WIDTH + x] = 128;
        for (int y = 0; y < sizes[i % 3][1]; y++) {
            for (int x = 0; x < sizes[i % 3][0]; x++) {
                labels[(28 + y) * WIDTH + 34 + x] = 255;
                labels[(5 + y) * WIDTH + 75 + x] = 0;
                labels[(55 + y) * WIDTH + 75 + x] = contrary ? 255 : 128;
                labels[(35 + y) * WIDTH + 34 + x] = contrary ? 0 : 128;
            }
        }
        save("trimap", make_png(trimap));
        (contrary ? expect_labels_kept : expect_disc)(segment("--trimap", "trimap", "--mask", "out.png"));
    }
}

static void trimaps_that_lack_a_value(void **state) {
    (void)state;
    save("photo", make_png(scene(3, 8, sharp)));
    for (int radius = -1; radius < 200; radius += 30 + 4 * radius) { // all black, a wrong disc, all white
        draw_band(radius, radius);
        expect_labels_kept(segment("--trimap", "trimap", "--alpha", "out.png"));
    }
    draw_band(5, INFINITY);
    expect_disc(segment("--trimap", "trimap", "--mask", "out.png"));
}

static void flat_tiny_and_very_wide_photos_are_solved(void **state) {
    (void)state;
    static const int sizes[][2] = {{1, 1}, {17, 13}, {1, 40}, {WIDTH, HEIGHT}, {70000, 3}};
    uint16_t *samples = random_samples(70000 * 3, 1, 1);
    for (int i = 0; i < 9; i++) { // black and white noise, then flat
        if (i == 5)
            memset(samples, 0, sizeof *samples * PIXELS);
        save("photo", make_png((recipe){sizes[i % 5][0], sizes[i % 5][1], 1, 1, .samples = samples}));
        picture cutout = i % 2 ? segment("--box", "0,0,9,9", "-o", "out.png") : segment("-o", "out.png");
        assert_true(cutout.image.width == sizes[i % 5][0] && cutout.image.height == sizes[i % 5][1]);
        picture_free(&cutout);
    }
    free(samples);
    uint16_t two_colours[PIXELS];
    FOR_EACH_PIXEL ()
        two_colours[y * WIDTH + x] = radius_at(x, y) < RADIUS ? 90 : 160;
    save("photo", make_png((recipe){WIDTH, HEIGHT, 1, .samples = two_colours}));
    expect_disc(segment("--box", "15,4,50,50", "--mask", "out.png"));
}

static void ten_runs_and_a_jpeg_trimap_give_one_result(void **state) {
    (void)state;
    save("photo", make_png(scene(3, 8, 3)));
    draw_band(10, 26);
    picture first = segment("--trimap", "trimap", "-o", "out.png");
    for (int i = 1; i < 10; i++)
        expect_same(segment("--trimap", "trimap", "-o", "out.png"), &first);
    save("trimap", make_jpeg(trimap));
    expect_same(segment("--trimap", "trimap", "-o", "out.png"), &first);
    picture_free(&first);
}

static void hints_are_in_upright_coordinates(void **state) {
    (void)state;
    const recipe upright = scene(3, 8, sharp);
    uint16_t turned[3 * PIXELS];
    FOR_EACH_PIXEL ()
        memcpy(turned + 3 * ((WIDTH - 1 - x) * HEIGHT + y), upright.samples + 3 * (y * WIDTH + x), 3 * sizeof *turned);
    save("photo", make_jpeg((recipe){HEIGHT, WIDTH, 3, .samples = turned, .orientation = 6}));
    draw_band(10, 26);
    expect_disc(segment("--trimap", "trimap", "--mask", "out.png"));
    expect_disc(segment("--box", "15,4,50,50", "--mask", "out.png"));
}

static void depth_profile_and_resolution_reach_the_cutout(void **state) {
    (void)state;
    recipe how = scene(3, 16, sharp);
    how.profile = make_profile(DISPLAY_P3);
    how.dpi[0] = how.dpi[1] = 300;
    save("photo", make_tiff(how));
    draw_band(10, 26);
    picture cutout = segment("--trimap", "trimap", "--background", "#ff0000", "-o", "out.png");
    assert_non_null(cutout.deep);
    FOR_EACH_PIXEL ()
        if (radius_at(x, y) < 10)
            assert_memory_equal(cutout.deep + 4 * (y * WIDTH + x), how.samples + 3 * (y * WIDTH + x), 6);
    assert_int_equal(cutout.space.profile.size, how.profile.size);
    assert_near(cutout.resolution.x, 300, 0.02);
    static const unsigned char red_in_p3[] = {234, 51, 35, 255};
    assert_memory_equal(pixel_at(&cutout, 90, 60), red_in_p3, 4);
    picture_free(&cutout);

    save("red", make_png((recipe){1, 1, 3, .samples = (uint16_t[]){255, 0, 0}}));
    cutout = segment("--trimap", "trimap", "--background", "red", "-o", "out.png");
    for (int c = 0; c < 4; c++)
        assert_near(pixel_at(&cutout, 90, 60)[c], red_in_p3[c], 1);
    picture_free(&cutout);
    bytes_free(&how.profile);
}

static void transparent_stays_so_and_crop_ignores_a_stray_pixel(void **state) {
    (void)state;
    const recipe how = scene(4, 8, sharp);
    uint16_t *samples = (uint16_t *)how.samples;
    FOR_EACH_PIXEL ()
        samples[4 * (y * WIDTH + x) + 3] = x == 90 && y == 60 ? 1 : radius_at(x, y) > RADIUS ? 0 : x < 30 ? 100 : 255;
    save("photo", make_png(how));
    draw_band(INFINITY, INFINITY);
    picture cutout = segment("--trimap", "trimap", "-o", "out.png");
    FOR_EACH_PIXEL ()
        assert_int_equal(pixel_at(&cutout, x, y)[3], samples[4 * (y * WIDTH + x) + 3]);
    assert_memory_equal(pixel_at(&cutout, 2, 2), "\0\0\0", 4);
    picture_free(&cutout);
    cutout = segment("--trimap", "trimap", "--crop", "-o", "out.png");
    assert_int_equal(cutout.image.width, 2 * RADIUS + 1);
    assert_int_equal(cutout.image.height, 2 * RADIUS + 1);
    picture_free(&cutout);
}

// Frees the cutout. Between red and white, green and blue are equal.
static void expect_no_green_rim(picture cutout) {
    FOR_EACH_PIXEL () {
        const unsigned char *pixel = pixel_at(&cutout, x, y);
        assert_true(pixel[1] - pixel[0] < 12 && pixel[1] - pixel[2] < 16);
        assert_int_equal(pixel[3], 255);
    }
    assert_near(pixel_at(&cutout, 40, 28)[1], 31, 2);
    picture_free(&cutout);
}

static void a_soft_edge_on_white_has_no_green_rim(void **state) {
    (void)state;
    for (int softness = 3; softness <= 12; softness += softness < 6 ? 1 : 6) {
        save("photo", make_png(scene(3, 8, softness)));
        draw_band(10, 26);
        expect_no_green_rim(segment("--trimap", "trimap", "--background", "#ffffff", "-o", "out.png"));
        expect_no_green_rim(segment("--box", "12,2,56,54", "--background", "#ffffff", "-o", "out.png"));
        expect_no_green_rim(segment("--trimap", "trimap", "-o", "out.jpg"));
    }
}

static void work_groups_of_one_are_enough(void **state) {
    (void)state;
    save("photo", make_png(scene(3, 8, 2)));
    setenv("POCL_MAX_WORK_GROUP_SIZE", "1", 1);
    const picture mask = segment("--box", "15,4,50,50", "-o", "cutout.png", "--mask", "out.png");
    unsetenv("POCL_MAX_WORK_GROUP_SIZE");
    expect_disc(mask);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_box_round_everything_is_no_hint),
        IN_SCRATCH(the_smallest_labels_are_kept_even_against_the_colours),
        IN_SCRATCH(trimaps_that_lack_a_value),
        IN_SCRATCH(flat_tiny_and_very_wide_photos_are_solved),
        IN_SCRATCH(ten_runs_and_a_jpeg_trimap_give_one_result),
        IN_SCRATCH(hints_are_in_upright_coordinates),
        IN_SCRATCH(depth_profile_and_resolution_reach_the_cutout),
        IN_SCRATCH(transparent_stays_so_and_crop_ignores_a_stray_pixel),
        IN_SCRATCH(a_soft_edge_on_white_has_no_green_rim),
        IN_SCRATCH(work_groups_of_one_are_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
