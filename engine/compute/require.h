// Checks of arguments. Each records its complaint in the context, and returns false if anything has failed so far.
#ifndef CUTOUT_COMPUTE_REQUIRE_H
#define CUTOUT_COMPUTE_REQUIRE_H

#include "compute/compute.h"

static inline bool require(cutout_context *context, bool holds, const char *complaint) {
    if (!holds)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s", complaint);
    return holds && !cutout_failed(context);
}

// Both ends are allowed.
bool cutout_require_range(cutout_context *context, const char *name, double value, double least, double most);

typedef enum number_sign { ANY_SIGN, NOT_NEGATIVE, POSITIVE } number_sign;

// Finite numbers, of which values[0] is element `first` of the argument; else a CUTOUT_ERROR_DOMAIN. Null passes.
bool cutout_require_numbers(cutout_context *context, const char *name, const double *values, size_t first, size_t count,
                            number_sign sign);

#endif
