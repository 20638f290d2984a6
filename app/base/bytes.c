#include "base/bytes.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

void *allocate_large(size_t size) {
#ifdef MADV_HUGEPAGE
    // Touching a large photo's memory a small page at a time takes a third as long as decoding it.
    enum { HUGE_PAGE = 2 << 20 };
    void *block;
    if (size >= 2 * (size_t)HUGE_PAGE && posix_memalign(&block, HUGE_PAGE, size) == 0) {
        madvise(block, size, MADV_HUGEPAGE);
        return block;
    }
#endif
    return malloc(size);
}

bool bytes_reserve(byte_array *bytes, size_t more) {
    if (bytes->failed || (bytes->data && more <= bytes->capacity - bytes->size))
        return !bytes->failed;
    const size_t needed = bytes->size + more, doubled = 2 * bytes->capacity + 64;
    const size_t capacity = needed > doubled ? needed : doubled;
    unsigned char *data = NULL;
    if (more < SIZE_MAX / 4)
        data = bytes->data ? realloc(bytes->data, capacity) : allocate_large(capacity);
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

const char *bytes_as_text(const byte_array *bytes, size_t *length) {
    static const unsigned char mark[] = {0xef, 0xbb, 0xbf};
    const size_t start = bytes->size >= sizeof mark && memcmp(bytes->data, mark, sizeof mark) == 0 ? sizeof mark : 0;
    *length = bytes->size - start;
    return bytes->data ? (const char *)bytes->data + start : "";
}

void bytes_free(byte_array *bytes) {
    free(bytes->data);
    *bytes = (byte_array){0};
}
