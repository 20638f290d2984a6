// Moving bytes between the host and a device.
//
// A device with memory of its own copies pinned host memory many times faster than ordinary memory. So large transfers
// pass through the two halves of a pinned block, the host working on one while the device works on the other, and a
// mapped buffer gets a pinned twin that stays with it in the pool.
#include "compute/driver.h"

#include <string.h>

enum { HALF_BYTES = 2 << 20, STAGED_FROM = 512 << 10, PIECE_BYTES = 64 << 10 };

static bool has_own_memory(const cutout_context *context) {
    return !cutout_context_device(context)->shares_host_memory;
}

// Pinned memory may run out where ordinary memory does not, so failing is no error.
static bool pin(cutout_context *context, pinned_block *block, size_t bytes) {
    if (block->bytes)
        return true;
    cl_mem handle = clCreateBuffer(context->device->handle, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, NULL);
    if (!handle)
        return false;
    void *mapped =
        clEnqueueMapBuffer(context->queue, handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, NULL);
    if (mapped)
        *block = (pinned_block){handle, mapped};
    else
        clReleaseMemObject(handle);
    return mapped != NULL;
}

void cutout_unpin(cutout_context *context, pinned_block *block) {
    if (!block->bytes)
        return;
    clEnqueueUnmapMemObject(context->queue, block->handle, block->bytes, 0, NULL, NULL);
    clReleaseMemObject(block->handle);
    *block = (pinned_block){0};
}

typedef struct transfer {
    const cutout_buffer *buffer;
    bool is_write;
    size_t offset; // in the buffer
    cutout_rows rows;
    unsigned char *host;
} transfer;

// Waits, unless it is given an event to fill.
static bool enqueue(transfer t, cl_event *event) {
    cl_command_queue queue = t.buffer->context->queue;
    cl_mem memory = t.buffer->handle;
    const cutout_rows rows = t.rows;
    const size_t start[3] = {t.offset}, origin[3] = {0}, region[3] = {rows.bytes, rows.count, 1};
    const size_t bytes = rows.count * rows.bytes;
    const cl_bool wait = !event;
    cl_int code = CL_SUCCESS;
    if (rows.buffer_stride == rows.bytes && rows.host_stride == rows.bytes)
        code = t.is_write ? clEnqueueWriteBuffer(queue, memory, wait, t.offset, bytes, t.host, 0, NULL, event)
                          : clEnqueueReadBuffer(queue, memory, wait, t.offset, bytes, t.host, 0, NULL, event);
    else if (t.is_write)
        code = clEnqueueWriteBufferRect(queue, memory, wait, start, origin, region, rows.buffer_stride, 0,
                                        rows.host_stride, 0, t.host, 0, NULL, event);
    else
        code = clEnqueueReadBufferRect(queue, memory, wait, start, origin, region, rows.buffer_stride, 0,
                                       rows.host_stride, 0, t.host, 0, NULL, event);
    return cutout_check(t.buffer->context, code, t.is_write ? "writing a buffer" : "reading a buffer");
}

// A run of rows on its way through one half of the pinned block.
typedef struct leg {
    transfer staged;
    unsigned char *host;
    cl_event event;
} leg;

static void copy_leg(const leg *part, size_t host_stride) {
    const size_t bytes = part->staged.rows.bytes;
    for (size_t row = 0; row < part->staged.rows.count; row++) {
        unsigned char *host = part->host + row * host_stride, *pinned = part->staged.host + row * bytes;
        memcpy(part->staged.is_write ? pinned : host, part->staged.is_write ? host : pinned, bytes);
    }
}

static void finish_leg(leg *part, size_t host_stride) {
    if (!part->event)
        return;
    if (cutout_check(part->staged.buffer->context, clWaitForEvents(1, &part->event), "a transfer") &&
        !part->staged.is_write)
        copy_leg(part, host_stride);
    clReleaseEvent(part->event);
    part->event = NULL;
}

static bool run_staged(transfer whole) {
    cutout_context *context = whole.buffer->context;
    const cutout_rows rows = whole.rows;
    const size_t most = HALF_BYTES / rows.bytes;
    leg legs[2] = {0};
    for (size_t row = 0, half = 0; row < rows.count && !cutout_failed(context); row += most, half ^= 1) {
        leg *part = &legs[half];
        finish_leg(part, rows.host_stride);
        *part = (leg){.staged = whole, .host = whole.host + row * rows.host_stride};
        part->staged.offset += row * rows.buffer_stride;
        part->staged.rows.count = rows.count - row < most ? rows.count - row : most;
        part->staged.rows.host_stride = rows.bytes;
        part->staged.host = context->staging.bytes + half * HALF_BYTES;
        if (whole.is_write)
            copy_leg(part, rows.host_stride);
        enqueue(part->staged, &part->event);
        clFlush(context->queue);
    }
    finish_leg(&legs[0], rows.host_stride);
    finish_leg(&legs[1], rows.host_stride);
    return !cutout_failed(context);
}

static bool can_stage(cutout_context *context, size_t bytes) {
    return has_own_memory(context) && bytes >= STAGED_FROM && pin(context, &context->staging, 2 * HALF_BYTES);
}

static bool move_rows(transfer t) {
    if (!t.rows.count || !t.rows.bytes)
        return cutout_can_reach(t.buffer, t.offset, 0);
    if (!cutout_can_reach(t.buffer, t.offset, (t.rows.count - 1) * t.rows.buffer_stride + t.rows.bytes))
        return false;
    const bool staged = t.rows.bytes <= HALF_BYTES && can_stage(t.buffer->context, t.rows.count * t.rows.bytes);
    return staged ? run_staged(t) : enqueue(t, NULL);
}

// Whole pieces go as rows, which can be staged, and then the rest.
static bool move_bytes(const cutout_buffer *buffer, bool is_write, size_t offset, size_t bytes, unsigned char *host) {
    if (!cutout_can_reach(buffer, offset, bytes))
        return false;
    const size_t pieces = can_stage(buffer->context, bytes) ? bytes / PIECE_BYTES : 0;
    const size_t head = pieces * PIECE_BYTES, rest = bytes - head;
    return move_rows((transfer){buffer, is_write, offset, {pieces, PIECE_BYTES, PIECE_BYTES, PIECE_BYTES}, host}) &&
           (!rest || move_rows((transfer){buffer, is_write, offset + head, {1, rest, rest, rest}, host + head}));
}

bool cutout_buffer_write(cutout_buffer *buffer, size_t offset, size_t bytes, const void *data) {
    return move_bytes(buffer, true, offset, bytes, (void *)data);
}

bool cutout_buffer_read(const cutout_buffer *buffer, size_t offset, size_t bytes, void *data) {
    return move_bytes(buffer, false, offset, bytes, data);
}

bool cutout_buffer_write_rows(cutout_buffer *buffer, cutout_rows rows, const void *data) {
    return move_rows((transfer){buffer, true, 0, rows, (void *)data});
}

bool cutout_buffer_read_rows(const cutout_buffer *buffer, cutout_rows rows, void *data) {
    return move_rows((transfer){buffer, false, 0, rows, data});
}

static transfer twin_transfer(const cutout_buffer *buffer, bool is_write) {
    return (transfer){buffer, is_write, 0, {1, buffer->size, buffer->size, buffer->size}, buffer->twin.bytes};
}

static void map_twin(cutout_buffer *buffer) {
    // Waiting also sees the last unmapping through, which may still be reading the twin.
    cutout_context *context = buffer->context;
    if (buffer->access == CUTOUT_OVERWRITE ? cutout_check(context, clFinish(context->queue), "queued work")
                                           : enqueue(twin_transfer(buffer, false), NULL))
        buffer->mapped = buffer->twin.bytes;
}

static void map_directly(cutout_buffer *buffer) {
    static const cl_map_flags flags[] = {[CUTOUT_READ] = CL_MAP_READ,
                                         [CUTOUT_OVERWRITE] = CL_MAP_WRITE_INVALIDATE_REGION,
                                         [CUTOUT_READ_WRITE] = CL_MAP_READ | CL_MAP_WRITE};
    cl_int code = CL_SUCCESS;
    buffer->mapped = clEnqueueMapBuffer(buffer->context->queue, buffer->handle, CL_TRUE, flags[buffer->access], 0,
                                        buffer->size ? buffer->size : 1, 0, NULL, NULL, &code);
    cutout_check(buffer->context, code, "mapping a buffer");
}

void *cutout_buffer_map(cutout_buffer *buffer, cutout_access access) {
    if (buffer && (unsigned)access > CUTOUT_READ_WRITE)
        cutout_fail(buffer->context, CUTOUT_ERROR_ARGUMENT, "access is not a cutout_access");
    if (!cutout_can_reach(buffer, 0, 0))
        return NULL;
    cutout_buffer_unmap(buffer);
    buffer->access = access;
    if (has_own_memory(buffer->context) && buffer->size && buffer->capacity &&
        pin(buffer->context, &buffer->twin, buffer->capacity))
        map_twin(buffer);
    else
        map_directly(buffer);
    return buffer->mapped;
}

void cutout_buffer_unmap(cutout_buffer *buffer) {
    if (!buffer || !buffer->mapped)
        return;
    cl_event event = NULL;
    if (buffer->mapped != buffer->twin.bytes)
        cutout_check(buffer->context,
                     clEnqueueUnmapMemObject(buffer->context->queue, buffer->handle, buffer->mapped, 0, NULL, NULL),
                     "unmapping a buffer");
    else if (buffer->access != CUTOUT_READ && enqueue(twin_transfer(buffer, true), &event))
        clReleaseEvent(event);
    buffer->mapped = NULL;
}
