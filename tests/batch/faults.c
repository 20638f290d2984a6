// Faults on request, for the linker's --wrap. Each variable gives the count from which its fault starts:
//   FAULT_LOSE, FAULT_HANG  launches on the first device that is used: they fail, or never return
//   FAULT_GLITCH            that one launch fails
//   FAULT_FULL, FAULT_KILL  writes to files: half gets through, and then the disk is full or the process killed
#include <cutout/opencl.h>

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
typedef cl_int launcher(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                        const size_t *items, const size_t *group, cl_uint waits, const cl_event *events,
                        cl_event *event);
typedef ssize_t writer(int descriptor, const void *data, size_t size);
launcher __real_clEnqueueNDRangeKernel, __wrap_clEnqueueNDRangeKernel;
writer __real_write, __wrap_write;

// Negative before the fault, and if it is not asked for.
static long since(const char *variable, long count) {
    const char *start = getenv(variable);
    return start ? count - strtol(start, NULL, 10) : -1;
}

cl_int __wrap_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                                     const size_t *items, const size_t *group, cl_uint waits, const cl_event *events,
                                     cl_event *event) {
    static _Atomic(cl_device_id) victim;
    static atomic_long launches;
    cl_device_id device = NULL, first = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    if (atomic_compare_exchange_strong(&victim, &first, device) || first == device) {
        const long count = atomic_fetch_add(&launches, 1);
        while (since("FAULT_HANG", count) >= 0)
            pause();
        if (since("FAULT_LOSE", count) >= 0 || since("FAULT_GLITCH", count) == 0)
            return CL_OUT_OF_RESOURCES;
    }
    return __real_clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, waits, events, event);
}

ssize_t __wrap_write(int descriptor, const void *data, size_t size) {
    static atomic_long writes;
    const long count = atomic_fetch_add(&writes, 1);
    if (since("FAULT_FULL", count) > 0) {
        errno = ENOSPC;
        return -1;
    }
    const bool cut = since("FAULT_FULL", count) == 0 || since("FAULT_KILL", count) == 0;
    const ssize_t written = __real_write(descriptor, data, cut ? size / 2 : size);
    if (since("FAULT_KILL", count) == 0)
        raise(SIGKILL);
    return written;
}
// NOLINTEND(bugprone-reserved-identifier)
