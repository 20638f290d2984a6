#include "bench/support/bench.h"

#include "compute/compute.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_RUNS = 3, MOST_RUNS = 501 };

cutout_error bench_error;

void bench_require(cutout_status status) {
    if (status == CUTOUT_OK)
        return;
    fprintf(stderr, "%s\n", bench_error.message);
    exit(EXIT_FAILURE);
}

cutout_context_settings bench_settings(void) {
    cutout_prepare_process();
    cutout_context_settings settings = cutout_context_defaults();
    const char *device = getenv("CUTOUT_BENCH_DEVICE");
    if (device)
        settings.device = strcmp(device, "cpu") == 0   ? CUTOUT_DEVICE_CPU
                          : strcmp(device, "gpu") == 0 ? CUTOUT_DEVICE_GPU
                                                       : (int)strtol(device, NULL, 10);
    return settings;
}

cutout_context *bench_context(void) {
    const cutout_context_settings settings = bench_settings();
    cutout_context *context = NULL;
    bench_require(cutout_context_create(&settings, &context, &bench_error));
    return context;
}

static int by_value(const void *a, const void *b) {
    const double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double time_once(cutout_context *context, void (*work)(void *user), void *user) {
    const double start = cutout_now();
    work(user);
    bench_require(cutout_context_wait(context, &bench_error));
    return cutout_now() - start;
}

double bench_seconds(cutout_context *context, void (*work)(void *user), void *user, double budget) {
    double times[MOST_RUNS];
    size_t runs = 0;
    time_once(context, work, user);
    for (const double end = cutout_now() + budget; runs < FEWEST_RUNS || (runs < MOST_RUNS && cutout_now() < end);)
        times[runs++] = time_once(context, work, user);
    qsort(times, runs, sizeof *times, by_value);
    return times[runs / 2];
}

void bench_report(const cutout_context *context, const char *name, double seconds) {
    printf("{\"name\": \"%s\", \"device\": \"%s\", \"seconds\": %.6g}\n", name, cutout_context_device(context)->name,
           seconds);
    fflush(stdout);
}
