// The threads of a batch. Each takes a photo from its file to its results, so decoding, solving and encoding overlap.
#ifndef APP_BATCH_CREW_H
#define APP_BATCH_CREW_H

#include "batch/batch.h"
#include "batch/fleet.h"
#include "batch/tally.h"

// Start with `finished` and `records`, either of which may be null, and the rest zero.
typedef struct outcome {
    bool *finished;  // by position in the plan: the photo's results are up to date
    json_t *records; // an array that gets them all
    tally counts;
    app_code code;     // of the gravest failure of a photo
    struct crew *crew; // never freed: a thread that hangs in a lost device's driver may yet wake and look at it
} outcome;

// Does the shard's photos, and names those that fail on standard error. Fails if it cannot go on.
bool crew_run(const batch *run, fleet *devices, outcome *result, app_error *error);

#endif
