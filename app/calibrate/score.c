#include "calibrate/score.h"

#include <cutout/segment.h>

#include <math.h>
#include <stdlib.h>

enum { FOUND = 1, WANTED = 2, UNSCORED = 128 };

static const double boundary_tolerance = 0.008;

// FOUND and WANTED for each pixel. One that is not scored is wanted if it is found.
typedef struct comparison {
    int width, height;
    unsigned char *bits;
} comparison;

static double percentage(size_t part, size_t whole, double of_nothing) {
    return whole ? 100.0 * (double)part / (double)whole : of_nothing;
}

static void compare_areas(const comparison *both, const cutout_image *mask, const cutout_image *truth,
                          const cutout_image *trimap, mask_score *score) {
    size_t counts[(FOUND | WANTED) + 1] = {0}, undecided = 0;
    unsigned char *bits = both->bits;
    for (int y = 0; y < both->height; y++) {
        const unsigned char *mask_row = cutout_image_row(mask, y), *truth_row = cutout_image_row(truth, y);
        const unsigned char *hints = trimap ? cutout_image_row(trimap, y) : NULL;
        for (int x = 0; x < both->width; x++, bits++) {
            const bool scored = truth_row[x] != UNSCORED, found = mask_row[x] >= 128;
            *bits = found * FOUND | (scored ? truth_row[x] > UNSCORED : found) * WANTED;
            counts[*bits] += scored;
            undecided += scored && (!hints || hints[x] == CUTOUT_UNDECIDED);
        }
    }
    const size_t wrong = counts[FOUND] + counts[WANTED], right = counts[FOUND | WANTED];
    score->iou = percentage(right, right + wrong, 100);
    score->error = percentage(wrong, undecided, wrong ? 100 : 0);
}

// An outline holds the pixels that differ from their right or lower neighbour.
static bool on_outline(const comparison *both, int x, int y, int bit) {
    const unsigned char *at = both->bits + (size_t)y * both->width + x;
    return (x + 1 < both->width && (at[0] ^ at[1]) & bit) || (y + 1 < both->height && (at[0] ^ at[both->width]) & bit);
}

// How far each pixel is from an outline, straight up or down; `far` at most.
static void measure_columns(const comparison *both, int bit, int far, int *distances) {
    const size_t width = (size_t)both->width;
    size_t i = 0;
    for (int y = 0; y < both->height; y++)
        for (int x = 0; x < both->width; x++, i++)
            distances[i] = on_outline(both, x, y, bit)       ? 0
                           : y && distances[i - width] < far ? distances[i - width] + 1
                                                             : far;
    for (i -= width; i-- > 0;)
        if (distances[i + width] < distances[i])
            distances[i] = distances[i + width] + 1;
}

static bool is_within(const int *row, int width, int x, int reach) {
    for (int other = x > reach ? x - reach : 0; other < width && other <= x + reach; other++)
        if ((double)(other - x) * (other - x) + (double)row[other] * row[other] <= (double)reach * reach)
            return true;
    return false;
}

// The percentage of one outline that lies near the other.
static double matched(const comparison *both, int bit, int *distances) {
    const int reach = (int)ceil(boundary_tolerance * hypot(both->width, both->height));
    measure_columns(both, (FOUND | WANTED) - bit, reach + 1, distances);
    size_t all = 0, near = 0;
    for (int y = 0; y < both->height; y++)
        for (int x = 0; x < both->width; x++)
            if (on_outline(both, x, y, bit)) {
                all++;
                near += is_within(distances + (size_t)y * both->width, both->width, x, reach);
            }
    return percentage(near, all, 100);
}

bool score_mask(const cutout_image *mask, const cutout_image *truth, const cutout_image *trimap, mask_score *score,
                app_error *error) {
    const size_t area = (size_t)mask->width * (size_t)mask->height;
    const comparison both = {mask->width, mask->height, calloc(area, 1)};
    int *distances = calloc(area, sizeof *distances);
    const bool has_memory = both.bits && distances;
    if (has_memory) {
        compare_areas(&both, mask, truth, trimap, score);
        const double precision = matched(&both, FOUND, distances), recall = matched(&both, WANTED, distances);
        score->boundary = precision + recall > 0 ? 2 * precision * recall / (precision + recall) : 0;
    }
    free(both.bits);
    free(distances);
    return has_memory || app_fail_memory(error);
}
