// Compiling and launching OpenCL C. Failures are kept by the context (see context.h).
#ifndef CUTOUT_KERNEL_H
#define CUTOUT_KERNEL_H

#include <cutout/buffer.h>

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Owned by its context.
typedef struct cutout_program cutout_program;

// Compiles OpenCL C 1.2, or finds it in the cache in memory or on disk. `options` may be null. Returns null on failure.
//
// A line `#include "random/philox.cl"` brings in that file of the engine's kernels, once. These macros are defined:
// LANES (cutout_device.lanes), and ON_CPU and HAS_DOUBLES as 0 or 1.
cutout_program *cutout_program_build(cutout_context *context, const char *source, const char *options);

// The largest work group that this kernel can run in; 1 after a failure.
size_t cutout_kernel_max_group(cutout_program *program, const char *kernel);

// The work items of a launch. Trailing zeros stand for absent dimensions. `items` is rounded up to whole groups, so
// kernels check their bounds. A `group` of zero along x picks a size that suits the device.
typedef struct cutout_grid {
    size_t items[3];
    size_t group[3];
} cutout_grid;

// One argument of a kernel; make it with the functions below.
typedef struct cutout_arg {
    enum { CUTOUT_ARG_BUFFER, CUTOUT_ARG_NUMBER, CUTOUT_ARG_BYTES } kind;
    size_t size;
    union {
        const cutout_buffer *buffer;
        const void *bytes;
        int32_t i32;
        uint32_t u32;
        uint64_t u64;
        float f32;
        double f64;
    } as;
} cutout_arg;

cutout_arg cutout_arg_buffer(const cutout_buffer *buffer); // null gives the kernel a null pointer
cutout_arg cutout_arg_int(int32_t value);
cutout_arg cutout_arg_uint(uint32_t value);
cutout_arg cutout_arg_ulong(uint64_t value);
cutout_arg cutout_arg_float(float value);
cutout_arg cutout_arg_double(double value);
cutout_arg cutout_arg_bytes(const void *value, size_t size); // a struct or a vector, by value
cutout_arg cutout_arg_local(size_t size);                    // that many bytes of local memory

// Queues a kernel. An empty grid launches nothing.
void cutout_launch(cutout_program *program, const char *kernel, cutout_grid grid, const cutout_arg *args, size_t count);

// cutout_launch() with the arguments listed in place.
#define CUTOUT_LAUNCH(program, kernel, grid, ...)                                                                      \
    cutout_launch(program, kernel, grid, (const cutout_arg[]){__VA_ARGS__},                                            \
                  sizeof((const cutout_arg[]){__VA_ARGS__}) / sizeof(cutout_arg))

#ifdef __cplusplus
}
#endif
#endif
