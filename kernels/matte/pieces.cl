// The connected pieces of a mask, by union-find on the runs of its rows. A work item walks a row.
//
// A run is named by its first pixel's index, halved, since the runs of one value start at least two pixels apart. A
// piece's root is its first run, whatever the order of the unions. Foreground connects at corners; background does not.
#include "matte/shared.h"

typedef struct run {
    int y, start, end; // start == end: there are no more in the row
} run;

static inline run next_run(global const uchar *mask, plane_size size, int value, run last) {
    if (last.y >= size.height)
        return last;
    global const uchar *row = mask + last.y * size.stride;
    int start = last.end;
    while (start < size.width && row[start] != value)
        start++;
    int end = start;
    while (end < size.width && row[end] == value)
        end++;
    return (run){last.y, start, end};
}

#define FOR_EACH_RUN(each)                                                                                             \
    for (run each = {get_global_id(0), 0, 0}; each = next_run(mask, size, value, each), each.start < each.end;)

static inline int name_of(run which, plane_size size) {
    return (which.y * size.stride + which.start) / 2;
}

// Halves the path on the way. Parents only ever decrease, so a stale read is still an ancestor.
static inline int root_of(volatile global int *parents, int name) {
    for (int parent = atomic_or(parents + name, 0); parent != name; parent = atomic_or(parents + name, 0)) {
        const int grandparent = atomic_or(parents + parent, 0);
        atomic_min(parents + name, grandparent);
        name = grandparent;
    }
    return name;
}

static inline void unite(volatile global int *parents, int a, int b) {
    do {
        a = root_of(parents, a);
        b = root_of(parents, b);
    } while (a != b && atomic_cmpxchg(parents + max(a, b), max(a, b), min(a, b)) != max(a, b));
}

kernel void start_pieces(plane_size size, global const uchar *mask, int value, global int *parents,
                         global int *scores) {
    FOR_EACH_RUN (each) {
        parents[name_of(each, size)] = name_of(each, size);
        scores[name_of(each, size)] = 0;
    }
}

kernel void join_pieces(plane_size size, global const uchar *mask, int value, global int *parents) {
    const int corner = value != 0;
    run below = next_run(mask, size, value, (run){get_global_id(0) + 1, 0, 0});
    FOR_EACH_RUN (each)
        while (below.start < below.end && below.start < each.end + corner) {
            if (below.end + corner > each.start)
                unite(parents, name_of(each, size), name_of(below, size));
            if (below.end > each.end)
                break;
            below = next_run(mask, size, value, below);
        }
}

// Foreground scores its area, and background its contact with the border. `best[0]` becomes the highest score.
kernel void score_pieces(plane_size size, global const uchar *mask, int value, global int *parents, global int *scores,
                         global int *best) {
    FOR_EACH_RUN (each) {
        const bool at_border = each.y == 0 || each.y == size.height - 1 || each.start == 0 || each.end == size.width;
        const int score = value ? each.end - each.start : at_border;
        atomic_max(best, score + atomic_add(scores + root_of(parents, name_of(each, size)), score));
    }
}

// `best[1]` becomes minus the first root with the highest score.
kernel void choose_piece(plane_size size, global const uchar *mask, int value, global const int *scores,
                         global int *best) {
    FOR_EACH_RUN (each)
        if (scores[name_of(each, size)] == best[0])
            atomic_max(best + 1, -name_of(each, size));
}

// Gives the other value, in the mask and the labels, to all foreground but the best piece, or to enclosed background.
kernel void flip_pieces(plane_size size, global uchar *mask, int value, global int *parents, global const int *scores,
                        global const int *best, global uchar *labels) {
    FOR_EACH_RUN (each) {
        const int root = root_of(parents, name_of(each, size)), row = each.y * size.stride;
        if (value ? root != -best[1] : scores[root] == 0)
            for (int x = each.start; x < each.end; x++)
                mask[row + x] = labels[row + x] = 255 - value;
    }
}
