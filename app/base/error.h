// How every part of the program reports failure: a line for the user, and the exit code that goes with it.
#ifndef APP_BASE_ERROR_H
#define APP_BASE_ERROR_H

#include <cutout/status.h>

typedef enum app_code {
    APP_DONE = 0,
    APP_BAD_INPUT = 1,
    APP_BAD_USAGE = 2,
    APP_NO_DEVICE = 3,
    APP_CANNOT_WRITE = 4,
} app_code;

// The last argument of every function that returns whether it worked. It may be null, and is written only on failure.
typedef struct app_error {
    app_code code;
    char message[4096]; // one line that names the file and the cause
} app_error;

// These fill in the error and return false, so that `return app_fail(...)` ends a function.
bool app_fail(app_error *error, app_code code, const char *format, ...) __attribute__((format(printf, 3, 4)));
bool app_fail_memory(app_error *error);
bool app_fail_engine(app_error *error, const cutout_error *cause);

// Puts "NAME: " before the message.
bool app_blame(app_error *error, const char *name);

#endif
