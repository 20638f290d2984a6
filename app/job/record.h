// What happened to one photo: a line of a report, and what `segment --json` prints.
#ifndef APP_JOB_RECORD_H
#define APP_JOB_RECORD_H

#include "job/job.h"

enum { RECORD_VERSION = 1 };

// How a record is turned into a line. Nine digits are all that a float holds.
#define RECORD_STYLE (JSON_COMPACT | JSON_REAL_PRECISION(9))

// On a clock that only moves forwards.
double seconds_now(void);

// A record with the status "ok" and the keys that every record has.
json_t *record_create(const char *image);

// Adds the time since `*clock` to a stage, and sets the clock to now.
void record_lap(json_t *record, const char *stage, double *clock);

// Takes a job from job_upload through job_render_outputs and job_release, and adds its device, times and summary.
// The photo's pixels do not survive it.
bool record_solve(json_t *record, job *work, cutout_context *context, app_error *error);

// Adds the paths of the results, and the options that made them.
void record_add_outputs(json_t *record, const options *values);

// Sets the status "failed". Unless `image` is null, the message is made to start with it.
void record_fail(json_t *record, const char *image, app_error *error);

bool record_has_status(const json_t *record, const char *status);

// Prints a line on standard output.
void record_print(const json_t *record);

#endif
