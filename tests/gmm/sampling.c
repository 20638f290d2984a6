#include "support/support.h"

#include <string.h>

enum { MAX_SIDE = 80, MAX_AREA = MAX_SIDE * MAX_SIDE };

// Pixels are numbered from 1 by rows, in red and green. Rows of pixels and of labels are padded differently.
typedef struct scene {
    int width, height;
    unsigned char labels[MAX_SIDE][MAX_SIDE + 3];
    float rows[2][MAX_AREA][5];
    size_t counts[2];
} scene;

static scene *blank_scene(int width, int height, unsigned char label) {
    static scene only;
    only.width = width;
    only.height = height;
    memset(only.labels, label, sizeof only.labels);
    return &only;
}

static void sample_scene(cutout_context *context, scene *s, cutout_sampling sampling, uint32_t mask) {
    static uint32_t pixels[MAX_SIDE][MAX_SIDE + 1];
    for (int i = 0; i < s->width * s->height; i++)
        pixels[i / s->width][i % s->width] = ((uint32_t)i + 1 + 0xab000000) & mask;
    cutout_buffer *colours = cutout_buffer_upload(context, pixels, sizeof pixels);
    cutout_buffer *labels = cutout_buffer_upload(context, s->labels, sizeof s->labels);
    const cutout_labelled image = {
        .pixels = {colours, s->width, s->height, MAX_SIDE + 1}, .labels = labels, .stride = MAX_SIDE + 3};
    cutout_samples *samples = NULL;
    sampling.xy_scale = 0.5f;
    assert_ok(cutout_sample_labels(context, &image, &sampling, &samples, &test_error));
    for (int side = 0; side < 2; side++)
        assert_ok(cutout_samples_read(samples, side, &s->rows[side][0][0], MAX_AREA, &s->counts[side], &test_error));
    cutout_samples_destroy(samples);
    cutout_buffer_destroy(colours);
    cutout_buffer_destroy(labels);
}

static cutout_sampling corners_of(int tile) {
    cutout_sampling sampling = cutout_sampling_defaults();
    sampling.tile = tile;
    sampling.at_least = 0;
    return sampling;
}

static int number_of(const float *row) {
    return (int)(row[0] + 256 * row[1]);
}

static void assert_numbers(const scene *s, int side, const int *numbers, size_t count) {
    assert_int_equal(s->counts[side], count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(number_of(s->rows[side][i]), numbers[i]);
}

static void one_tile_gives_its_four_corners(void **state) {
    scene *s = blank_scene(8, 8, 0);
    sample_scene(*state, s, corners_of(cutout_sampling_defaults().tile), ~0u);
    assert_numbers(s, 0, (const int[]){1, 8, 57, 64}, 4);
    assert_int_equal(s->counts[1], 0);
}

static void edge_tiles_neither_wrap_nor_leave_gaps(void **state) {
    scene *s = blank_scene(9, 9, 255);
    sample_scene(*state, s, corners_of(8), ~0u);
    assert_numbers(s, 1, (const int[]){1, 8, 9, 64, 71, 72, 73, 80, 81}, 9);
}

static void black_is_a_sample(void **state) {
    scene *s = blank_scene(16, 8, 0);
    sample_scene(*state, s, corners_of(8), 0);
    assert_numbers(s, 0, (const int[8]){0}, 8);
}

static bool is_corner(int at, int size, int tile) {
    return at % tile == 0 || at % tile == tile - 1 || at == size - 1;
}

static void assert_corners(const scene *s, int side, cutout_label_range range, int tile) {
    size_t count = 0;
    for (int i = 0; i < s->width * s->height; i++) {
        const int x = i % s->width, y = i / s->width, label = s->labels[y][x];
        if (!is_corner(x, s->width, tile) || !is_corner(y, s->height, tile) || label < range.lowest ||
            label > range.highest)
            continue;
        const float *row = s->rows[side][count++];
        assert_int_equal(number_of(row), i + 1);
        assert_near(row[3], 0.5 * x, 0);
        assert_near(row[4], 0.5 * y, 0);
    }
    assert_int_equal(s->counts[side], count);
}

static void any_size_and_tile_gives_the_labelled_corners_in_order(void **state) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 24; trial++) {
        const int width = 1 + (int)(next_random(&seed) % 70), height = 1 + (int)(next_random(&seed) % 40);
        scene *s = blank_scene(width, height, 0);
        for (int i = 0; i < width * height; i++)
            s->labels[i / width][i % width] = (const unsigned char[]){0, 32, 33, 223, 224, 255}[next_random(&seed) % 6];
        cutout_sampling sampling = corners_of(1 + trial);
        if (trial % 2)
            sampling.background.highest = 223;
        sample_scene(*state, s, sampling, ~0u);
        assert_corners(s, 0, sampling.background, sampling.tile);
        assert_corners(s, 1, sampling.foreground, sampling.tile);
    }
}

static void a_thin_stroke_is_sampled_more_densely(void **state) {
    scene *s = blank_scene(80, 80, 0);
    memset(&s->labels[2][10], 255, 60); // between the corners of every tile above 2
    const cutout_sampling sampling = cutout_sampling_defaults();
    sample_scene(*state, s, sampling, ~0u);
    assert_corners(s, 0, sampling.background, 8);
    assert_int_equal(s->counts[1], 60);
}

static void too_many_are_thinned_evenly(void **state) {
    scene *s = blank_scene(50, 40, 0);
    cutout_sampling sampling = corners_of(64);
    sampling.at_least = 1500;
    sampling.at_most = 300;
    sample_scene(*state, s, sampling, ~0u);
    assert_int_equal(s->counts[0], 300);
    for (int i = 0; i < 300; i++)
        assert_near(number_of(s->rows[0][i]), (i + 1) * 2000.0 / 300, 1);
}

static void each_plane_of_labels_gives_two_sets(void **state) {
    const unsigned char planes[] = {9, 0, 0, 0, 255, 9, 255, 255, 128, 0};
    cutout_buffer *pixels = cutout_buffer_upload(*state, (const uint32_t[]){1, 2, 3, 4}, 16);
    cutout_buffer *labels = cutout_buffer_upload(*state, planes, sizeof planes);
    cutout_labelled image = {.pixels = {pixels, 2, 2, 0}, .labels = labels, .offset = 1, .step = 5, .planes = 2};
    cutout_samples *samples = NULL;
    assert_ok(cutout_sample_labels(*state, &image, NULL, &samples, &test_error));
    for (int set = 0; set < 4; set++) {
        float first[3];
        size_t count = 0;
        assert_ok(cutout_samples_read(samples, set, first, 1, &count, &test_error));
        assert_int_equal(count, ((const size_t[]){3, 1, 1, 2})[set]);
        assert_near(first[0], ((const double[]){1, 4, 4, 1})[set], 0);
    }
    cutout_samples_destroy(samples);

    const cutout_sampling no_tile = corners_of(0);
    assert_refused(cutout_sample_labels(*state, &image, &no_tile, &samples, &test_error), CUTOUT_ERROR_ARGUMENT,
                   "tile");
    image.planes = 3;
    assert_refused(cutout_sample_labels(*state, &image, NULL, &samples, &test_error), CUTOUT_ERROR_ARGUMENT, "labels");
    image.pixels.height = 3;
    assert_refused(cutout_sample_labels(*state, &image, NULL, &samples, &test_error), CUTOUT_ERROR_ARGUMENT, "buffer");
    cutout_buffer_destroy(pixels);
    cutout_buffer_destroy(labels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_tile_gives_its_four_corners),
        cmocka_unit_test(edge_tiles_neither_wrap_nor_leave_gaps),
        cmocka_unit_test(black_is_a_sample),
        cmocka_unit_test(any_size_and_tile_gives_the_labelled_corners_in_order),
        cmocka_unit_test(a_thin_stroke_is_sampled_more_densely),
        cmocka_unit_test(too_many_are_thinned_evenly),
        cmocka_unit_test(each_plane_of_labels_gives_two_sets),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
