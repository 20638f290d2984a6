// The band's kernels, against the dense formulas and a composite that they should undo. Small enough to simulate.
#include "matte/band.h"
#include "matte/matting.h"
#include "matte/scene.h"

enum { WIDTH = 21, HEIGHT = 10 };

static double ramp(double x, double y) {
    return 0.5 + (x + y / 2 - 14) / 5;
}

static double determinant(const double a[3], const double b[3], const double c[3]) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
}

// One window's part of -L[i][j], by Cramer's rule. Pixels are numbered 0 to 8 within the window.
static double affinity(cutout_image image, int left, int top, int i, int j) {
    double offsets[9][3] = {{0}}, s[3][3] = {{0.05, 0, 0}, {0, 0.05, 0}, {0, 0, 0.05}};
    for (int k = 0; k < 9; k++)
        for (int other = 0; other < 9; other++) {
            const unsigned char *a = pixel_at(image, left + k % 3, top + k / 3),
                                *b = pixel_at(image, left + other % 3, top + other / 3);
            for (int c = 0; c < 3; c++)
                offsets[k][c] += (a[c] - b[c]) / 9.0;
        }
    for (int k = 0; k < 9; k++)
        for (int entry = 0; entry < 9; entry++)
            s[entry / 3][entry % 3] += offsets[k][entry / 3] * offsets[k][entry % 3];
    const double *u = offsets[i], *v = offsets[j];
    const double form =
        u[0] * determinant(v, s[1], s[2]) + u[1] * determinant(s[0], v, s[2]) + u[2] * determinant(s[0], s[1], v);
    return 1.0 / 9 + form / determinant(s[0], s[1], s[2]);
}

static double plain_tap(cutout_image image, int x, int y, int dx, int dy) {
    double sum = 0;
    for (int i = 0; i < 9; i++) {
        const int left = x - i % 3, top = y - i / 3, column = i % 3 + dx, row = i / 3 + dy;
        const bool fits = left >= 0 && top >= 0 && left + 3 <= image.width && top + 3 <= image.height;
        if (fits && column >= 0 && column < 3 && row >= 0 && row < 3)
            sum += affinity(image, left, top, i, 3 * row + column);
    }
    return sum;
}

static void stencils_are_the_matting_laplacian(void **state) {
    enum { ACROSS = 2, TILES = 4 };
    const scene made = make_scene(WIDTH, HEIGHT, ramp, plain_red, plain_green, 0.7);
    const plane pixels = plane_of(*state, made.image), trimap = plane_of(*state, made.truth);
    cutout_buffer_fill(trimap.buffer, UNKNOWN);
    const band all = cutout_find_band(pixels, trimap, trimap, 1);
    assert_int_equal(all.count, TILES);
    static int16_t taps[TILES * TILE_PIXELS * TAPS];
    cutout_buffer *stencils = cutout_scratch(*state, sizeof taps);
    CUTOUT_LAUNCH(band_program(pixels), "build_stencils", band_grid(&all), cutout_arg_buffer(all.tiles),
                  ARG_STRUCT(pixels.size), cutout_arg_buffer(all.colours), cutout_arg_float(0.05F),
                  cutout_arg_buffer(stencils));
    cutout_buffer_read(stencils, 0, sizeof taps, taps);
    assert_ok(cutout_context_wait(*state, &test_error));
    const int lanes = cutout_context_device(*state)->lanes;
    FOR_EACH_PIXEL (made.image)
        for (int tap = 0; tap < TAPS; tap++) {
            const int number = y / TILE_HEIGHT * ACROSS + x / TILE_WIDTH;
            const int at = number * TILE_PIXELS + y % TILE_HEIGHT * TILE_WIDTH + x % TILE_WIDTH;
            const int stored = taps[(at / lanes * TAPS + tap) * lanes + at % lanes];
            if (tap != TAPS / 2)
                assert_near(stored / 8192.0, plain_tap(made.image, x, y, tap % 5 - REACH, tap / 5 - REACH), 0.01);
        }
    free_scene(made);
}

static void the_band_holds_only_the_tiles_near_unknown_pixels(void **state) {
    const cutout_image trimap = new_image(70, 40, CUTOUT_GREY), photo = new_image(70, 40, CUTOUT_RGBA);
    const struct { int x, y, tiles; } added[] = {{2, 2, 1}, {34, 21, 2}, {33, 22, 5}, {69, 39, 6}};
    for (int i = 0; i < 4; i++) {
        *pixel_at(trimap, added[i].x, added[i].y) = UNKNOWN;
        const plane unknown = plane_of(*state, trimap);
        assert_int_equal(cutout_find_band(plane_of(*state, photo), unknown, unknown, 1).count, added[i].tiles);
    }
    free_image(trimap);
    free_image(photo);
}

static void a_ramp_between_two_colours_is_recovered(void **state) {
    const scene made = make_scene(WIDTH, HEIGHT, ramp, plain_red, plain_green, 0);
    const cutout_image trimap = trimap_round(made.truth, 1), mask = hardened(made.truth);
    const plane pixels = plane_of(*state, made.image), alpha = plane_of(*state, mask), cutout = plane_like(pixels);
    const cutout_progress silent = {0};
    cutout_solve_alpha(pixels, plane_of(*state, trimap), alpha, MATTING_EDGE, &silent);
    cutout_attach_alpha(pixels, alpha, cutout);
    cutout_estimate_colours(pixels, alpha, alpha, cutout);
    const cutout_image result = image_of(cutout);
    FOR_EACH_PIXEL (result) {
        const unsigned char *pixel = pixel_at(result, x, y);
        assert_near(pixel[3], *pixel_at(made.truth, x, y), 12);
        if (pixel[3]) {
            assert_near(pixel[0], 220, 12);
            assert_near(pixel[1], 30, 12);
        }
    }
    free_image(result);
    free_image(trimap);
    free_image(mask);
    free_scene(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stencils_are_the_matting_laplacian),
        cmocka_unit_test(the_band_holds_only_the_tiles_near_unknown_pixels),
        cmocka_unit_test(a_ramp_between_two_colours_is_recovered),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
