#include "support/support.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cutout_error test_error;

cutout_context_settings test_settings(void) {
    cutout_context_settings settings = cutout_context_defaults();
    const char *device = getenv("CUTOUT_TEST_DEVICE");
    if (device)
        settings.device = strcmp(device, "cpu") == 0   ? CUTOUT_DEVICE_CPU
                          : strcmp(device, "gpu") == 0 ? CUTOUT_DEVICE_GPU
                                                       : (int)strtol(device, NULL, 10);
    return settings;
}

int open_context(void **state) {
    cutout_prepare_process();
    const cutout_context_settings settings = test_settings();
    cutout_context *context = NULL;
    if (cutout_context_create(&settings, &context, &test_error) != CUTOUT_OK) {
        print_error("%s\n", test_error.message);
        return -1;
    }
    print_message("device: %s\n", cutout_context_device(context)->name);
    *state = context;
    return 0;
}

cutout_context *open_without_doubles(void) {
    cutout_context_settings settings = test_settings();
    settings.without_doubles = true;
    cutout_context *context = NULL;
    assert_ok(cutout_context_create(&settings, &context, &test_error));
    return context;
}

int close_context(void **state) {
    cutout_context_destroy(*state);
    return 0;
}

void check_status(cutout_status status, cutout_status expected, const char *words, const char *file, int line) {
    if (status == expected && (status == CUTOUT_OK || strstr(test_error.message, words)))
        return;
    print_error("expected status %d \"%s\", got %d \"%s\"\n", expected, words, status,
                status == CUTOUT_OK ? "" : test_error.message);
    _fail(file, line);
}

void check_near(double value, double expected, double tolerance, const char *what, const char *file, int line) {
    if (fabs(value - expected) <= tolerance)
        return;
    print_error("%s is %.17g, not %.17g within %g\n", what, value, expected, tolerance);
    _fail(file, line);
}

bool make_temporary_folder(char *path, size_t size) {
    snprintf(path, size, "/tmp/cutout-test-XXXXXX");
    return mkdtemp(path) != NULL;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    return remove(path);
}

bool remove_folder(const char *path) {
    return nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0;
}

uint64_t next_random(uint64_t *seed) {
    uint64_t z = *seed += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

double next_uniform(uint64_t *seed) {
    return (double)(next_random(seed) >> 11) * 0x1p-53;
}

double next_normal(uint64_t *seed) {
    const double radius = sqrt(-2 * log(1 - next_uniform(seed)));
    return radius * cos(2 * M_PI * next_uniform(seed));
}
