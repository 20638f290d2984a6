// What the fuzz targets share. Each defines fuzz(), and aborts through require() if a parser breaks its promise.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "base/bytes.h"
#include "base/error.h"

#include <stdint.h>

// The input comes as file_read() gives it: with a zero after it, and nothing more.
void fuzz(const byte_array *file);

#define require(condition) check_promise(condition, #condition)
void check_promise(bool kept, const char *promise);

// Where calls under accepted() put their error.
extern app_error fuzz_error;

// Passes on whether a call worked, and requires a failure to have come with a code and a message.
bool accepted(bool done);

// libFuzzer's side.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

#endif
