// Moving the caller's images to and from the device.
#include "segment/photo.h"

// Kernels index pixels with 32-bit integers.
static const size_t max_pixels = (size_t)1 << 30;

int cutout_format_size(cutout_format format) {
    return format == CUTOUT_GREY ? 1 : format == CUTOUT_RGB || format == CUTOUT_BGR ? 3 : 4;
}

static size_t row_bytes(const cutout_image *image) {
    return (size_t)image->width * (size_t)cutout_format_size(image->format);
}

static size_t host_stride(const cutout_image *image) {
    return image->stride ? image->stride : row_bytes(image);
}

unsigned char *cutout_image_row(const cutout_image *image, int y) {
    return (unsigned char *)image->pixels + (size_t)y * host_stride(image);
}

bool cutout_check_image(cutout_context *context, const cutout_image *image, const char *name) {
    if (!image || (!image->pixels && !image->buffer)) {
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s has no pixels", name);
        return false;
    }
    if (image->width < 1 || image->height < 1 || round_up(image->width, MOST_LANES) * image->height > max_pixels)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s is %dx%d, and must have from 1 to %zu pixels", name,
                    image->width, image->height, max_pixels);
    else if ((unsigned)image->format > CUTOUT_BGRA)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s has the unknown format %d", name, (int)image->format);
    else if (host_stride(image) < row_bytes(image))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s has a stride of %zu bytes, less than its rows of %zu", name,
                    image->stride, row_bytes(image));
    else if (!image->pixels &&
             (cutout_buffer_context(image->buffer) != context || cutout_buffer_is_image(image->buffer)))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s must be in a plain buffer of this context", name);
    return !cutout_failed(context);
}

bool cutout_check_grey(cutout_context *context, const cutout_image *image, const char *name) {
    if (cutout_check_image(context, image, name) && image->format != CUTOUT_GREY)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s must have the format CUTOUT_GREY", name);
    return !cutout_failed(context);
}

static cutout_rows rows_of(const cutout_image *image) {
    const size_t padded = round_up(image->width, MOST_LANES) * (size_t)cutout_format_size(image->format);
    return (cutout_rows){image->height, row_bytes(image), host_stride(image), padded};
}

static cutout_buffer *upload(cutout_context *context, const cutout_image *image) {
    const cutout_rows rows = rows_of(image);
    cutout_buffer *buffer = cutout_buffer_create(context, rows.buffer_stride * rows.count);
    if (image->pixels)
        cutout_buffer_write_rows(buffer, rows, image->pixels);
    else
        cutout_buffer_import_rows(buffer, rows, image->buffer);
    return buffer;
}

cutout_buffer *cutout_upload_grey(cutout_context *context, const cutout_image *image, const char *name) {
    return cutout_check_grey(context, image, name) ? upload(context, image) : NULL;
}

cutout_buffer *cutout_upload_colours(cutout_context *context, const cutout_image *image, const char *name) {
    if (!cutout_check_image(context, image, name))
        return NULL;
    cutout_buffer *bytes = upload(context, image);
    if (image->format == CUTOUT_RGBA)
        return bytes;
    const int stride = (int)round_up(image->width, MOST_LANES);
    cutout_buffer *pixels = cutout_buffer_create(context, sizeof(uint32_t) * stride * image->height);
    CUTOUT_LAUNCH(cutout_program_file(context, "segment/import.cl"), "pack_rgba",
                  cutout_grid_rows(context, stride, image->height, 1), cutout_arg_buffer(bytes), cutout_arg_int(stride),
                  cutout_arg_int(cutout_format_size(image->format)),
                  cutout_arg_int(image->format == CUTOUT_BGR || image->format == CUTOUT_BGRA),
                  cutout_arg_buffer(pixels));
    cutout_buffer_destroy(bytes);
    return pixels;
}

void cutout_download(const cutout_buffer *plane, const cutout_image *image) {
    if (image->pixels)
        cutout_buffer_read_rows(plane, rows_of(image), image->pixels);
    else
        cutout_buffer_export_rows(plane, rows_of(image), image->buffer);
}

void cutout_download_grey(cutout_context *context, const cutout_buffer *plane, int width, int height,
                          const cutout_image *image, const char *name) {
    if (!cutout_check_grey(context, image, name))
        return;
    if (image->width != width || image->height != height)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s is %dx%d, but the result is %dx%d", name, image->width,
                    image->height, width, height);
    cutout_download(plane, image);
}
