// A fit, for people and for other programs.
#ifndef APP_CALIBRATE_SUMMARY_H
#define APP_CALIBRATE_SUMMARY_H

#include "calibrate/regression.h"

#include <stdio.h>

typedef struct round_result {
    cutout_hint_kind kind;
    int round;
    const regression_rows *rows;
    regression_fit fit;
} round_result;

// A table of means, intervals, R-hat and ESS.
void summary_print(FILE *out, const round_result *result);

// Appends a line of JSON for each parameter, with each chain's `count` draws.
bool summary_add_draws(byte_array *text, const round_result *result, int count, app_error *error);

#endif
