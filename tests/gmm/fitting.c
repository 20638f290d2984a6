// Whole fits: convergence, starts, weights, several mixtures, and refusals.
#include "gmm/helpers.h"

#include <math.h>
#include <stdlib.h>

static const cutout_gmm_shape four_colours = {.dimensions = 3, .components = 4};

static void fits_find_the_blobs_and_improve_at_every_step(void **state) {
    enum { COUNT = 300000 }; // a float total of this many could not resolve the tolerance
    const double entropy = log(4) + 1.5 * log(2 * M_PI * M_E) + log(84 * 9 * 9) / 2;
    float *rows = blobs(1, 3, 4, COUNT), history[100];
    cutout_samples *samples = samples_of(*state, 3, rows, NULL, COUNT);
    cutout_gmm *gmm = gmm_of(*state, four_colours);
    const cutout_gmm_start starts[] = {CUTOUT_START_SPLIT, CUTOUT_START_SPREAD, CUTOUT_START_CURRENT};
    cutout_fit_summary summary;
    for (int i = 0; i < 3; i++) {
        cutout_fitting fitting = cutout_fitting_defaults();
        fitting.start = starts[i];
        assert_ok(cutout_gmm_fit(gmm, samples, &fitting, &summary, &test_error));
        assert_ok(cutout_gmm_history(gmm, 0, history, &test_error));
        assert_true(summary.converged);
        for (int step = 1; step < summary.iterations; step++)
            assert_true(history[step] <= history[step - 1] + 1e-5);
        assert_near(total_nll(gmm, samples) / COUNT, entropy, 0.01);
    }
    assert_int_equal(summary.iterations, 3);
    cutout_gmm_destroy(gmm);
    cutout_samples_destroy(samples);
    free(rows);
}

static void fit_rows(cutout_context *context, const float *rows, const float *weights, size_t count,
                     cutout_gaussian components[4]) {
    cutout_samples *samples = samples_of(context, 3, rows, weights, count);
    cutout_gmm *gmm = gmm_of(context, four_colours);
    assert_ok(cutout_gmm_fit(gmm, samples, NULL, NULL, &test_error));
    assert_ok(cutout_gmm_get(gmm, components, &test_error));
    cutout_gmm_destroy(gmm);
    cutout_samples_destroy(samples);
}

static void a_weighted_histogram_fits_like_its_samples(void **state) {
    enum { BINS = 200 };
    static float repeated[BINS * 5][3];
    float *colours = blobs(2, 3, 4, BINS), weights[BINS];
    size_t count = 0;
    for (int bin = 0; bin < BINS; bin++) {
        weights[bin] = (float)((bin + 1) % 5);
        for (int copy = 0; copy < (bin + 1) % 5; copy++, count++)
            for (int i = 0; i < 3; i++)
                repeated[count][i] = colours[3 * bin + i];
    }
    cutout_gaussian weighted[4], plain[4];
    fit_rows(*state, colours, weights, BINS, weighted);
    fit_rows(*state, &repeated[0][0], NULL, count, plain);
    for (int k = 0; k < 4; k++) {
        assert_near(weighted[k].weight, plain[k].weight, 1e-5);
        assert_near(weighted[k].mean[1], plain[k].mean[1], 1e-3);
        assert_near(weighted[k].covariance[2][0], plain[k].covariance[2][0], 1e-2);
    }
    free(colours);
}

static void mixtures_fitted_together_equal_those_fitted_alone_and_repeat_exactly(void **state) {
    const size_t counts[] = {5003, 77};
    cutout_gaussian alone[8], together[2][8];
    cutout_buffer *buffers[2];
    cutout_sample_set sets[2];
    for (size_t i = 0; i < 2; i++) {
        float *rows = blobs(i, 3, 6, counts[i]);
        fit_rows(*state, rows, NULL, counts[i], alone + 4 * i);
        buffers[i] = cutout_buffer_upload(*state, rows, counts[i] * 3 * sizeof *rows);
        sets[i] = (cutout_sample_set){.values = buffers[i], .count = counts[i]};
        free(rows);
    }
    cutout_samples *samples = NULL;
    assert_ok(cutout_samples_create(*state, 3, sets, 2, &samples, &test_error));
    cutout_gmm *pair = gmm_of(*state, (cutout_gmm_shape){.dimensions = 3, .components = 4, .mixtures = 2});
    for (int run = 0; run < 2; run++) {
        assert_ok(cutout_gmm_fit(pair, samples, NULL, NULL, &test_error));
        assert_ok(cutout_gmm_get(pair, together[run], &test_error));
    }
    assert_memory_equal(together[0], together[1], sizeof together[0]);
    assert_memory_equal(together[0], alone, sizeof alone);
    cutout_gmm_destroy(pair);
    cutout_samples_destroy(samples);
    cutout_buffer_destroy(buffers[0]);
    cutout_buffer_destroy(buffers[1]);
}

static void the_plain_pick_is_exact_beyond_a_floats_integers(void **state) {
    enum { COUNT = (1 << 24) + 12, SIZE = 32 };
    float *rows = calloc(COUNT, sizeof *rows);
    assert_non_null(rows);
    for (uint64_t k = 0; k < SIZE; k++)
        rows[k * (COUNT - 1) / (SIZE - 1)] = (float)k + 1;
    cutout_samples *samples = samples_of(*state, 1, rows, NULL, COUNT);
    cutout_gmm *gmm = gmm_of(*state, (cutout_gmm_shape){.dimensions = 1, .components = SIZE});
    const cutout_fitting fitting = steps_from(CUTOUT_START_PLAIN, 0);
    cutout_gaussian components[SIZE];
    assert_ok(cutout_gmm_fit(gmm, samples, &fitting, NULL, &test_error));
    assert_ok(cutout_gmm_get(gmm, components, &test_error));
    for (int k = 0; k < SIZE; k++)
        assert_near(components[k].mean[0], k + 1, 0);
    cutout_gmm_destroy(gmm);
    cutout_samples_destroy(samples);
    free(rows);
}

static bool stop_at_once(void *user, double done) {
    *(double *)user = done;
    return false;
}

static void a_fit_stops_at_its_cap_or_when_cancelled(void **state) {
    float *rows = blobs(3, 3, 9, 500);
    cutout_samples *samples = samples_of(*state, 3, rows, NULL, 500);
    cutout_gmm *gmm = gmm_of(*state, four_colours);
    cutout_fitting fitting = steps_from(CUTOUT_START_SPLIT, 21);
    cutout_fit_summary summary;
    assert_ok(cutout_gmm_fit(gmm, samples, &fitting, &summary, &test_error));
    assert_false(summary.converged);
    assert_int_equal(summary.iterations, 21);
    double done = 0;
    fitting.progress = (cutout_progress){stop_at_once, &done};
    assert_refused(cutout_gmm_fit(gmm, samples, &fitting, &summary, &test_error), CUTOUT_ERROR_CANCELLED, "");
    assert_near(done, summary.iterations / 21.0, 1e-9);
    cutout_gmm_destroy(gmm);
    cutout_samples_destroy(samples);
    free(rows);
}

#define assert_bad_argument(call, words) assert_refused(call, CUTOUT_ERROR_ARGUMENT, words)

static void bad_shapes_and_settings_are_named(void **state) {
    cutout_gmm *gmm = NULL;
    assert_bad_argument(cutout_gmm_create(*state, (cutout_gmm_shape){9, 1, 1, 0}, &gmm, &test_error), "dimensions");
    assert_bad_argument(cutout_gmm_create(*state, (cutout_gmm_shape){3, 0, 1, 0}, &gmm, &test_error), "components");
    assert_bad_argument(cutout_gmm_create(*state, (cutout_gmm_shape){3, 33, 1, 0}, &gmm, &test_error), "components");
    assert_bad_argument(cutout_gmm_create(NULL, four_colours, &gmm, &test_error), "context is null");
    assert_bad_argument(cutout_gmm_fit(NULL, NULL, NULL, NULL, &test_error), "gmm is null");
    gmm = gmm_of(*state, four_colours);
    cutout_samples *three = samples_of(*state, 3, (const float[9]){0}, NULL, 3);
    cutout_samples *flat = samples_of(*state, 1, (const float[9]){0}, NULL, 9);
    assert_bad_argument(cutout_gmm_fit(gmm, three, NULL, NULL, &test_error), "fewer than the 4 components");
    assert_bad_argument(cutout_gmm_fit(gmm, flat, NULL, NULL, &test_error), "dimensions");
    assert_bad_argument(cutout_gmm_score(gmm, three, 0, (cutout_planes){0}, NULL, &test_error), "no parameters");
    assert_bad_argument(cutout_gmm_score(gmm, three, 1, (cutout_planes){0}, NULL, &test_error), "set");
    cutout_fitting fitting = steps_from(CUTOUT_START_CURRENT, 1);
    assert_bad_argument(cutout_gmm_fit(gmm, three, &fitting, NULL, &test_error), "no parameters");
    fitting = cutout_fitting_defaults();
    fitting.variance_floor = 0;
    assert_bad_argument(cutout_gmm_fit(gmm, three, &fitting, NULL, &test_error), "variance_floor");
    cutout_samples_destroy(three);
    cutout_samples_destroy(flat);
    cutout_gmm_destroy(gmm);
}

static void bad_values_are_named(void **state) {
    cutout_buffer *values = cutout_buffer_upload(*state, (const float[]){1, -1, NAN}, 3 * sizeof(float));
    cutout_samples *samples = NULL;
    cutout_sample_set set = {.values = values, .count = 3};
    assert_refused(cutout_samples_create(*state, 1, &set, 1, &samples, &test_error), CUTOUT_ERROR_DOMAIN, "sample 2");
    assert_bad_argument(cutout_samples_create(*state, 2, &set, 1, &samples, &test_error), "values");
    set.weights = values;
    assert_refused(cutout_samples_create(*state, 1, &set, 1, &samples, &test_error), CUTOUT_ERROR_DOMAIN, "sample 1");
    cutout_buffer_destroy(values);

    cutout_gmm *gmm = gmm_of(*state, (cutout_gmm_shape){.dimensions = 3, .components = 1});
    samples = samples_of(*state, 3, (const float[3]){0}, (const float[1]){0}, 1);
    assert_refused(cutout_gmm_fit(gmm, samples, NULL, NULL, &test_error), CUTOUT_ERROR_DOMAIN, "all zero");
    cutout_gaussian given = {1, {5}, {{1}, {0, 1}, {0, 0, 1}}};
    assert_ok(cutout_gmm_set(gmm, &given, &test_error));
    given = (cutout_gaussian){1, {6}, {{1}, {2, 1}, {0, 0, 1}}};
    assert_refused(cutout_gmm_set(gmm, &given, &test_error), CUTOUT_ERROR_DOMAIN, "positive definite");
    assert_ok(cutout_gmm_get(gmm, &given, &test_error));
    assert_near(given.mean[0], 5, 0);
    cutout_samples_destroy(samples);
    cutout_gmm_destroy(gmm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fits_find_the_blobs_and_improve_at_every_step),
        cmocka_unit_test(a_weighted_histogram_fits_like_its_samples),
        cmocka_unit_test(mixtures_fitted_together_equal_those_fitted_alone_and_repeat_exactly),
        cmocka_unit_test(the_plain_pick_is_exact_beyond_a_floats_integers),
        cmocka_unit_test(a_fit_stops_at_its_cap_or_when_cancelled),
        cmocka_unit_test(bad_shapes_and_settings_are_named),
        cmocka_unit_test(bad_values_are_named),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
