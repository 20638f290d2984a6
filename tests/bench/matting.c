// Times the estimate of foreground colours, on raw files that matting.py writes, and saves it as RGBA:
//     bench-matting WIDTH HEIGHT RGB ALPHA OUT
#include "matte/matting.h"
#include "segment/photo.h"
#include "support/bench.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct job {
    cutout_context *context;
    cutout_image photo, grey, result;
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

int main(int argc, char **argv) {
    if (argc != 6) {
        fputs("usage: bench-matting WIDTH HEIGHT RGB ALPHA OUT\n", stderr);
        return 2;
    }
    const int width = (int)strtol(argv[1], NULL, 10), height = (int)strtol(argv[2], NULL, 10);
    job work = {.context = bench_context(),
                .photo = new_image(width, height, CUTOUT_RGB),
                .grey = new_image(width, height, CUTOUT_GREY),
                .result = new_image(width, height, CUTOUT_RGBA)};
    transfer(argv[3], &work.photo, false);
    transfer(argv[4], &work.grey, false);
    bench_report(work.context, "colours", bench_seconds(work.context, estimate_colours, &work, 0.05));
    transfer(argv[5], &work.result, true);
    cutout_context_destroy(work.context);
    free(work.photo.pixels);
    free(work.grey.pixels);
    free(work.result.pixels);
    return 0;
}
