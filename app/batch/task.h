// One photo of a batch, in steps, so that memory and a device can be found for it in between:
//
//     task_start, task_examine, task_decode, record_solve, task_write, task_conclude, task_free
#ifndef APP_BATCH_TASK_H
#define APP_BATCH_TASK_H

#include "batch/batch.h"

typedef struct task {
    const batch *run;
    const item *photo;
    json_t *record;
    double started, clock;
    job work;
    job_assets own_assets;
    char *results[OUTPUT_KINDS], *paths[OUTPUT_KINDS]; // below the output folder, and whole
    byte_array file;
    uint64_t recipe;

    bool skipped;  // from task_examine: its results are up to date
    size_t pixels; // from task_examine: of the photo or its canvas, whichever is more
} task;

uint64_t assets_fingerprint(const job_assets *assets);

void task_start(task *todo, const batch *run, size_t position);

// Pairs the hints, reads the file but decodes only its header, and checks that the outputs may be written.
bool task_examine(task *todo, app_error *error);

bool task_decode(task *todo, app_error *error);

// Encodes the results first.
bool task_write(task *todo, app_error *error);

// Completes the record. `failure` is null if all went well, and is made to name the photo.
void task_conclude(task *todo, app_error *failure);

void task_free(task *todo);

#endif
