// Fitting one round's regression to rows from several photos.
#ifndef APP_CALIBRATE_REGRESSION_H
#define APP_CALIBRATE_REGRESSION_H

#include "base/bytes.h"
#include "base/error.h"

#include <cutout/cutout.h>

enum { REGRESSION_CHAINS = 4, REGRESSION_THRESHOLDS = 2 };

// Starts as {0}.
typedef struct regression_rows {
    int photos, cue_count;
    size_t count;
    byte_array cues, outcomes, weights; // as cutout_ordinal_data takes them
} regression_rows;

// Each photo gets the same weight, however many rows it has.
bool regression_add_photo(regression_rows *rows, const cutout_observations *photo, app_error *error);
void regression_rows_free(regression_rows *rows);

typedef struct regression_settings {
    bool weak_prior; // centre the weights' prior on 0, not on the numbers that the regression holds
    double prior_sd; // of a weight, times the sd of its cue; 0: the default for that centre
    int draws;       // from each chain
    uint64_t seed;
} regression_settings;

// The parameters are the weights and then the thresholds.
typedef struct regression_fit {
    int parameters;
    cutout_estimate estimates[CUTOUT_MAX_CUES + REGRESSION_THRESHOLDS];
    double *draws; // [chain][draw][parameter], for free(), even after a failure
    bool converged;
} regression_fit;

// Replaces the numbers of `regression` with their posterior means.
bool regression_update(cutout_context *context, const regression_rows *rows, regression_settings settings,
                       cutout_regression *regression, regression_fit *fit, app_error *error);

#endif
