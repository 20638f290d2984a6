// The operations on whole planes, against plain loops on seeded planes of odd sizes.
#include "matte/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const int sizes[][2] = {{1, 1}, {2, 9}, {37, 14}};

static cutout_image random_plane(int which, uint64_t *seed, double density, bool soft) {
    const cutout_image made = new_image(sizes[which][0], sizes[which][1], CUTOUT_GREY);
    FOR_EACH_PIXEL (made)
        *pixel_at(made, x, y) = next_uniform(seed) >= density ? 0 : soft ? next_random(seed) % 256 : 255;
    return made;
}

static int near_value(cutout_image image, int x, int y) {
    return *pixel_at(image, (int)fmin(fmax(x, 0), image.width - 1), (int)fmin(fmax(y, 0), image.height - 1));
}

static int plain_grow(cutout_image image, int x, int y, int radius) {
    const int reach = abs(radius);
    int best = *pixel_at(image, x, y);
    for (int dy = -reach; dy <= reach; dy++)
        for (int dx = -reach; dx <= reach; dx++) {
            const int value = near_value(image, x + dx, y + dy);
            if (hypot(dx, dy) < reach + 0.5 && (radius > 0 ? value > best : value < best))
                best = value;
        }
    return best;
}

static void growing_takes_the_extreme_over_a_disc(void **state) {
    const int radii[] = {1, 3, -2, 4, 14};
    uint64_t seed = 1;
    for (int i = 0; i < 15; i++) {
        const int radius = radii[i / 3];
        const cutout_image source = random_plane(i % 3, &seed, radius < 0 ? 1 : 0.3 / radius, true);
        const cutout_image grown = image_of(cutout_grow(plane_of(*state, source), radius));
        FOR_EACH_PIXEL (source)
            assert_int_equal(*pixel_at(grown, x, y), plain_grow(source, x, y, radius));
        free_image(source);
        free_image(grown);
    }
}

static double plain_blur(cutout_image image, int x, int y, double sigma) {
    double sum = 0;
    for (int dy = -8; dy <= 8; dy++)
        for (int dx = -8; dx <= 8; dx++)
            sum += near_value(image, x + dx, y + dy) * exp(-(dx * dx + dy * dy) / (2 * sigma * sigma));
    return sum / (2 * M_PI * sigma * sigma);
}

static void blurring_is_gaussian(void **state) {
    uint64_t seed = 2;
    for (int i = 0; i < 3; i++) {
        const cutout_image source = random_plane(i, &seed, 0.7, true);
        const cutout_image blurred = image_of(cutout_blur_grey(plane_of(*state, source), 1.5F));
        FOR_EACH_PIXEL (source)
            assert_near(*pixel_at(blurred, x, y), plain_blur(source, x, y, 1.5), 1.1);
        free_image(source);
        free_image(blurred);
    }
}

// Dots on either side of a border between the calm map's squares, on black and on white.
static void plain_areas_are_skipped_without_a_trace(void **state) {
    const cutout_image source = new_image(70, 35, CUTOUT_GREY);
    for (int ground = 0; ground <= 255; ground += 255) {
        FOR_EACH_PIXEL (source)
            *pixel_at(source, x, y) = (x == 15 && y == 16) || (x == 16 && y == 31) ? 255 - ground : ground;
        const int radius = ground ? -3 : 18;
        const cutout_image grown = image_of(cutout_grow(plane_of(*state, source), radius));
        const cutout_image blurred = image_of(cutout_blur_grey(plane_of(*state, source), 1.5F));
        FOR_EACH_PIXEL (source) {
            assert_int_equal(*pixel_at(grown, x, y), plain_grow(source, x, y, radius));
            assert_near(*pixel_at(blurred, x, y), plain_blur(source, x, y, 1.5), 1.1);
        }
        free_image(grown);
        free_image(blurred);
    }
    free_image(source);
}

// Repaints the piece at a pixel and counts it. Foreground connects at corners.
static int flood(cutout_image image, int x, int y, int from, int to) {
    if (x < 0 || y < 0 || x >= image.width || y >= image.height || *pixel_at(image, x, y) != from)
        return 0;
    *pixel_at(image, x, y) = to;
    int count = 1;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            count += from || !dx || !dy ? flood(image, x + dx, y + dy, from, to) : 0;
    return count;
}

static void plain_keep_largest(cutout_image mask) {
    int most = 0, best_x = 0, best_y = 0;
    FOR_EACH_PIXEL (mask) {
        const int count = flood(mask, x, y, 255, 1);
        if (count > most)
            most = count, best_x = x, best_y = y;
    }
    flood(mask, best_x, best_y, 1, 255);
    FOR_EACH_PIXEL (mask)
        *pixel_at(mask, x, y) = *pixel_at(mask, x, y) == 255 ? 255 : 0;
}

static void plain_fill_holes(cutout_image mask) {
    FOR_EACH_PIXEL (mask)
        if (x == 0 || y == 0 || x == mask.width - 1 || y == mask.height - 1)
            flood(mask, x, y, 0, 1);
    FOR_EACH_PIXEL (mask)
        *pixel_at(mask, x, y) = *pixel_at(mask, x, y) == 1 ? 0 : 255;
}

static void pieces_and_holes_agree_with_a_flood_fill(void **state) {
    uint64_t seed = 3;
    for (int i = 0; i < 24; i++) {
        const cutout_image source = random_plane(i % 3, &seed, i * 0.025, false);
        const plane mask = plane_of(*state, source), labels = copy_of(mask);
        (i % 2 ? cutout_keep_largest : cutout_fill_holes)(mask, labels);
        (i % 2 ? plain_keep_largest : plain_fill_holes)(source);
        const cutout_image results[] = {image_of(mask), image_of(labels)};
        for (int k = 0; k < 2; k++) {
            assert_near(difference(results[k], source), 0, 0);
            free_image(results[k]);
        }
        free_image(source);
    }
}

static void bounds_leave_out_faint_pixels(void **state) {
    const cutout_image source = new_image(37, 14, CUTOUT_GREY);
    *pixel_at(source, 0, 13) = 7;
    assert_int_equal(cutout_find_bounds(plane_of(*state, source), 8).width, 0);
    *pixel_at(source, 36, 3) = *pixel_at(source, 20, 9) = 8;
    const cutout_box found = cutout_find_bounds(plane_of(*state, source), 8), expected = {20, 3, 17, 7};
    assert_memory_equal(&found, &expected, sizeof found);
    free_image(source);
}

static void scaling_down_keeps_a_ramp_and_hides_hidden_colours(void **state) {
    const cutout_image source = new_image(36, 8, CUTOUT_RGBA);
    FOR_EACH_PIXEL (source)
        memcpy(pixel_at(source, x, y), y % 2 ? (uint8_t[]){6 * x, 0, 9, 200} : (uint8_t[]){255, 255, 255, 0}, 4);
    const cutout_box from = {0, 0, 36, 8}, to = {1, 1, 18, 4};
    const cutout_image small = image_of(cutout_place(plane_of(*state, source), from, cutout_plane_size(21, 5), to));
    for (int x = 2; x < 18; x++)
        assert_memory_equal(pixel_at(small, x, 2), ((uint8_t[]){12 * (x - 1) + 3, 0, 9, 100}), 4);
    FOR_EACH_PIXEL (small)
        assert_int_equal(pixel_at(small, x, y)[3] != 0, x >= 1 && x < 19 && y >= 1);
    free_image(source);
    free_image(small);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(growing_takes_the_extreme_over_a_disc),
        cmocka_unit_test(blurring_is_gaussian),
        cmocka_unit_test(plain_areas_are_skipped_without_a_trace),
        cmocka_unit_test(pieces_and_holes_agree_with_a_flood_fill),
        cmocka_unit_test(bounds_leave_out_faint_pixels),
        cmocka_unit_test(scaling_down_keeps_a_ramp_and_hides_hidden_colours),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
