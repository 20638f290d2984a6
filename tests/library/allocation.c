// Each allocation of a job fails in turn. The job must say so, or get by without it, and leave nothing behind.
#include "library/faults.h"
#include "library/scene.h"
#include "support/support.h"

typedef cutout_status job(cutout_context *context);

// A fork starts with no buffers or kernels of its own, but need not load the programs again.
static cutout_status run_on_fork(const cutout_context *parent, job *work) {
    cutout_context *context = NULL;
    cutout_status status = cutout_context_fork(parent, &context, &test_error);
    if (status == CUTOUT_OK)
        status = work(context);
    cutout_context_destroy(context);
    return status;
}

static void fail_each_allocation(const cutout_context *parent, job *work) {
    fail_allocation_after(-1);
    assert_ok(run_on_fork(parent, work));
    const long before = live_allocations();
    long successes = 0;
    do {
        fail_allocation_after(successes++);
        const cutout_status status = run_on_fork(parent, work);
        if (status != CUTOUT_OK && status != CUTOUT_ERROR_MEMORY)
            fail_msg("failing allocation %ld gave status %d: %s", successes, status, test_error.message);
        if (live_allocations() != before)
            fail_msg("failing allocation %ld leaked %ld", successes, live_allocations() - before);
    } while (allocation_has_failed());
    fail_allocation_after(-1);
    print_message("%ld allocations\n", successes - 1);
    assert_true(successes > 3);
}

static cutout_status open_and_build(cutout_context *unused) {
    (void)unused;
    const cutout_context_settings settings = test_settings();
    cutout_context *context = NULL;
    cutout_status status = cutout_context_create(&settings, &context, &test_error);
    if (status == CUTOUT_OK) {
        cutout_kernel_max_group(cutout_program_build(context, "kernel void idle(void) {}", NULL), "idle");
        status = cutout_context_wait(context, &test_error);
    }
    cutout_context_destroy(context);
    return status;
}

static cutout_status cut_out(cutout_context *context) {
    canvas pixels, result = {0};
    const cutout_image scene = paint_scene(&pixels, CUTOUT_RGB), view = view_of(&result, CUTOUT_RGBA);
    const cutout_status status = cut_out_scene(context, &scene, &view, &test_error);
    assert_true(status != CUTOUT_OK || shows_the_ball(&result));
    return status;
}

static cutout_status fit_mixture(cutout_context *context) {
    const uint32_t colours[] = {1, 2, 300, 400};
    cutout_buffer *values = cutout_buffer_upload(context, colours, sizeof colours);
    const cutout_sample_set set = {.values = values, .count = 4, .packed = true};
    cutout_samples *samples = NULL;
    cutout_gmm *gmm = NULL;
    cutout_gaussian components[2];
    double total = 0;
    const bool failed = cutout_samples_create(context, 3, &set, 1, &samples, &test_error) ||
                        cutout_gmm_create(context, (cutout_gmm_shape){3, 2}, &gmm, &test_error) ||
                        cutout_gmm_fit(gmm, samples, NULL, NULL, &test_error) ||
                        cutout_gmm_get(gmm, components, &test_error) || cutout_gmm_set(gmm, components, &test_error) ||
                        cutout_gmm_score(gmm, samples, 0, (cutout_planes){0}, &total, &test_error);
    cutout_gmm_destroy(gmm);
    cutout_samples_destroy(samples);
    cutout_buffer_destroy(values);
    return failed ? test_error.status : CUTOUT_OK;
}

// This reaches the sampler, its generator and its diagnostics too.
static cutout_status fit_posterior(cutout_context *context) {
    const double x[] = {-2, -1, -1, 0, 0, 1, 1, 2};
    const int32_t y[] = {1, 2, 1, 3, 1, 2, 3, 3};
    cutout_estimate estimates[3];
    cutout_ordinal_fit_settings settings = cutout_ordinal_fit_defaults();
    settings.draws = 20;
    settings.most_sweeps = 1;
    return cutout_ordinal_fit(context, &(cutout_ordinal_data){8, 1, 3, x, y}, &settings,
                              &(cutout_ordinal_posterior){.estimates = estimates}, &test_error);
}

static void opening_a_context(void **state) {
    fail_each_allocation(*state, open_and_build);
}

static void cutting_out(void **state) {
    fail_each_allocation(*state, cut_out);
}

static void fitting_a_mixture(void **state) {
    fail_each_allocation(*state, fit_mixture);
}

static void fitting_a_posterior(void **state) {
    fail_each_allocation(*state, fit_posterior);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_a_context),
        cmocka_unit_test(cutting_out),
        cmocka_unit_test(fitting_a_mixture),
        cmocka_unit_test(fitting_a_posterior),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
