// EXIF's eight orientations: 2 to 4 mirror the axes, and 5 to 8 swap them too.
#include "base/parallel.h"
#include "image/codec.h"

#include <stdlib.h>
#include <string.h>

enum { TILE = 64 }; // pixels a side, so that reading down columns stays in the cache

// Where upright pixels are stored: the index of the first, and the steps to the right and down.
typedef struct walk {
    int width, height;
    ptrdiff_t first, right, down;
} walk;

bool orientation_swaps_axes(int orientation) {
    return orientation >= 5 && orientation <= 8;
}

static walk plan_walk(const cutout_image *stored, int orientation) {
    const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const ptrdiff_t width = stored->width, along_row = from_right ? -1 : 1, along_column = from_bottom ? -width : width;
    const ptrdiff_t first = (from_right ? width - 1 : 0) + (from_bottom ? (stored->height - 1) * width : 0);
    return orientation_swaps_axes(orientation) ? (walk){stored->height, stored->width, first, along_column, along_row}
                                               : (walk){stored->width, stored->height, first, along_row, along_column};
}

static inline void gather(char *to, const char *from, ptrdiff_t step, int count, ptrdiff_t size) {
    for (int i = 0; i < count; i++)
        memcpy(to + i * size, from + i * step * size, (size_t)size);
}

typedef struct turning {
    char *upright;
    const char *stored;
    walk path;
    int pixel_size;
} turning;

static bool copy_tiles(void *user, size_t top, size_t bottom) {
    const turning turn = *(turning *)user;
    const walk path = turn.path;
    const int size = turn.pixel_size;
    for (int left = 0; left < path.width; left += TILE) {
        const int count = path.width - left < TILE ? path.width - left : TILE;
        for (ptrdiff_t y = (ptrdiff_t)top; y < (ptrdiff_t)bottom; y++) {
            char *to = turn.upright + (y * path.width + left) * size;
            const char *from = turn.stored + (path.first + left * path.right + y * path.down) * size;
            if (size == 4) // a constant size makes the usual case one move a pixel
                gather(to, from, path.right, count, 4);
            else
                gather(to, from, path.right, count, size);
        }
    }
    return true;
}

// Frees `stored`. Returns null for lack of memory.
static void *rearrange(void *stored, walk path, int size) {
    turning turn = {allocate_large((size_t)path.width * path.height * size), stored, path, size};
    if (turn.upright)
        parallel_for((size_t)path.height, TILE, copy_tiles, &turn);
    free(stored);
    return turn.upright;
}

bool turn_upright(picture *stored, int orientation, app_error *error) {
    if (orientation < 2 || orientation > 8)
        return true;
    cutout_image *image = &stored->image;
    const walk path = plan_walk(image, orientation);
    const bool deep = stored->deep;
    image->pixels = rearrange(image->pixels, path, cutout_format_size(image->format));
    if (deep)
        stored->deep = rearrange(stored->deep, path, 4 * sizeof *stored->deep);
    image->width = path.width;
    image->height = path.height;
    const resolution dots = stored->resolution;
    if (orientation_swaps_axes(orientation))
        stored->resolution = (resolution){dots.y, dots.x, dots.ratio_only};
    return (image->pixels && (!deep || stored->deep)) || app_fail_memory(error);
}
