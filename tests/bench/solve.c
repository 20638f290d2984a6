// Warm library calls, from pixels in memory to pixels in memory: bench-solve PHOTO X Y WIDTH HEIGHT [--kernels]
#include "bench/support/bench.h"
#include "image/read.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct trial {
    cutout_context *context;
    cutout_image photo, result;
    cutout_box box;
    cutout_output output;
    int runs;
} trial;

static void cut_out(void *user) {
    trial *t = user;
    cutout_photo *photo = NULL;
    cutout_frame frame;
    bench_require(cutout_photo_create(t->context, &t->photo, &photo, &bench_error));
    bench_require(cutout_segment(photo, &(cutout_hints){.box = &t->box}, NULL, NULL, &bench_error));
    bench_require(cutout_photo_finish(photo, NULL, &frame, &bench_error));
    bench_require(cutout_render(photo, t->output, &t->result, &bench_error));
    cutout_photo_destroy(photo);
    t->runs++;
}

static void measure(trial *t, const char *name, cutout_output output) {
    cutout_timing stages[CUTOUT_MAX_TIMINGS];
    t->output = output;
    cut_out(t);
    cutout_context_take_timings(t->context, stages);
    t->runs = 0;
    const double seconds = bench_seconds(t->context, cut_out, t, 0.3);
    printf("{\"name\": \"%s\", \"device\": \"%s\", \"seconds\": %.6g, \"stages\": {", name,
           cutout_context_device(t->context)->name, seconds);
    const int count = cutout_context_take_timings(t->context, stages);
    for (int i = 0; i < count; i++)
        printf("%s\"%s\": %.3g", i ? ", " : "", stages[i].stage, stages[i].seconds / t->runs);
    puts("}}");
}

int main(int argc, char **argv) {
    picture source;
    app_error error;
    if (argc < 6 || !picture_read(argv[1], 0, &source, &error)) {
        fprintf(stderr, "%s\n", argc < 6 ? "usage: bench-solve PHOTO X Y WIDTH HEIGHT [--kernels]" : error.message);
        return EXIT_FAILURE;
    }
    int box[4];
    for (int i = 0; i < 4; i++)
        box[i] = (int)strtol(argv[2 + i], NULL, 10);
    const cutout_image photo = source.image;
    trial t = {
        .photo = photo,
        .result = {malloc((size_t)photo.width * photo.height), photo.width, photo.height, 0, CUTOUT_GREY},
        .box = {box[0], box[1], box[2], box[3]},
    };
    cutout_context_settings settings = bench_settings();
    settings.time_kernels = argc > 6;
    bench_require(cutout_context_create(&settings, &t.context, &bench_error));
    measure(&t, "mask", CUTOUT_OUTPUT_MASK);
    measure(&t, "alpha", CUTOUT_OUTPUT_ALPHA);
    cutout_context_destroy(t.context);
    free(t.result.pixels);
    picture_free(&source);
    return EXIT_SUCCESS;
}
