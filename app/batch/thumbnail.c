#include "batch/thumbnail.h"

#include "base/parallel.h"
#include "batch/report.h"
#include "image/hint.h"
#include "image/read.h"
#include "image/write.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { ROWS_A_BOX = 4 };                                  // more are not seen in the result
enum { LONG_SIDE = 360, QUALITY = 75, MOST_THREADS = 8 }; // each thread holds a whole photo

// The mean of a box of RGBA pixels, weighted by alpha, or of grey ones.
static void average(const cutout_image *from, int left, int top, int right, int bottom, unsigned char *to) {
    const int size = cutout_format_size(from->format);
    const int step = (bottom - top + ROWS_A_BOX - 1) / ROWS_A_BOX;
    const uint64_t count = parallel_parts((size_t)(bottom - top), (size_t)step) * (uint64_t)(right - left);
    uint64_t sums[4] = {0};
    for (int y = top; y < bottom; y += step) {
        const unsigned char *pixel = cutout_image_row(from, y) + (size_t)left * (size_t)size;
        for (int x = left; x < right; x++, pixel += size) {
            for (int c = 0; c < size - 1; c++)
                sums[c] += (uint64_t)pixel[c] * pixel[3];
            sums[3] += pixel[size - 1];
        }
    }
    for (int c = 0; c < size - 1; c++)
        to[c] = (unsigned char)(sums[3] ? sums[c] / sums[3] : 0);
    to[size - 1] = (unsigned char)(sums[3] / count);
}

static int scaled(int length, int numerator, int denominator) {
    return (int)((int64_t)length * numerator / denominator);
}

// Replaces the picture with a small one in sRGB.
static bool shrink(picture *large) {
    const cutout_image *from = &large->image;
    const int side = from->width > from->height ? from->width : from->height;
    const int target = side < LONG_SIDE ? side : LONG_SIDE;
    const int width = scaled(from->width - 1, target, side) + 1, height = scaled(from->height - 1, target, side) + 1;
    picture small;
    if (!picture_create(&small, width, height, from->format, NULL))
        return false;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            average(from, scaled(x, from->width, width), scaled(y, from->height, height),
                    scaled(x + 1, from->width, width), scaled(y + 1, from->height, height),
                    cutout_image_row(&small.image, y) + (ptrdiff_t)x * cutout_format_size(from->format));
    small.space = large->space;
    large->space = (colour_space){0};
    picture_free(large);
    *large = small;
    return small.image.format == CUTOUT_GREY || picture_convert(large, NULL, NULL);
}

static bool read_small(const json_t *record, const json_t *name, bool grey, picture *small) {
    char *path = record_path(record, name);
    const bool read = path && !file_is_standard(path) &&
                      (grey ? mask_read(path, 0, small, NULL) : picture_read(path, 0, small, NULL));
    free(path);
    return read && shrink(small);
}

// Gives the photo a grey result as its alpha, unless that was cropped.
static bool apply_mask(picture *photo, const picture *mask) {
    if (photo->image.width != mask->image.width || photo->image.height != mask->image.height)
        return false;
    unsigned char *pixels = photo->image.pixels;
    const unsigned char *alpha = mask->image.pixels;
    for (size_t i = 0; i < (size_t)mask->image.width * (size_t)mask->image.height; i++)
        pixels[4 * i + 3] = alpha[i];
    return true;
}

static void make(thumbnails *made) {
    static const output_kind by_preference[] = {OUTPUT_CUTOUT, OUTPUT_ALPHA, OUTPUT_MASK, OUTPUT_PROBABILITY};
    const encoding how = {FORMAT_WEBP, QUALITY};
    const json_t *outputs = json_object_get(made->record, "outputs");
    picture photo = {0}, result = {0};
    const bool has_photo = read_small(made->record, json_object_get(made->record, "image"), false, &photo);
    if (has_photo)
        picture_encode(&photo, how, &made->photo, NULL);
    for (size_t i = 0; i < sizeof by_preference / sizeof *by_preference && !made->result.size; i++) {
        const bool grey = by_preference[i] != OUTPUT_CUTOUT;
        if (read_small(made->record, json_object_get(outputs, output_names[by_preference[i]]), grey, &result))
            picture_encode(grey && has_photo && apply_mask(&photo, &result) ? &photo : &result, how, &made->result,
                           NULL);
        picture_free(&result);
    }
    picture_free(&photo);
}

typedef struct queue {
    thumbnails *wanted;
    size_t count;
    atomic_size_t next;
} queue;

static bool take_from_queue(void *user, size_t first_thread, size_t end) {
    (void)first_thread;
    (void)end;
    queue *shared = user;
    for (size_t i = 0; (i = atomic_fetch_add(&shared->next, 1)) < shared->count;)
        make(&shared->wanted[i]);
    return true;
}

void thumbnails_make(thumbnails *wanted, size_t count) {
    parallel_for(MOST_THREADS, 1, take_from_queue, &(queue){wanted, count, 0});
}
