// What the benchmark programs share. They print JSON Lines for their Python drivers, and exit on any failure.
#ifndef TESTS_BENCH_SUPPORT_BENCH_H
#define TESTS_BENCH_SUPPORT_BENCH_H

#include <cutout/cutout.h>

// Where calls under bench_require() put their error.
extern cutout_error bench_error;
void bench_require(cutout_status status);

// The best device, or the one in CUTOUT_BENCH_DEVICE: "cpu", "gpu" or a number.
cutout_context_settings bench_settings(void);
cutout_context *bench_context(void);

// The median seconds of `work` and the wait for its queue, after one call to warm up, over about `budget` seconds.
double bench_seconds(cutout_context *context, void (*work)(void *user), void *user, double budget);

// Prints {"name": ..., "device": ..., "seconds": ...}.
void bench_report(const cutout_context *context, const char *name, double seconds);

#endif
