// Memory on the device. Failures are kept by the context (see context.h), and every call accepts a null buffer.
#ifndef CUTOUT_BUFFER_H
#define CUTOUT_BUFFER_H

#include <cutout/context.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cutout_buffer cutout_buffer;

// The contents start undefined. Returns null on failure. The context reuses the memory of destroyed buffers.
cutout_buffer *cutout_buffer_create(cutout_context *context, size_t bytes);

// A new buffer that holds a copy of `data`.
cutout_buffer *cutout_buffer_upload(cutout_context *context, const void *data, size_t bytes);

// Work already queued on the buffer still completes.
void cutout_buffer_destroy(cutout_buffer *buffer);

size_t cutout_buffer_size(const cutout_buffer *buffer);

// Offsets and sizes are in bytes. Reading and writing wait, and return false if anything has failed so far.
bool cutout_buffer_write(cutout_buffer *buffer, size_t offset, size_t bytes, const void *data);
bool cutout_buffer_read(const cutout_buffer *buffer, size_t offset, size_t bytes, void *data);
void cutout_buffer_copy(cutout_buffer *to, size_t to_offset, const cutout_buffer *from, size_t from_offset,
                        size_t bytes);
void cutout_buffer_fill(cutout_buffer *buffer, unsigned char byte);

// A copy of `height` rows of `stride` RGBA8 pixels as an image2d of RGBA32UI texels, four pixels each, for scoring and
// for kernels that read through compute/pixels.cl. Destroy it like a buffer. Null, with no failure, if `stride` is not
// a multiple of 16 or the device has no such image: use the buffer itself then.
cutout_buffer *cutout_pack_image(const cutout_buffer *pixels, size_t stride, size_t height);

typedef enum cutout_access { CUTOUT_READ, CUTOUT_OVERWRITE, CUTOUT_READ_WRITE } cutout_access;

// Waits, and gives the host the whole buffer until it is unmapped. Returns null if anything has failed so far.
void *cutout_buffer_map(cutout_buffer *buffer, cutout_access access);

// Does nothing unless the buffer is mapped.
void cutout_buffer_unmap(cutout_buffer *buffer);

#ifdef __cplusplus
}
#endif
#endif
