#include "project/box.h"

#include "base/numbers.h"

#include <stdbool.h>

static bool is_empty(cutout_box box) {
    return box.width <= 0 || box.height <= 0;
}

cutout_box box_of_image(const cutout_image *image) {
    return (cutout_box){0, 0, image->width, image->height};
}

cutout_box box_union(cutout_box one, cutout_box other) {
    if (is_empty(one))
        return other;
    if (is_empty(other))
        return one;
    const int x = smaller(one.x, other.x), y = smaller(one.y, other.y);
    return (cutout_box){x, y, larger(one.x + one.width, other.x + other.width) - x,
                        larger(one.y + one.height, other.y + other.height) - y};
}

cutout_box box_intersection(cutout_box one, cutout_box other) {
    const int x = larger(one.x, other.x), y = larger(one.y, other.y);
    const int width = smaller(one.x + one.width, other.x + other.width) - x;
    const int height = smaller(one.y + one.height, other.y + other.height) - y;
    return width > 0 && height > 0 ? (cutout_box){x, y, width, height} : (cutout_box){0};
}

cutout_box box_grown(cutout_box box, int border) {
    if (is_empty(box))
        return box;
    return (cutout_box){box.x - border, box.y - border, box.width + 2 * border, box.height + 2 * border};
}
