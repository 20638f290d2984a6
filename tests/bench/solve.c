// Library calls, from pixels in memory to pixels in memory: bench-solve PHOTO [OPTION...]
//
// The options are those of `cutout segment`. They choose the hints, the finishing and one result, but nothing is
// written. With CUTOUT_BENCH_KERNELS set, each kernel is a stage of its own.
#include "bench/support/bench.h"
#include "cli/arguments.h"
#include "compute/compute.h"
#include "job/job.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct trial {
    cutout_context *context;
    job work;
    cutout_output output;
    picture result;
    int runs;
} trial;

static app_error error;

static void require(bool done) {
    if (done)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static cutout_output output_named(const options *values) {
    return values->outputs[OUTPUT_MASK]          ? CUTOUT_OUTPUT_MASK
           : values->outputs[OUTPUT_ALPHA]       ? CUTOUT_OUTPUT_ALPHA
           : values->outputs[OUTPUT_PROBABILITY] ? CUTOUT_OUTPUT_PROBABILITY
                                                 : CUTOUT_OUTPUT_CUTOUT;
}

static void cut_out(void *user) {
    trial *t = user;
    require(job_upload(&t->work, t->context, &error) && job_solve(&t->work, &error) && job_finish(&t->work, &error));
    const cutout_format format = t->output == CUTOUT_OUTPUT_CUTOUT ? CUTOUT_RGBA : CUTOUT_GREY;
    if (!t->result.image.pixels)
        require(picture_create(&t->result, t->work.frame.width, t->work.frame.height, format, &error));
    bench_require(cutout_render(t->work.uploaded, t->output, &t->result.image, &bench_error));
    job_release(&t->work);
    t->runs++;
}

static size_t bytes_of(const cutout_image *image) {
    return (size_t)image->width * (size_t)image->height * (size_t)cutout_format_size(image->format);
}

// The floor under a call: the photo goes to the device, and as many bytes as the result has come back.
static void move_pixels(void *user) {
    const trial *t = user;
    const cutout_image *photo = &t->work.photo.image, *result = &t->result.image;
    cutout_buffer *in = cutout_buffer_upload(t->context, photo->pixels, bytes_of(photo));
    cutout_buffer *out = cutout_buffer_create(t->context, bytes_of(result));
    cutout_buffer_read(out, 0, bytes_of(result), result->pixels);
    cutout_buffer_destroy(in);
    cutout_buffer_destroy(out);
}

static void measure(trial *t) {
    cutout_context_settings settings = bench_settings();
    settings.time_kernels = getenv("CUTOUT_BENCH_KERNELS") != NULL;
    const double start = cutout_now();
    bench_require(cutout_context_create(&settings, &t->context, &bench_error));
    cut_out(t);
    const double cold = cutout_now() - start;

    cutout_timing stages[CUTOUT_MAX_TIMINGS];
    cutout_context_take_timings(t->context, stages);
    t->runs = 0;
    const double warm = bench_seconds(t->context, cut_out, t, 0.2);
    const int count = cutout_context_take_timings(t->context, stages);
    printf("{\"device\": \"%s\", \"cold\": %.6g, \"warm\": %.6g, \"floor\": %.6g, \"stages\": {",
           cutout_context_device(t->context)->name, cold, warm, bench_seconds(t->context, move_pixels, t, 0.02));
    for (int i = 0; i < count; i++)
        printf("%s\"%s\": %.3g", i ? ", " : "", stages[i].stage, stages[i].seconds / t->runs);
    puts("}}");
    cutout_context_destroy(t->context);
}

int main(int argc, char **argv) {
    const command like_segment = {"segment", "PHOTO", .bit = FOR_SEGMENT, .least_operands = 1, .most_operands = 1};
    invocation call;
    job_assets assets;
    require(parse_arguments(&like_segment, argc, argv, &call, &error) &&
            job_assets_read(&call.options, &assets, &error));
    trial t = {.work = {.options = call.options, .assets = &assets}, .output = output_named(&call.options)};
    require(job_read_photo(&t.work, call.operands[0], &error) && job_read_hints(&t.work, &error));
    measure(&t);
    picture_free(&t.result);
    job_free(&t.work);
    job_assets_free(&assets);
    return EXIT_SUCCESS;
}
