// The programs of an ordinary cutout.
#include "gmm/mixture.h"
#include "matte/plane.h"

#include <cutout/preload.h>

bool cutout_is_first_run(cutout_context *context) {
    return context && !cutout_is_cached(context, solver_kernels);
}

cutout_status cutout_preload(cutout_context *context, cutout_kernel_set set, cutout_error *error) {
    if (!context)
        return null_argument("context", error);
    if (set == CUTOUT_KERNELS_SOLVER) {
        cutout_program_file(context, solver_kernels);
    } else if (set == CUTOUT_KERNELS_COLOURS) {
        cutout_preload_mixtures(context);
        cutout_program_file(context, level_kernels);
        cutout_program_file(context, band_kernels);
    } else {
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "set has the unknown value %d", (int)set);
    }
    return cutout_conclude(context, error);
}
