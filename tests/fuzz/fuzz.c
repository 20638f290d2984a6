#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

app_error fuzz_error;

void check_promise(bool kept, const char *promise) {
    if (!kept) {
        fprintf(stderr, "broken promise: %s\n", promise);
        abort();
    }
}

bool accepted(bool done) {
    require(done || (fuzz_error.code != APP_DONE && fuzz_error.message[0]));
    fuzz_error.code = APP_DONE;
    fuzz_error.message[0] = '\0';
    return done;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    byte_array file = {.data = calloc(size + 1, 1), .size = size, .capacity = size + 1};
    memcpy(file.data, data, size);
    fuzz(&file);
    bytes_free(&file);
    return 0;
}

// Random bytes seldom leave JSON well-formed, so half of the changes to it put an awkward value in a value's place.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    static const char *const values[] = {
        "0",       "-1",         "2",       "0.5",         "1e-320",
        "1e30",    "-1e308",     "65536",   "2147483647",  "9223372036854775807",
        "null",    "true",       "[]",      "{}",          "[[0]]",
        "[0,0,0]", "\"\"",       "\"-\"",   "\"\\\\xE9\"", "\"\\\\x\"",
        "\"%n\"",  "\"a/../b\"", "\"\\n\"", "\"0/0\"",
    };
    if (!size || (data[0] != '{' && data[0] != '[') || rand_r(&seed) % 2)
        return LLVMFuzzerMutate(data, size, capacity);
    size_t start = (size_t)rand_r(&seed) % size;
    while (start < size && !strchr(":[,", data[start++]))
        continue;
    size_t end = start;
    for (int depth = 0; end < size && (depth || !strchr(",]}", data[end])); end++)
        depth += (data[end] == '[' || data[end] == '{') - (data[end] == ']' || data[end] == '}');
    const char *value = values[(size_t)rand_r(&seed) % (sizeof values / sizeof *values)];
    const size_t length = strlen(value);
    if (size - (end - start) + length > capacity)
        return size;
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, value, length); // NOLINT(bugprone-not-null-terminated-result): the input is bytes
    return size - (end - start) + length;
}
