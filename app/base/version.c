#include "base/version.h"

bool version_check(const json_t *object, int newest, const char *what, app_error *error) {
    const double version = json_number_value(json_object_get(object, "version")); // data frames save 1 as 1.0
    if (version < 1)
        return app_fail(error, APP_BAD_INPUT, "this is not a %s of cutout: \"version\" must be a number from 1", what);
    if (version > newest)
        return app_fail(error, APP_BAD_INPUT, "this %s has version %g, and this cutout reads up to %d: upgrade it",
                        what, version, newest);
    return true;
}
