#include "base/bytes.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool bytes_reserve(byte_array *bytes, size_t more) {
    if (bytes->failed || (bytes->data && more <= bytes->capacity - bytes->size))
        return !bytes->failed;
    const size_t needed = bytes->size + more, doubled = 2 * bytes->capacity + 64;
    const size_t capacity = needed > doubled ? needed : doubled;
    unsigned char *data = more < SIZE_MAX / 4 ? realloc(bytes->data, capacity) : NULL;
    bytes->failed = !data;
    if (data) {
        bytes->data = data;
        bytes->capacity = capacity;
    }
    return !bytes->failed;
}

bool bytes_append(byte_array *bytes, const void *data, size_t size) {
    if (size && bytes_reserve(bytes, size)) {
        memcpy(bytes->data + bytes->size, data, size);
        bytes->size += size;
    }
    return !bytes->failed;
}

bool bytes_print(byte_array *bytes, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, args);
    va_end(args);
    if (length == SIZE_MAX || !bytes_reserve(bytes, length + 1))
        return false;
    va_start(args, format);
    vsnprintf((char *)bytes->data + bytes->size, length + 1, format, args);
    va_end(args);
    bytes->size += length;
    return true;
}

void bytes_free(byte_array *bytes) {
    free(bytes->data);
    *bytes = (byte_array){0};
}
