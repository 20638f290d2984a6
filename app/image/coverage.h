// What COCO's runs and SVG's outlines are made from.
#ifndef APP_IMAGE_COVERAGE_H
#define APP_IMAGE_COVERAGE_H

#include <cutout/image.h>

#include <string.h>

// How much of each pixel is subject: the values of a grey image, or the alpha of an RGBA one.
typedef struct coverage {
    const unsigned char *first;
    size_t step, stride;
} coverage;

enum { HALF_COVERED = 128 };

static inline coverage coverage_of(const cutout_image *image) {
    const size_t size = (size_t)cutout_format_size(image->format);
    return (coverage){cutout_image_row(image, 0) + size - 1, size, image->stride ? image->stride : size * image->width};
}

static inline int coverage_at(coverage subject, int x, int y) {
    return subject.first[y * subject.stride + x * subject.step];
}

// The first column from `x` on in which row y is covered and the row above is not, or the reverse; else `width`.
static inline int coverage_next_change(coverage subject, int x, int y, int width) {
    enum { SPAN = 64 }; // most are equal to the span above, and are passed in one step
    const unsigned char *row = subject.first + y * subject.stride, *above = row - subject.stride;
    for (; x < width; x++) {
        while (x % SPAN == 0 && x + SPAN < width &&
               memcmp(row + x * subject.step, above + x * subject.step, SPAN * subject.step) == 0)
            x += SPAN;
        if ((row[x * subject.step] >= HALF_COVERED) != (above[x * subject.step] >= HALF_COVERED))
            break;
    }
    return x;
}

#endif
