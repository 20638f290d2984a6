// What the window's steps cost without the window: the same calls of the library and the codecs, on one thread.
#ifndef TESTS_BENCH_WINDOW_FLOOR_H
#define TESTS_BENCH_WINDOW_FLOOR_H

#include "project/project.h"

// Starts as {0}.
typedef struct floor_job {
    cutout_context *context;
    job_assets assets;
    job work;
    const mark *painted;
    picture result; // its memory is used again
} floor_job;

// Where calls under require() put their error. A failure ends the program.
extern app_error failure;
void require(bool done);

void floor_open_device(floor_job *self, const options *general);
void floor_free(floor_job *self);

// Each returns its seconds. Painting the state's marks is not counted.
double floor_decode(floor_job *self, const project *state);
double floor_first_preview(floor_job *self, const project *state); // uploads what was decoded
double floor_next_photo(floor_job *self, const project *state);    // those two
double floor_preview(floor_job *self, const project *state);
double floor_full(floor_job *self, const project *state);   // solves, and gives alpha
double floor_finish(floor_job *self, const project *state); // gives alpha from the last floor_full

// These start from a fresh alpha.
double floor_cutout(floor_job *self, const project *state);
double floor_save(floor_job *self, const project *state);

#endif
