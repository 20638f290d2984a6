// The connected pieces of a plane of bytes. A plane has few runs, so they are joined on the host, as cuts are solved.
#ifndef CUTOUT_SEGMENT_PIECES_H
#define CUTOUT_SEGMENT_PIECES_H

#include "compute/compute.h"
#include "segment/shared.h"

// Consecutive pixels of a row, and the piece that they belong to.
typedef struct run {
    int start, length;
    int piece; // the number of its first run
    int piece_area;
    bool reaches_rim;
} run;

typedef struct run_list {
    run *runs; // in reading order; for free()
    int count;
    int largest; // the first piece of the greatest area
} run_list;

// The runs of a label. Foreground connects at corners, and so background does not.
run_list cutout_find_pieces(cutout_context *context, const unsigned char *plane, plane_size size, int label);

#endif
