// Opening the devices that --device names.
#ifndef APP_JOB_DEVICE_H
#define APP_JOB_DEVICE_H

#include "options/options.h"

enum { MAX_DEVICES = 64 };

// The engine's settings for the one device named. Unless --quiet is set, the first compilation says so on standard
// error.
bool device_settings(const options *values, cutout_context_settings *settings, app_error *error);

// With the solver's kernels ready.
bool device_open(const options *values, cutout_context **context, app_error *error);

// The number of the device that it would open, or -1 after a failure.
int device_chosen(const options *values, app_error *error);

// Opens each of the devices named, and returns their number: 0 after a failure.
int device_open_all(const options *values, cutout_context *contexts[MAX_DEVICES], app_error *error);

// Refuses a --device that names several.
bool device_check_single(const options *values, app_error *error);

#endif
