// The kernels beside plain double code, on seeded data of odd sizes.
#include "gmm/helpers.h"
#include "gmm/plain.h"

#include "compute/compute.h"

#include <math.h>
#include <stdlib.h>

static void assert_same_components(cutout_gmm_shape shape, const cutout_gaussian *got, const cutout_gaussian *wanted) {
    for (int k = 0; k < shape.components; k++) {
        assert_near(got[k].weight, wanted[k].weight, 1e-5);
        for (int i = 0; i < shape.dimensions; i++) {
            assert_near(got[k].mean[i], wanted[k].mean[i], 1e-3);
            for (int j = 0; j < shape.dimensions; j++)
                assert_near(got[k].covariance[i][j], wanted[k].covariance[i][j],
                            1e-4 * sqrt((double)wanted[k].covariance[i][i] * wanted[k].covariance[j][j]));
        }
    }
}

static void compare_scores(cutout_context *context, cutout_gmm_shape shape, const cutout_gmm *gmm,
                           const cutout_samples *samples, const float *rows, const float *weights, size_t count) {
    cutout_gaussian components[CUTOUT_GMM_MAX_COMPONENTS];
    assert_ok(cutout_gmm_get(gmm, components, &test_error));
    const cutout_planes planes = {.buffer = cutout_buffer_create(context, count * sizeof(float))};
    double total = 0, expected = 0;
    assert_ok(cutout_gmm_score(gmm, samples, 0, planes, &total, &test_error));
    const float *scores = cutout_buffer_map(planes.buffer, CUTOUT_READ);
    for (size_t n = 0; n < count; n++) {
        const double nll = plain_nll(shape, components, rows + n * (size_t)shape.dimensions);
        assert_near(scores[n], nll, 1e-4 * nll);
        expected += nll * (weights ? weights[n] : 1);
    }
    assert_near(total, expected, 1e-5 * expected);
    cutout_buffer_destroy(planes.buffer);
}

static void compare_step(cutout_context *context, cutout_gmm_shape shape, size_t count, bool weighted) {
    float *rows = blobs(count, shape.dimensions, 5, count), *weights = weighted ? blobs(7, 1, 9, count) : NULL;
    cutout_samples *samples = samples_of(context, shape.dimensions, rows, weights, count);
    cutout_gmm *gmm = gmm_of(context, shape);
    cutout_gaussian got[CUTOUT_GMM_MAX_COMPONENTS], wanted[CUTOUT_GMM_MAX_COMPONENTS];
    cutout_fitting fitting = steps_from(CUTOUT_START_SPLIT, 0);
    fitting.variance_floor = 2;
    assert_ok(cutout_gmm_fit(gmm, samples, &fitting, NULL, &test_error));
    assert_ok(cutout_gmm_get(gmm, wanted, &test_error));

    plain_step(shape, wanted, rows, weights, count, fitting.variance_floor);
    fitting.start = CUTOUT_START_CURRENT;
    fitting.max_iterations = 1;
    assert_ok(cutout_gmm_fit(gmm, samples, &fitting, NULL, &test_error));
    assert_ok(cutout_gmm_get(gmm, got, &test_error));
    assert_same_components(shape, got, wanted);
    compare_scores(context, shape, gmm, samples, rows, weights, count);

    cutout_gmm_destroy(gmm);
    cutout_samples_destroy(samples);
    free(rows);
    free(weights);
}

static void a_step_and_its_scores_match(void **state) {
    compare_step(*state, (cutout_gmm_shape){.dimensions = 3, .components = 1}, 17, false);
    compare_step(*state, (cutout_gmm_shape){.dimensions = 3, .components = 8}, 40001, false);
    compare_step(*state, (cutout_gmm_shape){.dimensions = 3, .components = 7, .diagonal = true}, 513, true);
    compare_step(*state, (cutout_gmm_shape){.dimensions = 5, .components = 20}, 4099, true);
    compare_step(*state, (cutout_gmm_shape){.dimensions = 1, .components = 3}, 1023, false);
    compare_step(*state, (cutout_gmm_shape){.dimensions = 8, .components = 32}, 3001, true);
}

enum { HEIGHT = 5, MAX_STRIDE = 64, AREA = HEIGHT * MAX_STRIDE, OFFSET = 3, COMPONENTS = 4 };

static cutout_gmm *random_pair(cutout_context *context, int dimensions, cutout_gaussian components[2 * COMPONENTS]) {
    uint64_t seed = 3;
    for (int k = 0; k < 2 * COMPONENTS; k++) {
        components[k] = (cutout_gaussian){.weight = 1.0f / COMPONENTS};
        for (int i = 0; i < dimensions; i++) {
            components[k].mean[i] = (float)(255 * next_uniform(&seed));
            for (int j = 0; j < dimensions; j++)
                components[k].covariance[i][j] = i == j ? (float)(600 + 900 * next_uniform(&seed)) : 400;
        }
    }
    cutout_gmm *gmm = gmm_of(context, (cutout_gmm_shape){dimensions, COMPONENTS, 2, false});
    assert_ok(cutout_gmm_set(gmm, components, &test_error));
    return gmm;
}

// Everything outside the planes must keep the zero that it starts with.
static void compare_image(cutout_context *context, int dimensions, const cutout_pixels *image, const uint32_t *pixels) {
    const cutout_gmm_shape shape = {.dimensions = dimensions, .components = COMPONENTS};
    cutout_gaussian components[2 * COMPONENTS];
    cutout_gmm *gmm = random_pair(context, dimensions, components);
    float scores[OFFSET + 2 * AREA] = {0};
    const cutout_planes planes = {cutout_buffer_upload(context, scores, sizeof scores), OFFSET, AREA, MAX_STRIDE};
    double totals[2], expected[2] = {0};
    assert_ok(cutout_gmm_score_image(gmm, image, 2.5f, planes, totals, &test_error));
    cutout_buffer_read(planes.buffer, 0, sizeof scores, scores);
    for (int i = 0; i < 2 * AREA; i++) {
        const int x = i % MAX_STRIDE, y = i % AREA / MAX_STRIDE, side = i / AREA;
        const uint8_t *colour = (const uint8_t *)&pixels[y * image->stride + x];
        const float point[] = {colour[0], colour[1], colour[2], 2.5f * (float)x, 2.5f * (float)y};
        const double nll = x < image->width ? plain_nll(shape, side ? components + COMPONENTS : components, point) : 0;
        assert_near(scores[OFFSET + i], nll, 1e-5 * nll);
        expected[side] += nll;
    }
    for (int side = 0; side < 2; side++)
        assert_near(totals[side], expected[side], 1e-5 * expected[side]);
    cutout_buffer_destroy(planes.buffer);
    cutout_gmm_destroy(gmm);
}

static void pixels_score_alike_at_any_width_and_stride(void **state) {
    static const int sizes[][2] = {{1, 1}, {9, 9}, {15, 21}, {16, 16}, {33, 48}, {64, 64}};
    uint32_t pixels[AREA];
    uint64_t seed = 5;
    for (int i = 0; i < AREA; i++)
        pixels[i] = (uint32_t)next_random(&seed);
    for (size_t i = 0; i < CUTOUT_COUNT(sizes); i++) {
        const int width = sizes[i][0], stride = sizes[i][1];
        cutout_buffer *buffer = cutout_buffer_upload(*state, pixels, sizeof *pixels * HEIGHT * (size_t)stride);
        cutout_buffer *packed = cutout_pack_image(buffer, (size_t)stride, HEIGHT);
        for (int dimensions = 3; dimensions <= 5; dimensions += 2) {
            compare_image(*state, dimensions, &(cutout_pixels){buffer, width, HEIGHT, stride}, pixels);
            if (packed)
                compare_image(*state, dimensions, &(cutout_pixels){packed, width, HEIGHT, stride}, pixels);
        }
        cutout_buffer_destroy(packed);
        cutout_buffer_destroy(buffer);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_and_its_scores_match),
        cmocka_unit_test(pixels_score_alike_at_any_width_and_stride),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
