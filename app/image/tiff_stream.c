#include "image/tiff_stream.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

static tmsize_t read_bytes(thandle_t handle, void *data, tmsize_t wanted) {
    tiff_stream *stream = handle;
    const size_t left = stream->at < stream->bytes.size ? stream->bytes.size - stream->at : 0;
    const size_t size = (size_t)wanted < left ? (size_t)wanted : left;
    stream->ran_out |= size < (size_t)wanted;
    if (size)
        memcpy(data, stream->bytes.data + stream->at, size);
    stream->at += size;
    return (tmsize_t)size;
}

static tmsize_t write_bytes(thandle_t handle, void *data, tmsize_t size) {
    tiff_stream *stream = handle;
    byte_array *bytes = &stream->bytes;
    const size_t end = stream->at + (size_t)size;
    if (end > bytes->size) {
        if (!bytes_reserve(bytes, end - bytes->size))
            return -1;
        memset(bytes->data + bytes->size, 0, end - bytes->size); // a seek may have left a gap
        bytes->size = end;
    }
    memcpy(bytes->data + stream->at, data, (size_t)size);
    stream->at = end;
    return size;
}

static toff_t seek(thandle_t handle, toff_t offset, int origin) {
    tiff_stream *stream = handle;
    stream->at = offset + (origin == SEEK_CUR ? stream->at : origin == SEEK_END ? stream->bytes.size : 0);
    return stream->at;
}

static toff_t size_of(thandle_t handle) {
    return ((tiff_stream *)handle)->bytes.size;
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

static void __attribute__((format(printf, 3, 0)))
keep_error(thandle_t handle, const char *module, const char *format, va_list args) {
    (void)module;
    tiff_stream *stream = handle;
    if (stream)
        vsnprintf(stream->message, sizeof stream->message, format, args);
}

// Before libtiff 4.5, handlers can only be set for the whole process.
static void install_handlers(void) {
    TIFFSetWarningHandler(NULL);
    TIFFSetErrorHandler(NULL);
    TIFFSetErrorHandlerExt(keep_error);
}

TIFF *tiff_open(tiff_stream *stream, const char *mode) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_handlers);
    return TIFFClientOpen("TIFF", mode, stream, read_bytes, write_bytes, seek, close_nothing, size_of, NULL, NULL);
}
