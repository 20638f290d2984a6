#include "segment/pieces.h"

#include "segment/sets.h"

#include <stdlib.h>
#include <string.h>

static int find_runs(const unsigned char *plane, plane_size size, int value, run *runs) {
    int count = 0;
    for (int y = 0; y < size.height; y++) {
        const unsigned char *at = plane + (size_t)y * size.stride, *end = at + size.width;
        while ((at = memchr(at, value, end - at))) {
            const unsigned char *start = at;
            while (at < end && *at == value)
                at++;
            if (runs)
                runs[count] = (run){.start = (int)(start - plane), .length = (int)(at - start)};
            count++;
        }
    }
    return count;
}

run *cutout_find_pieces(cutout_context *context, const unsigned char *plane, plane_size size, int value,
                        int *run_count) {
    const int count = find_runs(plane, size, value, NULL);
    run *runs = cutout_allocate(context, count, sizeof *runs);
    int *parents = cutout_allocate(context, count, sizeof *parents);
    *run_count = runs && parents ? find_runs(plane, size, value, runs) : 0;
    separate_all(parents, *run_count);
    for (int i = 0, above = 0; i < *run_count; i++) {
        const int first = runs[i].start - size.stride, row = runs[i].start / size.stride;
        while (runs[above].start + runs[above].length < first)
            above++;
        for (int j = above; j < i && runs[j].start <= first + runs[i].length; j++)
            if (runs[j].start / size.stride == row - 1)
                unite(parents, i, j);
    }
    for (int i = 0; i < *run_count; i++)
        runs[i].piece = set_of(parents, i);
    free(parents);
    return runs;
}
