// bench-gmm COLOURS times EM and scoring on a file of 2^20 RGBA8 colours, and the small fits that a photo needs.
#include "bench/support/bench.h"

#include "gmm/mixture.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 1024, COUNT = SIDE * SIDE, STEPS = 8, SMALL_SIDE = 256, SMALL_SAMPLES = 3000 };

typedef struct job {
    cutout_gmm *gmm;
    cutout_samples *samples;
    cutout_fitting fitting;
    cutout_labelled image;
    cutout_planes planes;
} job;

static void fit_and_report(void *user) {
    job *j = user;
    bench_require(cutout_gmm_fit(j->gmm, j->samples, &j->fitting, NULL, &bench_error));
}

static void fit(void *user) {
    job *j = user;
    cutout_queue_fit(j->gmm, j->samples, &j->fitting);
}

static void sample(void *user) {
    job *j = user;
    cutout_sampling sampling = cutout_sampling_defaults();
    sampling.tile = 64;
    sampling.at_least = SMALL_SAMPLES;
    sampling.xy_scale = 1;
    cutout_queue_sampling(j->samples, &j->image, &sampling);
}

static void score(void *user) {
    job *j = user;
    bench_require(cutout_gmm_score_image(j->gmm, &j->image.pixels, 1, j->planes, NULL, &bench_error));
}

static void measure(cutout_context *context, const char *what, const char *shape, void (*work)(void *), job *j,
                    int repeats) {
    char name[128];
    snprintf(name, sizeof name, "%s, %s", what, shape);
    bench_report(context, name, bench_seconds(context, work, j, 0.15) / repeats);
}

// The whole public call, its checks and read-backs included.
static void time_steps(cutout_context *context, const cutout_buffer *colours, size_t count, const char *size) {
    job j = {.fitting = cutout_fitting_defaults()};
    const cutout_sample_set set = {.values = colours, .count = count, .packed = true};
    bench_require(cutout_samples_create(context, 3, &set, 1, &j.samples, &bench_error));
    bench_require(cutout_gmm_create(context, (cutout_gmm_shape){3, 8, 1, false}, &j.gmm, &bench_error));
    j.fitting.tolerance = 0;
    j.fitting.max_iterations = STEPS;
    fit_and_report(&j);
    j.fitting.start = CUTOUT_START_CURRENT;
    measure(context, "EM step", size, fit_and_report, &j, STEPS);
    j.fitting.max_iterations = 1;
    measure(context, "call of one step", size, fit_and_report, &j, 1);
    cutout_gmm_destroy(j.gmm);
    cutout_samples_destroy(j.samples);
}

static cutout_buffer *disc_labels(cutout_context *context) {
    static unsigned char labels[SMALL_SIDE][SMALL_SIDE];
    for (int y = 0; y < SMALL_SIDE; y++)
        for (int x = 0; x < SMALL_SIDE; x++)
            labels[y][x] = (x - 128) * (x - 128) + (y - 128) * (y - 128) < 80 * 80 ? 255 : 0;
    return cutout_buffer_upload(context, labels, sizeof labels);
}

static void time_pair(cutout_context *context, const cutout_buffer *colours, int dimensions, int components,
                      const char *shape) {
    cutout_buffer *labels = disc_labels(context), *packed = cutout_pack_image(colours, SIDE, SIDE);
    job j = {.gmm = cutout_new_gmm(context, dimensions, components, 2, false),
             .samples = cutout_new_samples(context, dimensions, 2, SMALL_SAMPLES),
             .fitting = {.max_iterations = 2, .variance_floor = 4},
             .image = {.pixels = {colours, SMALL_SIDE, SMALL_SIDE, SIDE}, .labels = labels},
             .planes = {.buffer = cutout_buffer_create(context, sizeof(float) * 2 * COUNT)}};
    measure(context, "sample a pair", shape, sample, &j, 1);
    measure(context, "split and two steps", shape, fit, &j, 1);
    j.fitting.start = CUTOUT_START_CURRENT;
    measure(context, "two more steps", shape, fit, &j, 1);
    j.image.pixels = (cutout_pixels){colours, SIDE, SIDE, SIDE};
    measure(context, "score a buffer", shape, score, &j, 1);
    j.image.pixels.buffer = packed;
    if (packed)
        measure(context, "score an image2d", shape, score, &j, 1);
    cutout_gmm_destroy(j.gmm);
    cutout_samples_destroy(j.samples);
    cutout_buffer_destroy(j.planes.buffer);
    cutout_buffer_destroy(packed);
    cutout_buffer_destroy(labels);
}

int main(int argc, char **argv) {
    static uint32_t pixels[COUNT];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file || fread(pixels, sizeof pixels, 1, file) != 1) {
        fputs("usage: bench-gmm COLOURS, a file of 2^20 RGBA8 colours\n", stderr);
        return 2;
    }
    fclose(file);
    cutout_context *context = bench_context();
    cutout_buffer *colours = cutout_buffer_upload(context, pixels, sizeof pixels);
    time_steps(context, colours, 1 << 12, "2^12 colours");
    time_steps(context, colours, COUNT, "2^20 colours");
    time_pair(context, colours, 3, 8, "8 RGB");
    time_pair(context, colours, 5, 20, "20 RGB+XY");
    cutout_buffer_destroy(colours);
    cutout_context_destroy(context);
    return 0;
}
