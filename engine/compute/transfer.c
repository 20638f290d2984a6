// Moving bytes between the host and a device.
//
// A device with memory of its own copies pinned host memory several times faster than one thread can fill it, which is
// all that its driver uses. So large transfers pass through a pinned block that a few threads fill or empty, each its
// own part. While the device copies one part, the threads work on the others.
#include "compute/driver.h"

#include <string.h>
#include <unistd.h>

enum { MOST_THREADS = 8, THREAD_BYTES = 2 << 20, STAGING_BYTES = MOST_THREADS * THREAD_BYTES };
enum { STAGED_FROM = 4 << 20, PIECE_BYTES = 64 << 10 };

typedef struct transfer {
    const cutout_buffer *buffer;
    bool is_write;
    size_t offset; // in the buffer
    cutout_rows rows;
    unsigned char *host;
    bool may_queue; // the caller waits for it later
} transfer;

static size_t reach_of(cutout_rows rows) {
    return (rows.count - 1) * rows.buffer_stride + rows.bytes;
}

static bool run_directly(transfer t) {
    cl_command_queue queue = t.buffer->context->queue;
    cl_mem memory = t.buffer->handle;
    const cutout_rows rows = t.rows;
    const size_t start[3] = {t.offset}, origin[3] = {0}, region[3] = {rows.bytes, rows.count, 1};
    const size_t bytes = rows.count * rows.bytes;
    const cl_bool waits = !t.may_queue;
    cl_int code = CL_SUCCESS;
    if (rows.buffer_stride == rows.bytes && rows.host_stride == rows.bytes)
        code = t.is_write ? clEnqueueWriteBuffer(queue, memory, waits, t.offset, bytes, t.host, 0, NULL, NULL)
                          : clEnqueueReadBuffer(queue, memory, waits, t.offset, bytes, t.host, 0, NULL, NULL);
    else if (t.is_write)
        code = clEnqueueWriteBufferRect(queue, memory, waits, start, origin, region, rows.buffer_stride, 0,
                                        rows.host_stride, 0, t.host, 0, NULL, NULL);
    else
        code = clEnqueueReadBufferRect(queue, memory, waits, start, origin, region, rows.buffer_stride, 0,
                                       rows.host_stride, 0, t.host, 0, NULL, NULL);
    return cutout_check(t.buffer->context, code, t.is_write ? "writing a buffer" : "reading a buffer");
}

// One thread's rows, between the caller's memory and its part of the pinned block.
typedef struct share {
    transfer rows;
    unsigned char *pinned;
    pthread_mutex_t *context_lock;
    pthread_t thread;
    bool has_thread;
} share;

// Up to `count` rows from `first`.
static transfer part_of(transfer t, size_t first, size_t count) {
    t.offset += first * t.rows.buffer_stride;
    t.host += first * t.rows.host_stride;
    t.rows.count = t.rows.count - first < count ? t.rows.count - first : count;
    return t;
}

static void copy_rows(transfer t, unsigned char *block, size_t stride) {
    for (size_t row = 0; row < t.rows.count; row++) {
        unsigned char *host = t.host + row * t.rows.host_stride, *other = block + row * stride;
        memcpy(t.is_write ? other : host, t.is_write ? host : other, t.rows.bytes);
    }
}

static bool move_pinned(const share *own, transfer t) {
    t.host = own->pinned;
    t.rows.host_stride = t.rows.bytes;
    t.may_queue = false;
    pthread_mutex_lock(own->context_lock);
    const bool moved = !cutout_failed(t.buffer->context) && run_directly(t);
    pthread_mutex_unlock(own->context_lock);
    return moved;
}

static void *move_share(void *user) {
    const share *own = user;
    const cutout_rows rows = own->rows.rows;
    const size_t most = THREAD_BYTES / rows.bytes;
    for (size_t row = 0; row < rows.count; row += most) {
        const transfer part = part_of(own->rows, row, most);
        if (part.is_write)
            copy_rows(part, own->pinned, rows.bytes);
        if (!move_pinned(own, part))
            break;
        if (!part.is_write)
            copy_rows(part, own->pinned, rows.bytes);
    }
    return NULL;
}

// A share that gets no thread, as the last never does, runs on the caller's.
static bool run_staged(transfer t) {
    const cutout_context *context = t.buffer->context;
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    const size_t each = divide_up(t.rows.count, cores < 1 ? 1 : cores < MOST_THREADS ? (size_t)cores : MOST_THREADS);
    const size_t count = divide_up(t.rows.count, each);
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    share shares[MOST_THREADS];
    for (size_t i = 0; i < count; i++) {
        shares[i] = (share){.rows = part_of(t, i * each, each),
                            .pinned = context->staging_bytes + i * THREAD_BYTES,
                            .context_lock = &lock};
        shares[i].has_thread = i + 1 < count && pthread_create(&shares[i].thread, NULL, move_share, &shares[i]) == 0;
        if (!shares[i].has_thread)
            move_share(&shares[i]);
    }
    for (size_t i = 0; i < count; i++)
        if (shares[i].has_thread)
            pthread_join(shares[i].thread, NULL);
    pthread_mutex_destroy(&lock);
    return !cutout_failed(context);
}

// Pinned memory may run out where ordinary memory does not, so going without is no failure.
static bool can_stage(cutout_context *context, size_t bytes) {
    if (bytes < STAGED_FROM || cutout_context_device(context)->shares_host_memory)
        return false;
    if (!context->staging)
        context->staging = clCreateBuffer(context->device->handle, CL_MEM_ALLOC_HOST_PTR, STAGING_BYTES, NULL, NULL);
    if (context->staging && !context->staging_bytes)
        context->staging_bytes = clEnqueueMapBuffer(context->queue, context->staging, CL_TRUE,
                                                    CL_MAP_READ | CL_MAP_WRITE, 0, STAGING_BYTES, 0, NULL, NULL, NULL);
    return context->staging_bytes != NULL;
}

void cutout_release_staging(cutout_context *context) {
    if (context->staging_bytes)
        clEnqueueUnmapMemObject(context->queue, context->staging, context->staging_bytes, 0, NULL, NULL);
    if (context->staging)
        clReleaseMemObject(context->staging);
}

// A device with its own memory takes rows with gaps between them one at a time from ordinary memory, but a mapped range
// in one go.
static bool gains_from_mapping(transfer t) {
    const bool has_gaps = t.rows.buffer_stride != t.rows.bytes || t.rows.host_stride != t.rows.bytes;
    return has_gaps && t.rows.count * t.rows.buffer_stride < STAGED_FROM &&
           !cutout_context_device(t.buffer->context)->shares_host_memory;
}

static bool run_mapped(transfer t) {
    cutout_context *context = t.buffer->context;
    const cl_map_flags access = t.is_write ? CL_MAP_READ | CL_MAP_WRITE : CL_MAP_READ;
    cl_int code = CL_SUCCESS;
    unsigned char *mapped = clEnqueueMapBuffer(context->queue, t.buffer->handle, CL_TRUE, access, t.offset,
                                               reach_of(t.rows), 0, NULL, NULL, &code);
    if (!cutout_check(context, code, "mapping rows"))
        return false;
    copy_rows(t, mapped, t.rows.buffer_stride);
    code = clEnqueueUnmapMemObject(context->queue, t.buffer->handle, mapped, 0, NULL, NULL);
    return cutout_check(context, code, "unmapping rows");
}

static bool move_rows(transfer t) {
    if (!t.rows.count || !t.rows.bytes)
        return cutout_can_reach(t.buffer, t.offset, 0);
    if (!cutout_can_reach(t.buffer, t.offset, reach_of(t.rows)))
        return false;
    if (gains_from_mapping(t))
        return run_mapped(t);
    const bool staged = t.rows.bytes <= THREAD_BYTES && can_stage(t.buffer->context, t.rows.count * t.rows.bytes);
    return staged ? run_staged(t) : run_directly(t);
}

// Moves `bytes` in place of the transfer's rows. Whole pieces go as rows, which can be staged, and then the rest.
static bool move_bytes(transfer t, size_t bytes) {
    if (!cutout_can_reach(t.buffer, t.offset, bytes))
        return false;
    const size_t pieces = can_stage(t.buffer->context, bytes) ? bytes / PIECE_BYTES : 0;
    const size_t head = pieces * PIECE_BYTES, rest = bytes - head;
    t.rows = (cutout_rows){pieces, PIECE_BYTES, PIECE_BYTES, PIECE_BYTES};
    const bool moved = move_rows(t);
    if (!moved || !rest)
        return moved;
    t.offset += head;
    t.host += head;
    t.rows = (cutout_rows){1, rest, rest, rest};
    return move_rows(t);
}

bool cutout_buffer_write(cutout_buffer *buffer, size_t offset, size_t bytes, const void *data) {
    return move_bytes((transfer){.buffer = buffer, .is_write = true, .offset = offset, .host = (void *)data}, bytes);
}

bool cutout_buffer_read(const cutout_buffer *buffer, size_t offset, size_t bytes, void *data) {
    return move_bytes((transfer){.buffer = buffer, .offset = offset, .host = data}, bytes);
}

void cutout_buffer_queue_write(cutout_buffer *buffer, size_t bytes, const void *data) {
    move_bytes((transfer){.buffer = buffer, .is_write = true, .host = (void *)data, .may_queue = true}, bytes);
}

void cutout_buffer_queue_read(const cutout_buffer *buffer, size_t bytes, void *data) {
    move_bytes((transfer){.buffer = buffer, .host = data, .may_queue = true}, bytes);
}

bool cutout_buffer_write_rows(cutout_buffer *buffer, cutout_rows rows, const void *data) {
    return move_rows((transfer){.buffer = buffer, .is_write = true, .rows = rows, .host = (void *)data});
}

bool cutout_buffer_read_rows(const cutout_buffer *buffer, cutout_rows rows, void *data) {
    return move_rows((transfer){.buffer = buffer, .rows = rows, .host = data});
}

void *cutout_buffer_map(cutout_buffer *buffer, cutout_access access) {
    static const cl_map_flags flags[] = {[CUTOUT_READ] = CL_MAP_READ,
                                         [CUTOUT_OVERWRITE] = CL_MAP_WRITE_INVALIDATE_REGION,
                                         [CUTOUT_READ_WRITE] = CL_MAP_READ | CL_MAP_WRITE};
    if (!cutout_can_reach(buffer, 0, 0))
        return NULL;
    if ((unsigned)access >= CUTOUT_COUNT(flags)) {
        cutout_fail(buffer->context, CUTOUT_ERROR_ARGUMENT, "access is not a cutout_access");
        return NULL;
    }
    cutout_buffer_unmap(buffer);
    cl_int code = CL_SUCCESS;
    buffer->mapped = clEnqueueMapBuffer(buffer->context->queue, buffer->handle, CL_TRUE, flags[access], 0,
                                        buffer->size ? buffer->size : 1, 0, NULL, NULL, &code);
    cutout_check(buffer->context, code, "mapping a buffer");
    return buffer->mapped;
}

void cutout_buffer_unmap(cutout_buffer *buffer) {
    if (!buffer || !buffer->mapped)
        return;
    const cl_int code = clEnqueueUnmapMemObject(buffer->context->queue, buffer->handle, buffer->mapped, 0, NULL, NULL);
    cutout_check(buffer->context, code, "unmapping a buffer");
    buffer->mapped = NULL;
}
