// Blocks of memory, and a growing array of bytes.
#ifndef APP_BASE_BYTES_H
#define APP_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>

// malloc() for what may be many megabytes, all of which will be used.
void *allocate_large(size_t size);

// Starts as {0}. Running out of memory sticks, so a run of appends needs one check at its end.
typedef struct byte_array {
    unsigned char *data;
    size_t size, capacity;
    bool failed;
} byte_array;

// Makes room for `more` bytes after `size`.
bool bytes_reserve(byte_array *bytes, size_t more);

bool bytes_append(byte_array *bytes, const void *data, size_t size);

// Appends text, and leaves a zero after it that `size` does not count.
bool bytes_print(byte_array *bytes, const char *format, ...) __attribute__((format(printf, 2, 3)));

// The content as text, after the byte order mark that editors on Windows put first. Borrowed, and never null.
const char *bytes_as_text(const byte_array *bytes, size_t *length);

// Leaves {0} behind.
void bytes_free(byte_array *bytes);

#endif
