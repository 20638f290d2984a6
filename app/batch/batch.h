// A batch: what its photos have in common. Once it is prepared, threads may share it. It lasts until the process ends.
#ifndef APP_BATCH_BATCH_H
#define APP_BATCH_BATCH_H

#include "batch/folder.h"
#include "batch/journal.h"
#include "batch/plan.h"
#include "job/job.h"

// Start with `options` set and the rest zero.
typedef struct batch {
    options options;
    const char *folder; // of the results
    plan photos;        // of all shards
    listing trimaps, priors;
    job_assets assets;
    uint64_t assets_fingerprint;
    input_set inputs;
    write_policy policy;
    journal history;
    line_log report;
    json_t *shared_fields; // of every record
    json_t *coco;
} batch;

// Finds and names the photos, refuses what can be refused before any work, and opens the journal and the report.
bool batch_prepare(batch *run, char *const *operands, int count, app_error *error);

// How many photos fall to this shard, and the position in the plan of each.
size_t batch_share(const batch *run);
size_t batch_position(const batch *run, size_t turn);

// Writes the COCO file, with a mask for each item that is `finished`.
bool batch_write_coco(batch *run, const bool *finished, app_error *error);

#endif
