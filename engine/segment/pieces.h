// The connected pieces of a draft's plane of bytes.
#ifndef CUTOUT_SEGMENT_PIECES_H
#define CUTOUT_SEGMENT_PIECES_H

#include "compute/compute.h"
#include "segment/shared.h"

// Consecutive pixels of a row.
typedef struct run {
    int start, length;
    int piece; // the number of the piece's first run
} run;

// The runs of `value`, joined through 8 neighbours; for free().
run *cutout_find_pieces(cutout_context *context, const unsigned char *plane, plane_size size, int value,
                        int *run_count);

#endif
