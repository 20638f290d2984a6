// Getting the kernels of a cutout ready before the first photo. Without this, each is loaded when it is first needed.
#ifndef CUTOUT_PRELOAD_H
#define CUTOUT_PRELOAD_H

#include <cutout/context.h>

#ifdef __cplusplus
extern "C" {
#endif

// The two take about equally long to compile. A driver compiles on one core, so two processes halve the wait.
typedef enum cutout_kernel_set {
    CUTOUT_KERNELS_SOLVER,  // those that a solve starts with
    CUTOUT_KERNELS_COLOURS, // the mixtures and the matting
} cutout_kernel_set;

// Whether the cache on disk lacks the solver's kernels for this device.
bool cutout_is_first_run(cutout_context *context);

// Loads the kernels from the cache, or compiles them into it.
cutout_status cutout_preload(cutout_context *context, cutout_kernel_set set, cutout_error *error);

#ifdef __cplusplus
}
#endif
#endif
