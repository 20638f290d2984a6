// The first run on a device compiles for several seconds, and a driver does that on one core. So a second copy of this
// program compiles half of the kernels into the cache meanwhile.
#ifndef APP_JOB_FIRST_RUN_H
#define APP_JOB_FIRST_RUN_H

#include "base/error.h"

#include <cutout/cutout.h>

// For the start of main(). In the second copy it does that work and ends the process.
void first_run_enlist(int count, char **arguments);

// Gets the solver's kernels ready.
bool first_run_prepare(cutout_context *context, app_error *error);

#endif
