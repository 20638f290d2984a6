// The histogram of the draft's scores, and hiding labels so that they can be counted in it.
#include "segment/planes.cl"

// Splits the labels between `shown`, on every other tile, and `hidden`, which also takes all corrections.
kernel void hide_labels(plane_size size, global const uchar *labels, global const uchar *with_corrections,
                        global uchar *shown, global uchar *hidden) {
    const int y = get_global_id(1);
    FOR_EACH_VECTOR (x, size.width) {
        const int at = y * size.stride + x;
        const intv kept = (x / TILE + y / TILE) % 2 ? load_bytes(labels + at) : (intv)LABEL_UNDECIDED;
        store_bytes(kept, shown + at);
        store_bytes(kept == LABEL_UNDECIDED ? load_bytes(with_corrections + at) : (intv)LABEL_UNDECIDED, hidden + at);
    }
}

// An item counts a strip of CELL rows.
// With `with_mixed`, a pixel counts as mixed if its class differs from that of the next one along or down.
kernel void count_scores(plane_size size, global const float *planes, global const uchar *classes,
                         global const uchar *labels, int with_mixed, global float *counts) {
    const int strip = get_global_id(0), area = size.stride * size.height;
    if (strip * CELL >= size.height)
        return;
    counts += strip * 3 * SCORE_BINS;
    for (int bin = 0; bin < 3 * SCORE_BINS; bin++)
        counts[bin] = 0.0f;
    for (int at = strip * CELL * size.stride; at < (strip + 1) * CELL * size.stride; at++) {
        const int own = classes[at];
        if (labels[at] != LABEL_UNDECIDED || own == LABEL_UNDECIDED)
            continue;
        const bool differs = ((at + 1) % size.stride && classes[at + 1] != own) ||
                             (at + size.stride < area && classes[at + size.stride] != own);
        const int outcome = with_mixed && differs ? 1 : own == LABEL_FOREGROUND ? 2 : 0;
        const int bin = (planes[PLANE_SCORE * area + at] + SCORE_LIMIT) * SCORE_BINS / (2 * SCORE_LIMIT);
        counts[outcome * SCORE_BINS + clamp(bin, 0, SCORE_BINS - 1)] += 1.0f;
    }
}
