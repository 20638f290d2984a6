// The time that decoding a photo and writing a PNG take with no work between them: the floor under a whole run.
//
// The encoder is libpng with the Up filter and Z_RLE. With CUTOUT, that
// file's pixels are what is encoded, which is the stricter floor, since transparent areas are quick to compress.
#include "image/read.h"

#include <png.h>
#include <zlib.h>

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_THREADS = 256 };

typedef struct trial {
    const char *photo, *folder;
    const picture *cutout; // null: encode the photo
    int count;
    atomic_int next;
} trial;

static void require(bool done, const char *message) {
    if (!done) {
        fprintf(stderr, "%s\n", message);
        exit(1);
    }
}

static void write_with_libpng(const char *path, const picture *pixels) {
    const cutout_image *image = &pixels->image;
    FILE *file = fopen(path, "wb");
    require(file, "cannot write into FOLDER");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, cutout_image_row(image, y));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void *work(void *argument) {
    trial *run = argument;
    for (int i = atomic_fetch_add(&run->next, 1); i < run->count; i = atomic_fetch_add(&run->next, 1)) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/floor-%d.png", run->folder, i);
        app_error error;
        picture photo;
        require(picture_read(run->photo, 0, &photo, &error), error.message);
        write_with_libpng(path, run->cutout ? run->cutout : &photo);
        picture_free(&photo);
        remove(path);
    }
    return NULL;
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static double time_a_photo(trial *run, int threads) {
    pthread_t workers[MAX_THREADS];
    run->next = 0;
    const double start = milliseconds();
    for (int i = 0; i < threads; i++)
        require(pthread_create(&workers[i], NULL, work, run) == 0, "cannot start a thread");
    for (int i = 0; i < threads; i++)
        pthread_join(workers[i], NULL);
    return (milliseconds() - start) / run->count;
}

int main(int argc, char **argv) {
    require(argc == 5 || argc == 6,
            "usage: bench-codec-floor THREADS COUNT FOLDER PHOTO [CUTOUT]\n"
            "Does the photo COUNT times, and prints milliseconds of wall time a photo as JSON.");
    const int threads = (int)strtol(argv[1], NULL, 10);
    trial run = {.count = (int)strtol(argv[2], NULL, 10), .folder = argv[3], .photo = argv[4]};
    require(threads >= 1 && threads <= MAX_THREADS && run.count >= 1, "THREADS is 1 to 256, and COUNT at least 1");
    picture cutout = {0};
    if (argc == 6) {
        app_error error;
        require(picture_read(argv[5], 0, &cutout, &error), error.message);
        run.cutout = &cutout;
    }
    time_a_photo(&run, threads); // warms the caches and the allocator
    printf("{\"floor_ms\": %.2f}\n", time_a_photo(&run, threads));
    picture_free(&cutout);
    return 0;
}
