// One round's rows from all the photos of a calibration.
#ifndef APP_CALIBRATE_OBSERVE_H
#define APP_CALIBRATE_OBSERVE_H

#include "calibrate/examples.h"
#include "calibrate/regression.h"
#include "job/job.h"

// Solves each photo up to `round` with the profile in `assets`, and adds its rows to those of its kind of hint.
bool observe_round(cutout_context *context, const example_list *examples, const options *values,
                   const job_assets *assets, int round, regression_rows rows[CUTOUT_HINT_KINDS], app_error *error);

#endif
