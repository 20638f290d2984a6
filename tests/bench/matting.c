// Times matting through the library, on raw files that matting.py writes:
//     bench-matting colours WIDTH HEIGHT RGB ALPHA OUT   estimates foreground colours, and writes them as RGBA
//     bench-matting stages WIDTH HEIGHT RGB TRIMAP       times each step from a solved photo to its results
//     bench-matting kernels WIDTH HEIGHT RGB TRIMAP      times each kernel of a default cutout
#include "matte/matting.h"
#include "segment/photo.h"
#include "support/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct job {
    cutout_context *context;
    cutout_image photo, grey, result;
    cutout_photo *solved;
    cutout_finish finish;
    cutout_output output;
} job;

static size_t size_of(const cutout_image *image) {
    return (size_t)image->width * (size_t)image->height * (size_t)cutout_format_size(image->format);
}

static cutout_image new_image(int width, int height, cutout_format format) {
    cutout_image image = {.width = width, .height = height, .format = format};
    image.pixels = calloc(size_of(&image), 1);
    return image;
}

static void transfer(const char *path, const cutout_image *image, bool writing) {
    FILE *file = fopen(path, writing ? "wb" : "rb");
    const size_t size = size_of(image);
    if (!file || (writing ? fwrite(image->pixels, 1, size, file) : fread(image->pixels, 1, size, file)) != size) {
        perror(path);
        exit(1);
    }
    fclose(file);
}

// From host memory to host memory, as the peer works.
static void estimate_colours(void *user) {
    const job *work = user;
    cutout_context *context = work->context;
    const plane_size size = cutout_plane_size(work->photo.width, work->photo.height);
    const plane pixels = {context, size, 4, cutout_upload_colours(context, &work->photo, "photo")};
    const plane alpha = {context, size, 1, cutout_upload_grey(context, &work->grey, "alpha")};
    const plane cutout = plane_like(pixels);
    cutout_attach_alpha(pixels, alpha, cutout);
    cutout_estimate_colours(pixels, alpha, alpha, cutout);
    cutout_download(cutout.buffer, &work->result);
    cutout_scratch_rewind(context, 0);
    cutout_buffer_destroy(pixels.buffer);
    cutout_buffer_destroy(alpha.buffer);
}

static void finish_afresh(void *user) {
    job *work = user;
    cutout_frame frame;
    const cutout_finish other = {.fill_holes = !work->finish.fill_holes}; // drops what the last call kept
    bench_require(cutout_photo_finish(work->solved, &other, NULL, &bench_error));
    bench_require(cutout_photo_finish(work->solved, &work->finish, &frame, &bench_error));
    const cutout_format format = work->output == CUTOUT_OUTPUT_CUTOUT ? CUTOUT_RGBA : CUTOUT_GREY;
    const cutout_image image = {
        .pixels = work->result.pixels, .width = frame.width, .height = frame.height, .format = format};
    bench_require(cutout_render(work->solved, work->output, &image, &bench_error));
}

static void time_stages(job *work) {
    const cutout_edge hard = CUTOUT_EDGE_HARD;
    const struct {
        const char *name;
        cutout_output output;
        cutout_finish finish;
    } stages[] = {
        {"mask", CUTOUT_OUTPUT_MASK, {0}},
        {"alpha", CUTOUT_OUTPUT_ALPHA, {0}},
        {"cutout", CUTOUT_OUTPUT_CUTOUT, {0}},
        {"mask, largest piece, holes filled", CUTOUT_OUTPUT_MASK, {.keep_largest = true, .fill_holes = true}},
        {"mask, grown by 20", CUTOUT_OUTPUT_MASK, {.grow = 20}},
        {"hard alpha, feathered by 20", CUTOUT_OUTPUT_ALPHA, {.edge = hard, .feather = 20}},
        {"hard cutout", CUTOUT_OUTPUT_CUTOUT, {.edge = hard}},
        {"hard cutout, cropped", CUTOUT_OUTPUT_CUTOUT, {.edge = hard, .crop = true}},
        {"hard cutout, 500x500 canvas",
         CUTOUT_OUTPUT_CUTOUT,
         {.edge = hard, .canvas_width = 500, .canvas_height = 500}},
        {"hard cutout on a colour", CUTOUT_OUTPUT_CUTOUT, {.edge = hard, .backdrop = CUTOUT_BACKDROP_COLOUR}},
        {"hard cutout on a blur", CUTOUT_OUTPUT_CUTOUT, {.edge = hard, .backdrop = CUTOUT_BACKDROP_BLUR}},
    };
    for (size_t i = 0; i < CUTOUT_COUNT(stages); i++) {
        work->output = stages[i].output;
        work->finish = stages[i].finish;
        bench_report(work->context, stages[i].name, bench_seconds(work->context, finish_afresh, work, 0.1));
    }
}

static void time_kernels(job *work) {
    cutout_timing timings[CUTOUT_MAX_TIMINGS];
    int count = 0;
    for (int run = 0; run < 3; run++) {
        finish_afresh(work);
        count = cutout_context_take_timings(work->context, timings);
    }
    for (int i = 0; i < count; i++)
        bench_report(work->context, timings[i].stage, timings[i].seconds);
}

int main(int argc, char **argv) {
    const bool colours = argc == 7 && strcmp(argv[1], "colours") == 0;
    if (!colours && argc != 6) {
        fputs("usage: bench-matting colours|stages|kernels WIDTH HEIGHT RGB GREY [OUT]\n", stderr);
        return 2;
    }
    const int width = (int)strtol(argv[2], NULL, 10), height = (int)strtol(argv[3], NULL, 10);
    job work = {.photo = new_image(width, height, CUTOUT_RGB),
                .grey = new_image(width, height, CUTOUT_GREY),
                .result = new_image(width, height, CUTOUT_RGBA)};
    transfer(argv[4], &work.photo, false);
    transfer(argv[5], &work.grey, false);
    cutout_context_settings settings = bench_settings();
    settings.time_kernels = strcmp(argv[1], "kernels") == 0;
    bench_require(cutout_context_create(&settings, &work.context, &bench_error));

    if (colours) {
        bench_report(work.context, "colours", bench_seconds(work.context, estimate_colours, &work, 0.05));
        transfer(argv[6], &work.result, true);
    } else {
        bench_require(cutout_photo_create(work.context, &work.photo, &work.solved, &bench_error));
        bench_require(cutout_segment(work.solved, &(cutout_hints){.trimap = &work.grey}, NULL, NULL, &bench_error));
        (settings.time_kernels ? time_kernels : time_stages)(&work);
    }
    cutout_photo_destroy(work.solved);
    cutout_context_destroy(work.context);
    free(work.photo.pixels);
    free(work.grey.pixels);
    free(work.result.pixels);
    return 0;
}
