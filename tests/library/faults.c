#include "library/faults.h"

#include <cutout/opencl.h>

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static atomic_long countdown = -1, live;
static atomic_bool has_failed;

void fail_allocation_after(long successes) {
    countdown = successes;
    has_failed = false;
}

bool allocation_has_failed(void) {
    return has_failed;
}

long live_allocations(void) {
    return live;
}

static bool must_fail(void) {
    if (countdown-- != 0)
        return false;
    has_failed = true;
    return true;
}

static void *counted(void *allocation) {
    live += allocation != NULL;
    return allocation;
}

static cl_mem no_device_memory(cl_int *code) {
    if (code)
        *code = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return NULL;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name

WRAPPED(malloc);
void *__wrap_malloc(size_t size) {
    return must_fail() ? NULL : counted(__real_malloc(size));
}

WRAPPED(calloc);
void *__wrap_calloc(size_t count, size_t size) {
    return must_fail() ? NULL : counted(__real_calloc(count, size));
}

WRAPPED(aligned_alloc);
void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return must_fail() ? NULL : counted(__real_aligned_alloc(alignment, size));
}

WRAPPED(realloc);
void *__wrap_realloc(void *old, size_t size) {
    return !old ? __wrap_malloc(size) : must_fail() ? NULL : __real_realloc(old, size);
}

WRAPPED(free);
void __wrap_free(void *allocation) {
    live -= allocation != NULL;
    __real_free(allocation);
}

// Counts for the text that the stream leaves behind.
WRAPPED(open_memstream);
FILE *__wrap_open_memstream(char **text, size_t *size) {
    return must_fail() ? NULL : counted(__real_open_memstream(text, size));
}

WRAPPED(clCreateBuffer);
cl_mem __wrap_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *code) {
    return must_fail() ? no_device_memory(code) : counted(__real_clCreateBuffer(context, flags, size, host, code));
}

WRAPPED(clCreateImage);
cl_mem __wrap_clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                            const cl_image_desc *shape, void *host, cl_int *code) {
    return must_fail() ? no_device_memory(code)
                       : counted(__real_clCreateImage(context, flags, format, shape, host, code));
}

WRAPPED(clRetainMemObject);
cl_int __wrap_clRetainMemObject(cl_mem memory) {
    return __real_clRetainMemObject(counted(memory));
}

WRAPPED(clReleaseMemObject);
cl_int __wrap_clReleaseMemObject(cl_mem memory) {
    live--;
    return __real_clReleaseMemObject(memory);
}
// NOLINTEND(bugprone-reserved-identifier)
