// What the calls on a cutout_ordinal_model have in common: checks, and moving arrays to and from the device.
//
// A small call's time goes on waiting for the device, so its copies are only queued, and it waits once.
#ifndef CUTOUT_ORDINAL_CALL_H
#define CUTOUT_ORDINAL_CALL_H

#include "compute/compute.h"
#include "ordinal/shape.h"

#include <cutout/ordinal.h>

typedef struct ordinal_call {
    cutout_context *context;
    const cutout_ordinal_model *model;
    const cutout_ordinal_outcomes *outcomes; // null for calls without them
    size_t real_size;                        // on the device
    size_t rows;
    ordinal_shape shape;
    const cutout_buffer *cuts, *locations, *beta;
    double *class_table; // what `cuts` is copied from, if they are shared
    size_t scratch_mark;
} ordinal_call;

typedef enum ordinal_element { ORDINAL_REALS, ORDINAL_OUTCOMES } ordinal_element;

// Checks the sizes and any shared cuts, and puts the model on the device. Always follow it with cutout_ordinal_end().
bool cutout_ordinal_begin(ordinal_call *call, cutout_context *context, const cutout_ordinal_model *model,
                          const cutout_ordinal_outcomes *outcomes);
cutout_status cutout_ordinal_end(const ordinal_call *call, cutout_error *error);

// The size of group that suits the device and the kernel.
size_t cutout_ordinal_group(const ordinal_call *call, cutout_program *program, const char *kernel);

// Shares the rows between groups of that size, and notes their share in the shape.
cutout_grid cutout_ordinal_grid(ordinal_call *call, size_t group);

// The arguments that every kernel starts with.
#define ORDINAL_MODEL_ARGS(call)                                                                                       \
    cutout_arg_bytes(&(call)->shape, sizeof(call)->shape), cutout_arg_ulong((call)->rows),                             \
        cutout_arg_buffer((call)->cuts), cutout_arg_buffer((call)->locations), cutout_arg_buffer((call)->beta)

// arrays.c

static inline bool is_given(cutout_ordinal_input array) {
    return array.host || array.device;
}

static inline bool is_wanted(cutout_ordinal_output array) {
    return array.host || array.device;
}

size_t cutout_ordinal_element_size(const ordinal_call *call, ordinal_element element);

// The caller's buffer, or a scratch copy of the host's array. Null for an empty array.
const cutout_buffer *cutout_ordinal_upload(const ordinal_call *call, cutout_ordinal_input array,
                                           ordinal_element element);

// Copies `count` elements from `first` on to the host, as doubles or as outcomes.
bool cutout_ordinal_fetch(const ordinal_call *call, cutout_ordinal_input array, ordinal_element element, size_t first,
                          size_t count, void *values);

// Where a kernel writes an output: the caller's buffer, scratch memory, or null if it is not wanted.
cutout_buffer *cutout_ordinal_room(const ordinal_call *call, const char *name, cutout_ordinal_output array,
                                   ordinal_element element, size_t count);

// Sends what a kernel wrote in the room to the host, if that is where the output lies.
void cutout_ordinal_collect(const ordinal_call *call, const cutout_buffer *room, cutout_ordinal_output array,
                            ordinal_element element, size_t count);

// Fills an output with reals that were worked out on the host.
void cutout_ordinal_deliver(const ordinal_call *call, const char *name, const double *values, size_t count,
                            cutout_ordinal_output array);

// domain.c: each records the first value that is out of range. `first` is the index of values[0] in its argument.

void cutout_ordinal_check_outcomes(cutout_context *context, const int32_t *y, size_t first, size_t count, int classes);
void cutout_ordinal_check_cuts(cutout_context *context, const double *cuts, size_t first, size_t count, int classes);

// The slow pass over all of a call's inputs.
void cutout_ordinal_check_inputs(const ordinal_call *call);

// Records why a kernel met a NaN or overflowed.
void cutout_ordinal_diagnose(const ordinal_call *call);

#endif
