// Labels from a trimap that was saved lossily.
//
// Compression scatters errors round every edge, in proportion to its contrast. So the limits of black and white move
// halfway towards the file's own grey, and a speck joins its surroundings if a nearby edge explains it. A lone dab on
// flat ground is the only contrast there, and stays.
#include "base/parallel.h"
#include "image/values.h"

#include <stdlib.h>

enum { BLACK, GREY, WHITE, CLASSES };
enum {
    SPECK_RADIUS = 2,
    LARGEST_SPECK = 2 * SPECK_RADIUS, // pixels within that radius; a thin line has one more
    RINGING_RADIUS = 7,               // what can share a JPEG block with a pixel
    RINGING_PERCENT = 35,             // of the contrast
};

typedef struct levels {
    int of_class[CLASSES];
    unsigned char class_of[256];
} levels;

static int grey_percentile(const size_t histogram[256], size_t percent) {
    size_t total = 0, below = 0;
    for (int value = CUTOUT_BACKGROUND_MAX + 1; value < CUTOUT_FOREGROUND_MIN; value++)
        total += histogram[value];
    for (int value = CUTOUT_BACKGROUND_MAX + 1; value < CUTOUT_FOREGROUND_MIN; value++) {
        below += histogram[value];
        if (100 * below > percent * total)
            return value;
    }
    return CUTOUT_UNDECIDED;
}

static levels find_levels(const cutout_image *image) {
    size_t histogram[256] = {0};
    for (size_t i = 0, count = pixel_count(image); i < count; i++)
        histogram[((const unsigned char *)image->pixels)[i]]++;
    const int dark = grey_percentile(histogram, 10), light = grey_percentile(histogram, 90);
    levels found = {.of_class = {0, grey_percentile(histogram, 50), 255}};
    for (int value = 0; value < 256; value++)
        found.class_of[value] = value <= CUTOUT_BACKGROUND_MAX || 2 * value < dark          ? BLACK
                                : value >= CUTOUT_FOREGROUND_MIN || 2 * value > light + 255 ? WHITE
                                                                                            : GREY;
    return found;
}

typedef struct surroundings {
    int counts[CLASSES];
    int darkest, brightest;
} surroundings;

static surroundings look_round(const cutout_image *image, const levels *known, int x, int y, int radius) {
    surroundings seen = {.darkest = 255};
    for (int v = y > radius ? y - radius : 0; v <= y + radius && v < image->height; v++) {
        const unsigned char *row = cutout_image_row(image, v);
        for (int u = x > radius ? x - radius : 0; u <= x + radius && u < image->width; u++) {
            seen.counts[known->class_of[row[u]]]++;
            seen.darkest = row[u] < seen.darkest ? row[u] : seen.darkest;
            seen.brightest = row[u] > seen.brightest ? row[u] : seen.brightest;
        }
    }
    return seen;
}

static int classify(const cutout_image *image, const levels *known, int x, int y) {
    const int value = cutout_image_row(image, y)[x], own = known->class_of[value];
    const surroundings near = look_round(image, known, x, y, SPECK_RADIUS);
    const int other = own != GREY ? GREY : value < 128 ? BLACK : WHITE;
    if (near.counts[own] > LARGEST_SPECK || near.counts[other] <= near.counts[own])
        return own;
    const surroundings far = look_round(image, known, x, y, RINGING_RADIUS);
    return 100 * abs(value - known->of_class[other]) < RINGING_PERCENT * (far.brightest - far.darkest) ? other : own;
}

// Saves looking round nearly every pixel.
static bool is_in_a_run(const unsigned char *row, const levels *known, int x, int width) {
    bool same = x >= SPECK_RADIUS && x + SPECK_RADIUS < width;
    for (int u = x - SPECK_RADIUS; same && u <= x + SPECK_RADIUS; u++)
        same = known->class_of[row[u]] == known->class_of[row[x]];
    return same;
}

typedef struct labelling {
    const cutout_image *image;
    levels known;
    picture labelled;
} labelling;

static bool label_rows(void *user, size_t top, size_t bottom) {
    static const unsigned char labels[CLASSES] = {0, CUTOUT_UNDECIDED, 255};
    const labelling *work = user;
    const levels *known = &work->known;
    const int width = work->image->width;
    for (int y = (int)top; y < (int)bottom; y++) {
        const unsigned char *row = cutout_image_row(work->image, y);
        unsigned char *out = cutout_image_row(&work->labelled.image, y);
        for (int x = 0; x < width; x++)
            out[x] = labels[is_in_a_run(row, known, x, width) ? known->class_of[row[x]]
                                                              : classify(work->image, known, x, y)];
    }
    return true;
}

bool label_lossy_trimap(picture *trimap, app_error *error) {
    const cutout_image *image = &trimap->image;
    labelling work = {image, find_levels(image)};
    if (!picture_create(&work.labelled, image->width, image->height, CUTOUT_GREY, error))
        return false;
    parallel_for((size_t)image->height, parallel_step((size_t)image->width), label_rows, &work);
    picture_free(trimap);
    *trimap = work.labelled;
    return true;
}
