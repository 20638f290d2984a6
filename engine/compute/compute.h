// What the rest of the engine needs of the compute layer, beyond the public headers.
//
// Engine code queues work without checking each step: after a failure allocations give null and launches do nothing.
// A public function ends with `return cutout_conclude(context, error)`.
#ifndef CUTOUT_COMPUTE_COMPUTE_H
#define CUTOUT_COMPUTE_COMPUTE_H

#include <cutout/kernel.h>

#define CUTOUT_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))

// Compiles a function, with all that it calls, for AVX2 too. The results are the same on either path.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define CUTOUT_WIDE_VECTORS __attribute__((target_clones("avx2", "default"), flatten))
#else
#define CUTOUT_WIDE_VECTORS
#endif

#define CUTOUT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t divide_up(size_t value, size_t divisor) {
    return (value + divisor - 1) / divisor;
}

static inline size_t round_up(size_t value, size_t multiple) {
    return divide_up(value, multiple) * multiple;
}

// Fills `error`, which may be null, and returns `status`.
cutout_status cutout_set_error(cutout_error *error, cutout_status status, const char *format, ...) CUTOUT_PRINTF(3, 4);

// For a null argument that leaves no context to record the failure in.
static inline cutout_status null_argument(const char *name, cutout_error *error) {
    return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "%s is null", name);
}

// Records a failure in the context, unless it holds an earlier one.
void cutout_fail(cutout_context *context, cutout_status status, const char *format, ...) CUTOUT_PRINTF(3, 4);
bool cutout_failed(const cutout_context *context);

// Ends the current stage, then hands over and clears the recorded failure. It does not wait for queued work.
cutout_status cutout_conclude(cutout_context *context, cutout_error *error);

// Reports progress and records a cancellation. False if the caller should stop, for that or any other failure.
bool cutout_proceed(cutout_context *context, const cutout_progress *progress, double done);

// Zeroed host memory, for free(). Null, with the failure recorded, if there is none or something failed earlier.
void *cutout_allocate(cutout_context *context, size_t count, size_t size);

// Waits for the queue, and counts the time from now on towards `stage`, a string literal. Null stops counting.
void cutout_begin_stage(cutout_context *context, const char *stage);

// Runs tasks 0 to count - 1, on idle cores if there are any, and waits. Task 0 gets `context` and may use the device;
// the others may get a stand-in, which only allocates host memory and records failures. A task may itself run one
// task, not more.
typedef void cutout_task(cutout_context *context, void *user, int index);
void cutout_run_tasks(cutout_context *context, int count, cutout_task *task, void *user);

// A monotonic clock, in seconds.
double cutout_now(void);

// A buffer that lives until the context is rewound to an earlier mark.
cutout_buffer *cutout_scratch(cutout_context *context, size_t bytes);
size_t cutout_scratch_mark(const cutout_context *context);
void cutout_scratch_rewind(cutout_context *context, size_t mark);

// Copy to and from the start of a buffer without waiting, since a wait costs as much as ten small copies. `data` is in
// use until cutout_context_wait(), which must follow even after a failure.
void cutout_buffer_queue_write(cutout_buffer *buffer, size_t bytes, const void *data);
void cutout_buffer_queue_read(const cutout_buffer *buffer, size_t bytes, void *data);

// Copy between host rows and buffer rows, and wait. Strides and sizes are in bytes.
typedef struct cutout_rows {
    size_t count, bytes, host_stride, buffer_stride;
} cutout_rows;
bool cutout_buffer_write_rows(cutout_buffer *buffer, cutout_rows rows, const void *data);
bool cutout_buffer_read_rows(const cutout_buffer *buffer, cutout_rows rows, void *data);

// The same with another buffer, `outer`, in the host's place. These only queue the copy.
void cutout_buffer_import_rows(cutout_buffer *buffer, cutout_rows rows, const cutout_buffer *outer);
void cutout_buffer_export_rows(const cutout_buffer *buffer, cutout_rows rows, cutout_buffer *outer);

cutout_context *cutout_buffer_context(const cutout_buffer *buffer);
bool cutout_buffer_is_image(const cutout_buffer *buffer);

// The program in a file of kernels/, such as "gmm/em.cl"; and the same with build options from a printf format.
cutout_program *cutout_program_file(cutout_context *context, const char *file);
cutout_program *cutout_program_with(cutout_context *context, const char *file, const char *options, ...)
    CUTOUT_PRINTF(3, 4);

// Whether cutout_program_file() would find it on disk.
bool cutout_is_cached(cutout_context *context, const char *file);

// One work item for each of `count`.
static inline cutout_grid grid_of(size_t count) {
    return (cutout_grid){.items = {count}};
}

// For kernels that walk row get_global_id(1) of layer get_global_id(2) with FOR_EACH_VECTOR.
cutout_grid cutout_grid_rows(const cutout_context *context, size_t width, size_t height, size_t layers);

#endif
