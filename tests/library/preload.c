// Preloading leaves an ordinary cutout nothing to compile.
#include "library/scene.h"
#include "support/support.h"

static void count_compile(void *user) {
    ++*(int *)user;
}

static void preloading_fills_the_cache_for_another_context(void **state) {
    (void)state;
    char folder[4096];
    int compiles = 0;
    assert_true(make_temporary_folder(folder, sizeof folder));
    cutout_context_settings settings = test_settings();
    settings.cache_directory = folder;
    settings.on_compile = count_compile;
    settings.user = &compiles;

    cutout_context *context = NULL;
    assert_ok(cutout_context_create(&settings, &context, &test_error));
    assert_ok(cutout_preload(context, CUTOUT_KERNELS_COLOURS, &test_error));
    assert_true(cutout_is_first_run(context));
    assert_ok(cutout_preload(context, CUTOUT_KERNELS_SOLVER, &test_error));
    assert_false(cutout_is_first_run(context));
    assert_refused(cutout_preload(context, (cutout_kernel_set)7, &test_error), CUTOUT_ERROR_ARGUMENT, "set has");
    cutout_context_destroy(context);
    assert_true(compiles > 0);

    compiles = 0;
    canvas pixels = {0}, result = {0};
    const cutout_image scene = paint_scene(&pixels, CUTOUT_RGBA), cutout = view_of(&result, CUTOUT_RGBA);
    assert_ok(cutout_context_create(&settings, &context, &test_error));
    assert_ok(cut_out_scene(context, &scene, &cutout, &test_error));
    cutout_context_destroy(context);
    assert_true(shows_the_ball(&result));
    assert_int_equal(compiles, 0);
    assert_true(remove_folder(folder));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(preloading_fills_the_cache_for_another_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
