#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool app_fail(app_error *error, app_code code, const char *format, ...) {
    if (error) {
        va_list args;
        va_start(args, format);
        error->code = code;
        vsnprintf(error->message, sizeof error->message, format, args);
        va_end(args);
    }
    return false;
}

bool app_fail_memory(app_error *error) {
    return app_fail(error, APP_BAD_INPUT, "out of memory");
}

bool app_fail_engine(app_error *error, const cutout_error *cause) {
    const bool device = cause->status == CUTOUT_ERROR_NO_DEVICE || cause->status == CUTOUT_ERROR_DEVICE ||
                        cause->status == CUTOUT_ERROR_BUILD || cause->status == CUTOUT_ERROR_UNSUPPORTED;
    return app_fail(error, device ? APP_NO_DEVICE : APP_BAD_INPUT, "%s", cause->message);
}

bool app_blame(app_error *error, const char *name) {
    if (!error)
        return false;
    const app_error cause = *error;
    return app_fail(error, cause.code, "%s: %s", name, cause.message);
}
