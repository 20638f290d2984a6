// Dropping stray pieces and filling holes.
#include "segment/pieces.h"
#include "matte/plane.h"

#include <stdlib.h>
#include <string.h>

static bool is_stray(const run_list *list, const run *which, int label) {
    return label == LABEL_FOREGROUND ? which->piece != list->largest : !which->reaches_rim;
}

static void flip_strays(plane mask, plane labels, int label) {
    unsigned char *sides = cutout_buffer_map(mask.buffer, CUTOUT_READ_WRITE);
    const run_list list = sides ? cutout_find_pieces(mask.context, sides, mask.size, label) : (run_list){0};
    unsigned char *marks = NULL; // mapped only if there is a stray
    for (int i = 0; i < list.count; i++) {
        const run *each = &list.runs[i];
        if (!is_stray(&list, each, label))
            continue;
        marks = marks ? marks : cutout_buffer_map(labels.buffer, CUTOUT_READ_WRITE);
        if (!marks)
            break;
        memset(sides + each->start, LABEL_FOREGROUND - label, each->length);
        memset(marks + each->start, LABEL_FOREGROUND - label, each->length);
    }
    free(list.runs);
    cutout_buffer_unmap(mask.buffer);
    cutout_buffer_unmap(labels.buffer);
}

void cutout_keep_largest(plane mask, plane labels) {
    flip_strays(mask, labels, LABEL_FOREGROUND);
}

void cutout_fill_holes(plane mask, plane labels) {
    flip_strays(mask, labels, LABEL_BACKGROUND);
}
