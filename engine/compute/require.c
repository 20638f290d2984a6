#include "compute/require.h"

#include <math.h>

bool cutout_require_range(cutout_context *context, const char *name, double value, double least, double most) {
    if (!(value >= least && value <= most))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s is %.15g, but must be from %.15g to %.15g", name, value, least,
                    most);
    return !cutout_failed(context);
}

bool cutout_require_numbers(cutout_context *context, const char *name, const double *values, size_t first, size_t count,
                            number_sign sign) {
    static const char *const rules[] = {"finite", "finite and not negative", "finite and positive"};
    if (!values || cutout_failed(context)) // an earlier failure may mean that `count` is wrong
        return !cutout_failed(context);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]) || (sign != ANY_SIGN && values[i] < 0) || (sign == POSITIVE && values[i] == 0)) {
            cutout_fail(context, CUTOUT_ERROR_DOMAIN, "%s[%zu] is %g, but must be %s", name, first + i, values[i],
                        rules[sign]);
            return false;
        }
    return true;
}
