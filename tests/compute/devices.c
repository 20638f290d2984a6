// Choosing a device. CMakeLists.txt also runs this with two devices, and with no driver.
#include "compute/compute.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum { CAPACITY = 16 };

static cutout_status open_device(int device, cutout_context **context) {
    cutout_context_settings settings = cutout_context_defaults();
    settings.device = device;
    return cutout_context_create(&settings, context, &test_error);
}

static void every_listed_device_opens_by_its_number_and_works(void **state) {
    cutout_device devices[CAPACITY];
    const int count = cutout_list_devices(devices, CAPACITY);
    assert_in_range(count, *(const int *)*state, CAPACITY);
    assert_int_equal(cutout_list_devices(NULL, 0), count);
    for (int i = 0; i < count; i++) {
        cutout_context *context = NULL;
        if (devices[i].unusable) {
            assert_refused(open_device(i, &context), CUTOUT_ERROR_NO_DEVICE, devices[i].unusable);
            continue;
        }
        assert_ok(open_device(i, &context));
        assert_int_equal(cutout_context_device(context)->index, i);
        assert_string_equal(cutout_context_device(context)->name, devices[i].name);
        int found = -1;
        assert_ok(cutout_find_device(devices[i].name + 1, &found, &test_error));
        assert_string_equal(devices[found].name, devices[i].name);
        int lanes = 0;
        cutout_buffer *out = cutout_buffer_create(context, sizeof lanes);
        CUTOUT_LAUNCH(cutout_program_build(context, "kernel void lanes(global int *out) { *out = LANES; }", NULL),
                      "lanes", grid_of(1), cutout_arg_buffer(out));
        assert_true(cutout_buffer_read(out, 0, sizeof lanes, &lanes));
        assert_int_equal(lanes, devices[i].lanes);
        cutout_buffer_destroy(out);
        cutout_context_destroy(context);
    }
    cutout_context *context = NULL;
    assert_refused(open_device(count, &context), CUTOUT_ERROR_NO_DEVICE, "numbered 0 to");
    assert_null(context);
    assert_refused(cutout_find_device("abacus", &(int){0}, &test_error), CUTOUT_ERROR_NO_DEVICE, "abacus");
}

static void a_gpu_is_preferred_and_a_missing_one_is_named(void **state) {
    (void)state;
    cutout_device devices[CAPACITY];
    bool has_gpu = false;
    for (int i = cutout_list_devices(devices, CAPACITY) - 1; i >= 0; i--)
        has_gpu |= devices[i].is_gpu && !devices[i].unusable;
    cutout_context *context = NULL;
    assert_ok(cutout_context_create(NULL, &context, &test_error));
    assert_int_equal(cutout_context_device(context)->is_gpu, has_gpu);
    cutout_context_destroy(context);
    if (!has_gpu)
        assert_refused(open_device(CUTOUT_DEVICE_GPU, &context), CUTOUT_ERROR_NO_DEVICE, "GPU");
}

static void doubles_and_images_can_be_turned_off(void **state) {
    (void)state;
    cutout_context_settings settings = test_settings();
    settings.without_doubles = settings.without_images = true;
    cutout_context *context = NULL;
    assert_ok(cutout_context_create(&settings, &context, &test_error));
    assert_false(cutout_context_device(context)->has_doubles);
    cutout_buffer *pixels = cutout_buffer_create(context, 64);
    assert_null(cutout_pack_image(pixels, 16, 1));
    assert_ok(cutout_context_wait(context, &test_error));
    cutout_buffer_destroy(pixels);
    cutout_context_destroy(context);
}

static void time_is_counted_by_stage_and_taken_once(void **state) {
    (void)state;
    cutout_context *context = NULL;
    assert_ok(open_device(test_settings().device, &context));
    const double start = cutout_now();
    cutout_begin_stage(context, "first");
    cutout_begin_stage(context, "second");
    cutout_begin_stage(context, "first");
    assert_ok(cutout_conclude(context, &test_error));
    cutout_timing timings[CUTOUT_MAX_TIMINGS];
    assert_int_equal(cutout_context_take_timings(context, timings), 2);
    assert_string_equal(timings[1].stage, "second");
    assert_true(timings[0].seconds > 0 && timings[0].seconds + timings[1].seconds <= cutout_now() - start);
    assert_int_equal(cutout_context_take_timings(context, timings), 0);
    cutout_context_destroy(context);
}

static void with_no_driver_the_message_says_what_to_install(void **state) {
    (void)state;
    cutout_context *context = NULL;
    assert_int_equal(cutout_list_devices(NULL, 0), 0);
    assert_refused(cutout_context_create(NULL, &context, &test_error), CUTOUT_ERROR_NO_DEVICE, "pocl-opencl-icd");
}

// The argument is the fewest devices that there must be; 0 means that there must be none.
int main(int argc, char **argv) {
    cutout_prepare_process();
    int fewest = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1;
    const struct CMUnitTest without[] = {cmocka_unit_test(with_no_driver_the_message_says_what_to_install)};
    const struct CMUnitTest with[] = {
        cmocka_unit_test_prestate(every_listed_device_opens_by_its_number_and_works, &fewest),
        cmocka_unit_test(a_gpu_is_preferred_and_a_missing_one_is_named),
        cmocka_unit_test(doubles_and_images_can_be_turned_off),
        cmocka_unit_test(time_is_counted_by_stage_and_taken_once),
    };
    return fewest ? cmocka_run_group_tests(with, NULL, NULL) : cmocka_run_group_tests(without, NULL, NULL);
}
