// Making and reusing device memory. The queue runs in order, so a buffer can be reused while work on it is pending.
#include "compute/driver.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { SMALLEST_BUFFER = 4096, IDLE_ALLOWANCE = 32 << 20, TEXEL_BYTES = 16 };

// Four sizes to an octave, so that photos of similar size share buffers.
static size_t capacity_for(size_t bytes) {
    size_t step = SMALLEST_BUFFER;
    while (step < bytes / 8)
        step *= 2;
    return round_up(bytes ? bytes : 1, step);
}

static void release(cutout_buffer *buffer) {
    clReleaseMemObject(buffer->handle);
    free(buffer);
}

void cutout_trim_pool(cutout_context *context, size_t idle_bytes) {
    context->idle_bytes = 0;
    for (cutout_buffer **link = &context->idle; *link;) {
        cutout_buffer *buffer = *link;
        if (context->idle_bytes + buffer->capacity <= idle_bytes) {
            context->idle_bytes += buffer->capacity;
            link = &buffer->next;
        } else {
            *link = buffer->next;
            release(buffer);
        }
    }
}

static cutout_buffer *take_idle(cutout_context *context, size_t capacity, size_t image_width) {
    const size_t largest = image_width ? capacity : 2 * capacity;
    cutout_buffer **best = NULL;
    for (cutout_buffer **link = &context->idle; *link; link = &(*link)->next) {
        const size_t offered = (*link)->capacity;
        if ((*link)->image_width == image_width && offered >= capacity && offered <= largest &&
            (!best || offered < (*best)->capacity))
            best = link;
    }
    if (!best)
        return NULL;
    cutout_buffer *buffer = *best;
    *best = buffer->next;
    context->idle_bytes -= buffer->capacity;
    return buffer;
}

// Takes over one reference to `handle`.
static cutout_buffer *wrap(cutout_context *context, cl_mem handle) {
    cutout_buffer *buffer = cutout_allocate(context, 1, sizeof *buffer);
    if (!buffer) {
        clReleaseMemObject(handle);
        return NULL;
    }
    buffer->context = context;
    buffer->handle = handle;
    return buffer;
}

static cl_mem new_memory(cl_context owner, size_t capacity, size_t image_width, cl_int *code) {
    if (!image_width)
        return clCreateBuffer(owner, CL_MEM_READ_WRITE, capacity, NULL, code);
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT32};
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                                 .image_width = image_width,
                                 .image_height = capacity / TEXEL_BYTES / image_width};
    return clCreateImage(owner, CL_MEM_READ_ONLY, &format, &shape, NULL, code);
}

// On a CPU, faulting in a large buffer page by page takes longer than the kernel that fills it.
static void ask_for_huge_pages(cutout_context *context, cl_mem handle, size_t capacity) {
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 2 << 20 };
    if (!cutout_context_device(context)->is_cpu || capacity < (size_t)2 * HUGE_PAGE)
        return;
    char *start = clEnqueueMapBuffer(context->queue, handle, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, capacity, 0,
                                     NULL, NULL, NULL);
    if (!start)
        return;
    const size_t skipped = -(uintptr_t)start % HUGE_PAGE;
    madvise(start + skipped, (capacity - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    cutout_check(context, clEnqueueUnmapMemObject(context->queue, handle, start, 0, NULL, NULL), "unmapping a buffer");
#endif
}

static cutout_buffer *allocate(cutout_context *context, size_t capacity, size_t image_width) {
    // Keep what the pool holds within a half more than was ever in use at once.
    const size_t wanted = context->live_bytes + capacity;
    const size_t peak = wanted > context->peak_bytes ? wanted : context->peak_bytes;
    cutout_trim_pool(context, peak + peak / 2 - wanted + IDLE_ALLOWANCE);

    cl_int code = CL_SUCCESS;
    cl_mem handle = new_memory(context->device->handle, capacity, image_width, &code);
    cutout_buffer *buffer = cutout_check(context, code, "allocating a buffer") ? wrap(context, handle) : NULL;
    if (buffer) {
        buffer->capacity = capacity;
        buffer->is_image = image_width > 0;
        buffer->image_width = image_width;
        if (!buffer->is_image)
            ask_for_huge_pages(context, handle, capacity);
    }
    return buffer;
}

static cutout_buffer *obtain(cutout_context *context, size_t bytes, size_t capacity, size_t image_width) {
    cutout_buffer *buffer = take_idle(context, capacity, image_width);
    if (!buffer)
        buffer = allocate(context, capacity, image_width);
    if (!buffer)
        return NULL;
    buffer->size = bytes;
    context->live_bytes += buffer->capacity;
    if (context->live_bytes > context->peak_bytes)
        context->peak_bytes = context->live_bytes;
    return buffer;
}

cutout_buffer *cutout_buffer_create(cutout_context *context, size_t bytes) {
    const cutout_device *device = cutout_context_device(context);
    if (bytes > device->max_buffer_bytes)
        cutout_fail(context, CUTOUT_ERROR_MEMORY, "a buffer of %zu MB is needed, and %s allows %zu MB", bytes >> 20,
                    device->name, device->max_buffer_bytes >> 20);
    if (cutout_failed(context))
        return NULL;
    const size_t capacity = capacity_for(bytes);
    return obtain(context, bytes, capacity > device->max_buffer_bytes ? bytes : capacity, 0);
}

cutout_buffer *cutout_create_image(cutout_context *context, size_t width, size_t height) {
    const size_t bytes = width * height * TEXEL_BYTES;
    return obtain(context, bytes, bytes, width);
}

cutout_buffer *cutout_buffer_adopt(cutout_context *context, cl_mem memory) {
    size_t size = 0;
    cl_mem_object_type type = 0;
    cl_context owner = NULL;
    clGetMemObjectInfo(memory, CL_MEM_CONTEXT, sizeof(cl_context), &owner, NULL);
    if (owner != context->device->handle) {
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "memory does not belong to this OpenCL context");
        return NULL;
    }
    clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof size, &size, NULL);
    clGetMemObjectInfo(memory, CL_MEM_TYPE, sizeof type, &type, NULL);
    clRetainMemObject(memory);
    cutout_buffer *buffer = wrap(context, memory);
    if (buffer) {
        buffer->size = size;
        buffer->is_image = type != CL_MEM_OBJECT_BUFFER;
    }
    return buffer;
}

void cutout_buffer_destroy(cutout_buffer *buffer) {
    if (!buffer)
        return;
    cutout_buffer_unmap(buffer);
    if (!buffer->capacity) {
        release(buffer);
        return;
    }
    cutout_context *context = buffer->context;
    context->live_bytes -= buffer->capacity;
    context->idle_bytes += buffer->capacity;
    buffer->next = context->idle;
    context->idle = buffer;
}

cutout_buffer *cutout_scratch(cutout_context *context, size_t bytes) {
    cutout_buffer *buffer = cutout_buffer_create(context, bytes);
    if (buffer) {
        buffer->next = context->scratch;
        context->scratch = buffer;
        context->scratch_count++;
    }
    return buffer;
}

size_t cutout_scratch_mark(const cutout_context *context) {
    return context->scratch_count;
}

void cutout_scratch_rewind(cutout_context *context, size_t mark) {
    for (; context->scratch_count > mark; context->scratch_count--) {
        cutout_buffer *buffer = context->scratch;
        context->scratch = buffer->next;
        cutout_buffer_destroy(buffer);
    }
}
