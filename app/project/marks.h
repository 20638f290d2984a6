// Hints as the user drew them. Marks form a chain from the newest to the oldest and never change once made, so one
// pointer stands for a whole drawing, and histories and threads share it freely. Null is the empty drawing.
#ifndef APP_PROJECT_MARKS_H
#define APP_PROJECT_MARKS_H

#include "project/box.h"

#include <stdbool.h>

typedef enum mark_kind {
    MARK_KEEP, // these four are brush strokes
    MARK_REMOVE,
    MARK_ERASE,
    MARK_EDGE,
    MARK_LASSO,  // undecided pixels outside it are background; only the newest counts, and an empty one means none
    MARK_TRIMAP, // these two are whole pictures, loaded from files
    MARK_EDGE_MAP,
    MARK_KINDS,
} mark_kind;

// No coordinate or size is larger, so sums of a few fit an int.
enum { MARK_LIMIT = 1 << 28 };

typedef union mark_pair {
    struct { // a pixel that a stroke or a lasso passes through; it may lie outside the photo
        int x, y;
    };
    struct { // a run of a picture, in reading order
        int value, length;
    };
} mark_pair;

typedef struct mark {
    const struct mark *previous;
    size_t position; // 1 for the oldest
    mark_kind kind;
    int size; // a brush's diameter, or a picture's width
    size_t count;
    const mark_pair *pairs;
} mark;

extern const char *const mark_kind_names[MARK_KINDS];

bool mark_is_stroke(mark_kind kind);
bool mark_is_map(mark_kind kind);

// The newest mark of a kind, or null.
const mark *marks_find(const mark *newest, mark_kind kind);

// The lasso that counts, or null.
const mark *marks_lasso(const mark *newest);

// The chain from its oldest mark, ending with null, for free(). Null if memory is short.
const mark **marks_in_order(const mark *newest);

// The box round the points of a stroke or a lasso.
cutout_box mark_extent(const mark *drawn);

// A box round the pixels that a mark can change.
cutout_box mark_bounds(const mark *drawn);

// A box round the pixels where two drawings can differ; empty if they are the same.
cutout_box marks_difference(const mark *one, const mark *other);

// Stores up to `capacity` runs of a grey picture, and returns how many it has.
size_t runs_of_picture(const cutout_image *grey, mark_pair *runs, size_t capacity);

#endif
