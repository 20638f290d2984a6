// Updating the two thresholds from what was labelled in one photo.
#ifndef CUTOUT_SEGMENT_THRESHOLDS_H
#define CUTOUT_SEGMENT_THRESHOLDS_H

#include <cutout/segment.h>

typedef struct threshold_evidence {
    int bins;
    const float *scores; // of each bin
    // Weighted counts of background, mixed and foreground in each bin. A null row is empty. An empty mixed row means
    // that mixed pixels are not labelled, not that there are none.
    const float *counts[3];
    float effective_count;              // counts that total more are scaled down to this; may be infinite
    float prior_means[2], prior_sds[2]; // the means increase
    uint64_t seed;
} threshold_evidence;

// Samples the posterior and waits. On failure, which the context keeps, it returns false and leaves `thresholds`
// alone. It ends the context's timing stage.
bool cutout_update_thresholds(cutout_context *context, const threshold_evidence *evidence,
                              cutout_threshold thresholds[2]);

#endif
