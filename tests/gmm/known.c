// Answers worked out elsewhere, and the inputs on which a careless EM fails.
#include "gmm/helpers.h"

#include "gmm/mixture.h"

#include <math.h>

static const float six[][3] = {{10, 20, 30}, {12, 22, 28}, {14, 18, 32}, {20, 30, 40}, {24, 34, 38}, {28, 26, 44}};

static void one_step_on_six_samples_matches_scikit_learn(void **state) {
    static const double expected[2][7] = {
        {0.505630982, 12.098190343, 20.123596005, 30.114932201, 3.478773015, 3.908486464, 3.765539064},
        {0.494369018, 24.036255709, 29.987490815, 40.670612144, 10.68808688, 10.863129529, 6.339098464}};
    cutout_samples *samples = samples_of(*state, 3, &six[0][0], NULL, 6);
    cutout_gmm *gmm = gmm_of(*state, (cutout_gmm_shape){.dimensions = 3, .components = 2, .diagonal = true});
    cutout_fitting fitting = steps_from(CUTOUT_START_PLAIN, 0);
    assert_ok(cutout_gmm_fit(gmm, samples, &fitting, NULL, &test_error));
    assert_near(total_nll(gmm, samples), 55.4054569173, 2e-5);

    fitting.max_iterations = 1;
    cutout_gaussian components[2];
    float history = 0;
    assert_ok(cutout_gmm_fit(gmm, samples, &fitting, NULL, &test_error));
    assert_ok(cutout_gmm_get(gmm, components, &test_error));
    assert_ok(cutout_gmm_history(gmm, 0, &history, &test_error));
    assert_near(6 * history, 55.4054569173, 2e-5);
    assert_near(total_nll(gmm, samples), 44.1988106773, 2e-5);
    for (int k = 0; k < 2; k++) {
        assert_near(components[k].weight, expected[k][0], 1e-6);
        for (int i = 0; i < 3; i++) {
            assert_near(components[k].mean[i], expected[k][1 + i], 1e-5);
            assert_near(components[k].covariance[i][i], expected[k][4 + i], 2e-5);
        }
    }
    cutout_gmm_destroy(gmm);
    cutout_samples_destroy(samples);
}

// Fits pixels that alternate between two colours, and returns the NLL of one of them.
static double fit_two_colours(cutout_context *context, uint32_t even, uint32_t odd, int size, cutout_gmm_start start,
                              cutout_gaussian *components) {
    enum { COUNT = 35 * 2 };
    uint32_t colours[COUNT];
    for (int i = 0; i < COUNT; i++)
        colours[i] = i % 2 ? odd : even;
    cutout_buffer *buffer = cutout_buffer_upload(context, colours, sizeof colours);
    cutout_samples *samples = NULL;
    const cutout_sample_set set = {.values = buffer, .count = COUNT, .packed = true};
    assert_ok(cutout_samples_create(context, 3, &set, 1, &samples, &test_error));
    cutout_gmm *gmm = gmm_of(context, (cutout_gmm_shape){.dimensions = 3, .components = size});
    const cutout_fitting fitting = steps_from(start, 4);
    assert_ok(cutout_gmm_fit(gmm, samples, &fitting, NULL, &test_error));
    assert_ok(cutout_gmm_get(gmm, components, &test_error));
    double total = 0;
    assert_ok(
        cutout_gmm_score_image(gmm, &(cutout_pixels){buffer, 35, 2, 0}, 0, (cutout_planes){0}, &total, &test_error));
    assert_near(total_nll(gmm, samples), total, 1e-3);
    cutout_gmm_destroy(gmm);
    cutout_samples_destroy(samples);
    cutout_buffer_destroy(buffer);
    return total / COUNT;
}

static const cutout_gmm_start starts[] = {CUTOUT_START_SPLIT, CUTOUT_START_SPREAD, CUTOUT_START_PLAIN};

static void a_flat_colour_keeps_its_channels_and_ignores_alpha(void **state) {
    for (int i = 0; i < 3; i++) {
        cutout_gaussian only;
        assert_near(fit_two_colours(*state, 0xff07c8fa, 0x0007c8fa, 1, starts[i], &only), -7.604817318859187, 1e-5);
        assert_near(only.mean[0], 250, 0);
        assert_near(only.mean[1], 200, 0);
        assert_near(only.mean[2], 7, 0);
    }
}

static void two_flat_greys_lose_nothing_to_cancellation(void **state) {
    cutout_gaussian components[2];
    for (int i = 0; i < 3; i++)
        assert_near(fit_two_colours(*state, 0xc8c8c8, 0x141414, 2, starts[i], components), -6.911670138299241, 1e-5);
}

static void more_components_than_colours_do_no_harm(void **state) {
    cutout_gaussian components[CUTOUT_GMM_MAX_COMPONENTS];
    for (int i = 0; i < 3; i++)
        assert_near(fit_two_colours(*state, 0, 0, 32, starts[i], components), -7.604817318859187, 1e-5);
}

static void one_sample_still_gets_an_m_step(void **state) {
    cutout_samples *samples = samples_of(*state, 3, six[0], NULL, 1);
    cutout_gmm *gmm = gmm_of(*state, (cutout_gmm_shape){.dimensions = 3, .components = 1});
    cutout_fitting fitting = cutout_fitting_defaults();
    fitting.start = CUTOUT_START_PLAIN;
    cutout_fit_summary summary;
    assert_ok(cutout_gmm_fit(gmm, samples, &fitting, &summary, &test_error));
    assert_true(summary.converged);
    assert_int_equal(summary.iterations, 3);
    assert_near(total_nll(gmm, samples), -7.604817318859187, 1e-5);
    cutout_gmm_destroy(gmm);
    cutout_samples_destroy(samples);
}

static void an_empty_component_keeps_its_place(void **state) {
    cutout_gaussian components[2] = {{3, {15, 25, 35}, {{30}, {0, 30}, {0, 0, 30}}},
                                     {3, {9000, 9000, 9000}, {{1}, {0, 1}, {0, 0, 1}}}};
    cutout_samples *samples = samples_of(*state, 3, &six[0][0], NULL, 6);
    cutout_gmm *gmm = gmm_of(*state, (cutout_gmm_shape){.dimensions = 3, .components = 2});
    const cutout_fitting fitting = steps_from(CUTOUT_START_CURRENT, 3);
    assert_ok(cutout_gmm_set(gmm, components, &test_error));
    assert_ok(cutout_gmm_fit(gmm, samples, &fitting, NULL, &test_error));
    assert_ok(cutout_gmm_get(gmm, components, &test_error));
    assert_near(components[0].mean[0], 18, 1e-5);
    assert_near(components[1].mean[0], 9000, 0);
    assert_near(components[1].weight, 0, 1e-9);
    assert_true(isfinite(total_nll(gmm, samples)));
    cutout_gmm_destroy(gmm);
    cutout_samples_destroy(samples);
}

// The engine's own route, which never looks at the counts.
static void a_side_with_too_few_samples_gets_a_broad_mixture(void **state) {
    cutout_buffer *pixels = cutout_buffer_upload(*state, (const uint32_t[]){0, 0xffffff, 0xff, 0x808080}, 16);
    cutout_buffer *labels = cutout_buffer_upload(*state, (const uint8_t[]){255, 255, 128, 128}, 4);
    const cutout_labelled image = {.pixels = {pixels, 4, 1, 0}, .labels = labels};
    const cutout_planes planes = {.buffer = cutout_buffer_create(*state, 8 * sizeof(float))};
    const cutout_sampling sampling = cutout_sampling_defaults();
    cutout_samples *samples = cutout_new_samples(*state, 3, 2, 100);
    cutout_gmm *pair = cutout_new_gmm(*state, 3, 8, 2, false);
    for (cutout_gmm_start start = CUTOUT_START_SPLIT; start <= CUTOUT_START_CURRENT; start++) {
        const cutout_fitting fitting = steps_from(start, 2);
        float scores[8];
        cutout_queue_sampling(samples, &image, &sampling);
        cutout_queue_fit(pair, samples, &fitting);
        cutout_queue_scores(pair, &image.pixels, 0, planes);
        assert_true(cutout_buffer_read(planes.buffer, 0, sizeof scores, scores));
        for (int i = 0; i < 8; i++)
            assert_near(scores[i], 3 * log(256), 3.5);
    }
    cutout_gmm_destroy(pair);
    cutout_samples_destroy(samples);
    cutout_buffer_destroy(planes.buffer);
    cutout_buffer_destroy(labels);
    cutout_buffer_destroy(pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_step_on_six_samples_matches_scikit_learn),
        cmocka_unit_test(a_flat_colour_keeps_its_channels_and_ignores_alpha),
        cmocka_unit_test(two_flat_greys_lose_nothing_to_cancellation),
        cmocka_unit_test(more_components_than_colours_do_no_harm),
        cmocka_unit_test(one_sample_still_gets_an_m_step),
        cmocka_unit_test(an_empty_component_keeps_its_place),
        cmocka_unit_test(a_side_with_too_few_samples_gets_a_broad_mixture),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
