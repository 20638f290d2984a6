// At 12 megapixels, parts and holes far smaller than a pixel of the draft survive, and the mask follows the real edge.
#include "segment/scene.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 4000, HEIGHT = 3000, THIN_PARTS = 10 };

static float thin_width(int index) {
    return (float)(3 + index);
}

// Prints each part that is lost. The outermost half pixel of a part is mixed, and may go either way.
static int count_lost(const cutout_image *mask, const shape *parts, int count) {
    int lost = 0;
    for (int i = 0; i < count; i++) {
        shape core = parts[i];
        core.radius -= 0.5F;
        const double held = share_held(mask, core), right = core.is_hole ? 1 - held : held;
        if (right >= 0.95)
            continue;
        print_error("only %.0f%% of the %s %g pixels wide is right\n", 100 * right, core.is_hole ? "hole" : "part",
                    2 * parts[i].radius);
        lost++;
    }
    return lost;
}

static void check(const scene *given, cutout_hints hints, const shape *parts, int count) {
    result solved = solve(given->photo, hints, NULL);
    const int lost = count_lost(&solved.mask, parts, count), wrong = count_wrong(given, &solved.mask, 1);
    free_result(&solved);
    assert_int_equal(lost, 0);
    // Each outline is over 5,000 pixels long.
    assert_at_most(wrong, 100);
}

static const cutout_box round_spider = {680, 240, 2640, 2520};

static scene make_spider(cutout_context *context, shape legs[THIN_PARTS]) {
    shape parts[1 + THIN_PARTS] = {disc(2000, 1500, 650)};
    for (int i = 0; i < THIN_PARTS; i++)
        parts[1 + i] = legs[i] = ray(2000, 1500, (float)i / THIN_PARTS, 640, 1250, thin_width(i));
    return make_scene(context, WIDTH, HEIGHT, parts, 1 + THIN_PARTS);
}

static void legs_survive_in_a_box(void **state) {
    shape legs[THIN_PARTS];
    scene spider = make_spider(*state, legs);
    check(&spider, (cutout_hints){.box = &round_spider}, legs, THIN_PARTS);
    free_scene(&spider);
}

static void legs_survive_without_a_hint(void **state) {
    shape legs[THIN_PARTS];
    scene spider = make_spider(*state, legs);
    check(&spider, (cutout_hints){0}, legs, THIN_PARTS);
    free_scene(&spider);
}

static void check_legs_of_colour(cutout_context *context, const float colour[3]) {
    shape legs[THIN_PARTS];
    scene spider = make_spider(context, legs);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (depth_at(&spider, x, y) <= -0.5F || hypot(x - 2000, y - 1500) <= 651)
                continue;
            const float alpha = fminf(depth_at(&spider, x, y) + 0.5F, 1);
            unsigned char *pixel = pixel_at(&spider.picture, x, y);
            for (int c = 0; c < 3; c++)
                pixel[c] = (unsigned char)((1 - alpha) * (float)pixel[c] + alpha * colour[c]);
        }
    }
    cutout_photo_destroy(spider.photo);
    assert_ok(cutout_photo_create(context, &spider.picture, &spider.photo, &test_error));
    check(&spider, (cutout_hints){.box = &round_spider}, legs, THIN_PARTS);
    free_scene(&spider);
}

static void legs_in_the_shade_survive(void **state) {
    check_legs_of_colour(*state, (float[]){114, 66, 36});
}

static void black_legs_on_a_coloured_body_survive(void **state) {
    check_legs_of_colour(*state, (float[]){25, 25, 25});
}

static void stalks_survive_with_the_berries_on_them(void **state) {
    enum { STALKS = 4 };
    shape parts[1 + 2 * STALKS] = {line(1500, 2150, 2500, 2150, 1000)};
    for (int i = 0; i < STALKS; i++) {
        const float x = 1250 + 500 * (float)i;
        parts[1 + i] = line(1700 + 200 * (float)i, 1660, x, 600, thin_width(3 * i));
        parts[1 + STALKS + i] = disc(x, 600, 70);
    }
    scene plant = make_scene(*state, WIDTH, HEIGHT, parts, 1 + 2 * STALKS);
    check(&plant, (cutout_hints){.box = &(cutout_box){920, 450, 2160, 2280}}, parts + 1, 2 * STALKS);
    free_scene(&plant);
}

static void spokes_and_the_gaps_between_them_survive(void **state) {
    shape parts[3 + 2 * THIN_PARTS] = {disc(2000, 1500, 1200), hole(2000, 1500, 950), disc(2000, 1500, 220)};
    for (int i = 0; i < THIN_PARTS; i++) {
        const float angle = ((float)i + 0.2F) / THIN_PARTS;
        parts[3 + i] = ray(2000, 1500, angle, 210, 960, thin_width(i));
        shape *gap = &parts[3 + THIN_PARTS + i];
        *gap = ray(2000, 1500, angle + 0.5F / THIN_PARTS, 300, 880, 120);
        gap->is_hole = true;
    }
    scene wheel = make_scene(*state, WIDTH, HEIGHT, parts, 3 + THIN_PARTS);
    check(&wheel, (cutout_hints){.box = &(cutout_box){720, 220, 2560, 2560}}, parts + 3, 2 * THIN_PARTS);
    free_scene(&wheel);
}

static void a_cups_handle_stays_open(void **state) {
    const shape parts[] = {line(1700, 1200, 1700, 1800, 1400), disc(2680, 1500, 380), hole(2680, 1500, 260)};
    scene cup = make_scene(*state, WIDTH, HEIGHT, parts, 3);
    check(&cup, (cutout_hints){.box = &(cutout_box){920, 420, 2220, 2160}}, parts + 2, 1);

    const cutout_image strokes = new_image(WIDTH, HEIGHT, CUTOUT_GREY, CUTOUT_UNDECIDED);
    paint(&strokes, line(1700, 1100, 1600, 2000, 40), 255);
    paint(&strokes, line(400, 400, 500, 2600, 40), 0);
    paint(&strokes, line(3500, 400, 3600, 2600, 40), 0);
    check(&cup, (cutout_hints){.trimap = &strokes}, parts + 2, 1);
    free(strokes.pixels);
    free_scene(&cup);
}

static void small_holes_stay_open(void **state) {
    const shape parts[] = {disc(2000, 1500, 1000), hole(1500, 1200, 40), hole(2400, 1300, 20), hole(1900, 1900, 12)};
    scene plate = make_scene(*state, WIDTH, HEIGHT, parts, 4);
    check(&plate, (cutout_hints){.box = &(cutout_box){920, 420, 2160, 2160}}, parts + 1, 3);
    free_scene(&plate);
}

static void a_band_narrower_than_a_draft_pixel_is_solved(void **state) {
    const shape body = line(1500, 1400, 2500, 1600, 1600);
    scene made = make_scene(*state, WIDTH, HEIGHT, &body, 1);
    const cutout_image band = new_image(WIDTH, HEIGHT, CUTOUT_GREY, 0);
    paint(&band, line(1503, 1402, 2503, 1602, 1612), CUTOUT_UNDECIDED);
    paint(&band, line(1503, 1402, 2503, 1602, 1588), 255);
    check(&made, (cutout_hints){.trimap = &band}, &body, 1);
    free(band.pixels);
    free_scene(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(legs_survive_in_a_box),
        cmocka_unit_test(legs_survive_without_a_hint),
        cmocka_unit_test(legs_in_the_shade_survive),
        cmocka_unit_test(black_legs_on_a_coloured_body_survive),
        cmocka_unit_test(stalks_survive_with_the_berries_on_them),
        cmocka_unit_test(spokes_and_the_gaps_between_them_survive),
        cmocka_unit_test(a_cups_handle_stays_open),
        cmocka_unit_test(small_holes_stay_open),
        cmocka_unit_test(a_band_narrower_than_a_draft_pixel_is_solved),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
