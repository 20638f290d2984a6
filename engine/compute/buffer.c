// Work on buffers that stays on the device.
#include "compute/driver.h"

size_t cutout_buffer_size(const cutout_buffer *buffer) {
    return buffer ? buffer->size : 0;
}

cl_mem cutout_buffer_memory(const cutout_buffer *buffer) {
    return buffer ? buffer->handle : NULL;
}

bool cutout_buffer_is_image(const cutout_buffer *buffer) {
    return buffer && buffer->is_image;
}

cutout_context *cutout_buffer_context(const cutout_buffer *buffer) {
    return buffer->context;
}

bool cutout_can_reach(const cutout_buffer *buffer, size_t offset, size_t bytes) {
    if (!buffer)
        return false;
    if (offset > buffer->size || bytes > buffer->size - offset)
        cutout_fail(buffer->context, CUTOUT_ERROR_ARGUMENT, "%zu bytes at offset %zu lie outside a buffer of %zu bytes",
                    bytes, offset, buffer->size);
    return !cutout_failed(buffer->context);
}

cutout_buffer *cutout_buffer_upload(cutout_context *context, const void *data, size_t bytes) {
    cutout_buffer *buffer = cutout_buffer_create(context, bytes);
    cutout_buffer_write(buffer, 0, bytes, data);
    return buffer;
}

void cutout_buffer_copy(cutout_buffer *to, size_t to_offset, const cutout_buffer *from, size_t from_offset,
                        size_t bytes) {
    if (!cutout_can_reach(to, to_offset, bytes) || !cutout_can_reach(from, from_offset, bytes) || !bytes)
        return;
    const cl_int code =
        clEnqueueCopyBuffer(to->context->queue, from->handle, to->handle, from_offset, to_offset, bytes, 0, NULL, NULL);
    cutout_check(to->context, code, "copying a buffer");
}

// The host's stride belongs to `from`.
static void copy_rows(cutout_buffer *to, cutout_rows rows, const cutout_buffer *from) {
    if (!cutout_can_reach(to, 0, (rows.count - 1) * rows.buffer_stride + rows.bytes) ||
        !cutout_can_reach(from, 0, (rows.count - 1) * rows.host_stride + rows.bytes))
        return;
    const size_t origin[3] = {0}, region[3] = {rows.bytes, rows.count, 1};
    const cl_int code = clEnqueueCopyBufferRect(to->context->queue, from->handle, to->handle, origin, origin, region,
                                                rows.host_stride, 0, rows.buffer_stride, 0, 0, NULL, NULL);
    cutout_check(to->context, code, "copying rows");
}

void cutout_buffer_import_rows(cutout_buffer *buffer, cutout_rows rows, const cutout_buffer *outer) {
    copy_rows(buffer, rows, outer);
}

void cutout_buffer_export_rows(const cutout_buffer *buffer, cutout_rows rows, cutout_buffer *outer) {
    copy_rows(outer, (cutout_rows){rows.count, rows.bytes, rows.buffer_stride, rows.host_stride}, buffer);
}

void cutout_buffer_fill(cutout_buffer *buffer, unsigned char byte) {
    if (!cutout_can_reach(buffer, 0, 0) || !buffer->size)
        return;
    // Drivers fill a pattern at a time, so use a long one where the pool's spare room allows it.
    unsigned char pattern[64];
    for (size_t i = 0; i < sizeof pattern; i++)
        pattern[i] = byte;
    const size_t length = round_up(buffer->size, sizeof pattern) <= buffer->capacity ? sizeof pattern : 1;
    const cl_int code = clEnqueueFillBuffer(buffer->context->queue, buffer->handle, pattern, length, 0,
                                            round_up(buffer->size, length), 0, NULL, NULL);
    cutout_check(buffer->context, code, "filling a buffer");
}

cutout_buffer *cutout_pack_image(const cutout_buffer *pixels, size_t stride, size_t height) {
    if (!cutout_can_reach(pixels, 0, 4 * stride * height))
        return NULL;
    cutout_context *context = pixels->context;
    const cutout_device *device = cutout_context_device(context);
    const size_t origin[3] = {0}, texels[3] = {stride / 4, height, 1};
    if (!device->has_images || stride % 16 || !stride || !height || texels[0] > device->max_image_width ||
        texels[1] > device->max_image_height)
        return NULL;

    cutout_buffer *image = cutout_create_image(context, texels[0], height);
    if (!image)
        return NULL;
    const cl_int code =
        clEnqueueCopyBufferToImage(context->queue, pixels->handle, image->handle, 0, origin, texels, 0, NULL, NULL);
    cutout_check(context, code, "filling an image");
    return image;
}
