#include "calibrate/score.h"

#include "base/bytes.h"

#include <cutout/segment.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FOUND = 1, WANTED = 2, HALF = 128 };

static const double boundary_tolerance = 0.008; // of the diagonal

static double percentage(size_t part, size_t whole, double of_nothing) {
    return whole ? 100.0 * (double)part / (double)whole : of_nothing;
}

// Gives each pixel of `bits` FOUND and WANTED. One that is not scored is wanted if it is found.
static void compare_areas(const cutout_image *mask, const cutout_image *truth, const cutout_image *trimap,
                          unsigned char *restrict bits, mask_score *score) {
    const int width = mask->width;
    size_t right = 0, wrong = 0, counted = 0;
    for (int y = 0; y < mask->height; y++, bits += width) {
        const unsigned char *mask_row = cutout_image_row(mask, y), *truth_row = cutout_image_row(truth, y);
        const unsigned char *hints = trimap ? cutout_image_row(trimap, y) : NULL;
        unsigned row_right = 0, row_wrong = 0, row_counted = 0; // narrow, for the vectoriser
        for (int x = 0; x < width; x++) {
            const unsigned char scored = truth_row[x] != HALF, found = mask_row[x] >= HALF;
            const unsigned char wanted = (truth_row[x] > HALF) | (found & !scored);
            bits[x] = found * FOUND | wanted * WANTED;
            row_right += found & wanted & scored;
            row_wrong += found ^ wanted;
            row_counted += scored & (!hints || hints[x] == CUTOUT_UNDECIDED);
        }
        right += row_right;
        wrong += row_wrong;
        counted += row_counted;
    }
    score->iou = percentage(right, right + wrong, 100);
    score->error = percentage(wrong, counted, wrong ? 100 : 0);
}

// An outline holds the pixels that differ from their right or lower neighbour. They get 1, and the rest 0.
static void trace(const unsigned char *bits, int bit, const cutout_image *outline) {
    const int width = outline->width;
    for (int y = 0; y < outline->height; y++, bits += width) {
        const unsigned char *below = y + 1 < outline->height ? bits + width : bits;
        unsigned char *restrict row = cutout_image_row(outline, y);
        for (int x = 0; x + 1 < width; x++)
            row[x] = (((bits[x] ^ bits[x + 1]) | (bits[x] ^ below[x])) & bit) != 0;
        row[width - 1] = ((bits[width - 1] ^ below[width - 1]) & bit) != 0;
    }
}

static bool row_touches(const cutout_image *outline, int x, int y, int reach) {
    const int left = x > reach ? x - reach : 0, right = x + reach < outline->width ? x + reach + 1 : outline->width;
    return y >= 0 && y < outline->height && memchr(cutout_image_row(outline, y) + left, 1, (size_t)(right - left));
}

// The nearest rows come first, since most points have a match close by.
static bool is_near(const cutout_image *outline, int x, int y, int reach) {
    for (int down = 0; down <= reach; down++) {
        const int across = (int)sqrt((double)reach * reach - (double)down * down);
        if (row_touches(outline, x, y + down, across) || row_touches(outline, x, y - down, across))
            return true;
    }
    return false;
}

// The percentage of one outline that lies near the other.
static double matched(const cutout_image *outline, const cutout_image *other) {
    const int width = outline->width, reach = (int)ceil(boundary_tolerance * hypot(width, outline->height));
    size_t all = 0, near = 0;
    for (int y = 0; y < outline->height; y++) {
        const unsigned char *row = cutout_image_row(outline, y);
        for (const unsigned char *at = row; (at = memchr(at, 1, (size_t)(row + width - at))); at++) {
            all++;
            near += is_near(other, (int)(at - row), y, reach);
        }
    }
    return percentage(near, all, 100);
}

bool score_mask(const cutout_image *mask, const cutout_image *truth, const cutout_image *trimap, mask_score *score,
                app_error *error) {
    const size_t area = (size_t)mask->width * (size_t)mask->height;
    unsigned char *bits = allocate_large(3 * area); // and then the two outlines
    if (!bits)
        return app_fail_memory(error);
    const cutout_image found = {bits + area, mask->width, mask->height, 0, CUTOUT_GREY};
    const cutout_image wanted = {bits + 2 * area, mask->width, mask->height, 0, CUTOUT_GREY};
    compare_areas(mask, truth, trimap, bits, score);
    trace(bits, FOUND, &found);
    trace(bits, WANTED, &wanted);
    const double precision = matched(&found, &wanted), recall = matched(&wanted, &found);
    score->boundary = precision + recall > 0 ? 2 * precision * recall / (precision + recall) : 0;
    free(bits);
    return true;
}
