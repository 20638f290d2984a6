// What every test needs: cmocka, a context, and seeded numbers.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <cutout/cutout.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// The best device, or the one in CUTOUT_TEST_DEVICE: "cpu", "gpu" or a number.
cutout_context_settings test_settings(void);

// Group fixtures that put a context into `*state`. With no device they fail.
int open_context(void **state);
int close_context(void **state);

// The same device as if it had no fp64, for cutout_context_destroy().
cutout_context *open_without_doubles(void);

// Where calls under assert_ok() and assert_refused() put their error.
extern cutout_error test_error;

#define assert_ok(call) check_status(call, CUTOUT_OK, "", __FILE__, __LINE__)
#define assert_refused(call, status, words) check_status(call, status, words, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, #value, __FILE__, __LINE__)

void check_status(cutout_status status, cutout_status expected, const char *words, const char *file, int line);
void check_near(double value, double expected, double tolerance, const char *what, const char *file, int line);

// A new folder for a test's files, and its removal with all that it holds. False on failure.
bool make_temporary_folder(char *path, size_t size);
bool remove_folder(const char *path);

// SplitMix64, so that test inputs owe nothing to the engine's generators.
uint64_t next_random(uint64_t *seed);
double next_uniform(uint64_t *seed); // in [0, 1)
double next_normal(uint64_t *seed);

#endif
