#include "segment/pieces.h"

#include "segment/sets.h"

#include <stdlib.h>
#include <string.h>

// Most runs are long, and a span that equals itself a pixel later is all one value.
static const unsigned char *end_of_run(const unsigned char *start, const unsigned char *row_end) {
    enum { SPAN = 16 };
    const unsigned char *at = start;
    while (row_end - at > SPAN && memcmp(at, at + 1, SPAN) == 0)
        at += SPAN;
    while (at < row_end && *at == *start)
        at++;
    return at;
}

// Only counts them if `runs` is null.
static int find_runs(const unsigned char *plane, plane_size size, int label, run *runs) {
    int count = 0;
    for (int y = 0; y < size.height; y++) {
        const unsigned char *row = plane + (size_t)y * size.stride, *row_end = row + size.width;
        for (const unsigned char *start, *end = row; (start = memchr(end, label, row_end - end)); count++) {
            end = end_of_run(start, row_end);
            const bool at_rim = y == 0 || y == size.height - 1 || start == row || end == row_end;
            if (runs)
                runs[count] = (run){(int)(start - plane), (int)(end - start), .reaches_rim = at_rim};
        }
    }
    return count;
}

// Runs of successive rows join if they overlap, or lie less than `slack` pixels apart.
static void join_runs(run_list list, int stride, int slack, int *parents) {
    const run *runs = list.runs;
    separate_all(parents, list.count);
    for (int i = 0, above = 0; i < list.count; i++) {
        const int first = runs[i].start - stride - slack, end = runs[i].start - stride + runs[i].length + slack;
        while (runs[above].start + runs[above].length <= first)
            above++;
        for (int j = above; j < i && runs[j].start < end; j++)
            if (runs[j].start / stride == runs[i].start / stride - 1)
                unite(parents, i, j);
    }
}

static void describe_pieces(run_list *list, int *parents) {
    run *runs = list->runs;
    for (int i = 0; i < list->count; i++) {
        runs[i].piece = set_of(parents, i);
        runs[runs[i].piece].piece_area += runs[i].length;
        runs[runs[i].piece].reaches_rim |= runs[i].reaches_rim;
    }
    for (int i = 0; i < list->count; i++) {
        runs[i].piece_area = runs[runs[i].piece].piece_area;
        runs[i].reaches_rim = runs[runs[i].piece].reaches_rim;
        list->largest = runs[i].piece_area > runs[list->largest].piece_area ? i : list->largest;
    }
}

run_list cutout_find_pieces(cutout_context *context, const unsigned char *plane, plane_size size, int label) {
    const int count = find_runs(plane, size, label, NULL);
    run_list list = {.runs = cutout_allocate(context, count, sizeof(run))};
    int *parents = cutout_allocate(context, count, sizeof *parents);
    if (list.runs && parents) {
        list.count = find_runs(plane, size, label, list.runs);
        join_runs(list, size.stride, label == LABEL_FOREGROUND, parents);
        describe_pieces(&list, parents);
    }
    free(parents);
    return list;
}
