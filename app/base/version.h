// The "version" that every stored file of JSON carries.
#ifndef APP_BASE_VERSION_H
#define APP_BASE_VERSION_H

#include "base/error.h"

#include <jansson.h>

// Refuses an object without one, or with one above `newest`. `what` names the kind of file.
bool version_check(const json_t *object, int newest, const char *what, app_error *error);

#endif
