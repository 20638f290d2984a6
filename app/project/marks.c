#include "project/marks.h"

#include <stdlib.h>

const char *const mark_kind_names[MARK_KINDS] = {"keep", "remove", "erase", "edge", "lasso", "trimap", "edge-map"};

bool mark_is_stroke(mark_kind kind) {
    return kind <= MARK_EDGE;
}

bool mark_is_map(mark_kind kind) {
    return kind >= MARK_TRIMAP;
}

const mark *marks_find(const mark *newest, mark_kind kind) {
    while (newest && newest->kind != kind)
        newest = newest->previous;
    return newest;
}

const mark *marks_lasso(const mark *newest) {
    const mark *lasso = marks_find(newest, MARK_LASSO);
    return lasso && lasso->count ? lasso : NULL;
}

static size_t length_of(const mark *newest) {
    return newest ? newest->position : 0;
}

const mark **marks_in_order(const mark *newest) {
    const mark **order = (const mark **)calloc(length_of(newest) + 1, sizeof(const mark *));
    for (; order && newest; newest = newest->previous)
        order[newest->position - 1] = newest;
    return order;
}

cutout_box mark_extent(const mark *drawn) {
    cutout_box extent = {0};
    for (size_t i = 0; i < drawn->count; i++)
        extent = box_union(extent, (cutout_box){drawn->pairs[i].x, drawn->pairs[i].y, 1, 1});
    return extent;
}

cutout_box mark_bounds(const mark *drawn) {
    if (!mark_is_stroke(drawn->kind))
        return (cutout_box){0, 0, MARK_LIMIT, MARK_LIMIT};
    return box_grown(mark_extent(drawn), drawn->size / 2 + 1);
}

cutout_box marks_difference(const mark *one, const mark *other) {
    cutout_box bounds = {0};
    while (one != other) {
        const mark **longer = one && length_of(one) >= length_of(other) ? &one : &other;
        bounds = box_union(bounds, mark_bounds(*longer));
        *longer = (*longer)->previous;
    }
    return bounds;
}

size_t runs_of_picture(const cutout_image *grey, mark_pair *runs, size_t capacity) {
    size_t count = 0;
    for (int y = 0; y < grey->height; y++) {
        const unsigned char *row = cutout_image_row(grey, y);
        for (int start = 0, end = 0; start < grey->width; start = end, count++) {
            while (end < grey->width && row[end] == row[start])
                end++;
            if (count < capacity)
                runs[count] = (mark_pair){.value = row[start], .length = end - start};
        }
    }
    return count;
}
