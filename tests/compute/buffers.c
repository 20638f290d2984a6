// Every test runs twice: on the device as it is, and as if it had memory of its own, which stages transfers.
#include "compute/driver.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static unsigned char *noise(size_t bytes, uint64_t seed) {
    unsigned char *data = malloc(bytes + sizeof seed);
    assert_non_null(data);
    for (size_t at = 0; at < bytes; at += sizeof seed)
        memcpy(data + at, &(uint64_t){next_random(&seed)}, sizeof seed);
    return data;
}

static void bytes_come_back_at_any_size_and_offset(void **state) {
    static const size_t sizes[] = {0, 1, 4099, 4 << 20, (19 << 20) + 13};
    for (size_t i = 0; i < CUTOUT_COUNT(sizes); i++) {
        const size_t size = sizes[i];
        unsigned char *data = noise(size, i), *back = noise(size + 6, 99);
        cutout_buffer *buffer = cutout_buffer_create(*state, size + 6), *copy = cutout_buffer_create(*state, size + 6);
        cutout_buffer_fill(copy, 7);
        assert_true(cutout_buffer_write(buffer, 5, size, data));
        cutout_buffer_copy(copy, 3, buffer, 5, size);
        assert_true(cutout_buffer_read(copy, 1, size + 5, back));
        assert_memory_equal(back, "\7\7", 2);
        assert_true(memcmp(back + 2, data, size) == 0);
        assert_memory_equal(back + 2 + size, "\7\7\7", 3);
        cutout_buffer_destroy(buffer);
        cutout_buffer_destroy(copy);
        free(data);
        free(back);
    }
}

static void queued_copies_are_done_after_a_wait(void **state) {
    static const size_t sizes[] = {0, 4099, (19 << 20) + 13};
    for (size_t i = 0; i < CUTOUT_COUNT(sizes); i++) {
        unsigned char *data = noise(sizes[i], i), *back = noise(sizes[i], 99);
        cutout_buffer *buffer = cutout_buffer_create(*state, sizes[i]);
        cutout_buffer_queue_write(buffer, sizes[i], data);
        cutout_buffer_queue_read(buffer, sizes[i], back);
        assert_ok(cutout_context_wait(*state, &test_error));
        assert_true(memcmp(back, data, sizes[i]) == 0);
        cutout_buffer_destroy(buffer);
        free(data);
        free(back);
    }
}

static void check_rows(cutout_context *context, cutout_rows rows) {
    const size_t host_bytes = rows.count * rows.host_stride;
    unsigned char *data = noise(host_bytes, 1), *back = noise(host_bytes, 2), *untouched = noise(host_bytes, 2);
    cutout_buffer *buffer = cutout_buffer_create(context, rows.count * rows.buffer_stride);
    assert_true(cutout_buffer_write_rows(buffer, rows, data));
    assert_true(cutout_buffer_read_rows(buffer, rows, back));
    const unsigned char *held = cutout_buffer_map(buffer, CUTOUT_READ);
    for (size_t row = 0; row < rows.count; row++) {
        const size_t start = row * rows.host_stride, end = start + rows.bytes;
        assert_true(memcmp(held + row * rows.buffer_stride, data + start, rows.bytes) == 0);
        assert_true(memcmp(back + start, data + start, rows.bytes) == 0);
        assert_true(memcmp(back + end, untouched + end, rows.host_stride - rows.bytes) == 0);
    }
    cutout_buffer_destroy(buffer);
    free(data);
    free(back);
    free(untouched);
}

static void rows_keep_their_strides(void **state) {
    check_rows(*state, (cutout_rows){3, 5, 7, 16});
    check_rows(*state, (cutout_rows){6001, 2999, 3003, 3008});
    check_rows(*state, (cutout_rows){1700, 4096, 4096, 4096});
    check_rows(*state, (cutout_rows){1, 17 << 20, 17 << 20, (17 << 20) + 16});
}

static void a_mapping_reads_and_writes_the_buffer(void **state) {
    cutout_buffer *buffer = cutout_buffer_create(*state, 4);
    char text[4];
    memcpy(cutout_buffer_map(buffer, CUTOUT_OVERWRITE), "abc", 4);
    char *mapped = cutout_buffer_map(buffer, CUTOUT_READ_WRITE);
    mapped[1] = mapped[2];
    cutout_buffer_unmap(buffer);
    assert_true(cutout_buffer_read(buffer, 0, 4, text));
    assert_string_equal(text, "acc");
    cutout_buffer_fill(buffer, 0);
    assert_string_equal(cutout_buffer_map(buffer, CUTOUT_READ), "");
    cutout_buffer_destroy(buffer);
}

static void the_first_failure_is_kept_and_then_cleared(void **state) {
    cutout_buffer *buffer = cutout_buffer_create(*state, 8);
    char bytes[8] = "";
    assert_false(cutout_buffer_write(buffer, SIZE_MAX, 2, bytes));
    assert_null(cutout_buffer_create(*state, 8));
    assert_null(cutout_buffer_map(buffer, CUTOUT_READ));
    assert_refused(cutout_context_wait(*state, &test_error), CUTOUT_ERROR_ARGUMENT, "outside a buffer of 8 bytes");
    assert_null(cutout_buffer_create(*state, SIZE_MAX));
    assert_refused(cutout_context_wait(*state, &test_error), CUTOUT_ERROR_MEMORY, "MB");
    assert_true(cutout_buffer_write(buffer, 0, 8, bytes));
    cutout_buffer_destroy(buffer);
}

static void the_pool_reuses_memory_and_stays_bounded(void **state) {
    cutout_context *context = *state;
    cutout_buffer *first = cutout_buffer_create(context, 100000);
    cl_mem memory = cutout_buffer_memory(first);
    cutout_buffer_destroy(first);
    const size_t mark = cutout_scratch_mark(context);
    assert_ptr_equal(cutout_buffer_memory(cutout_scratch(context, 99000)), memory);
    cutout_scratch_rewind(context, mark);
    for (size_t megabytes = 1; megabytes <= 100; megabytes++)
        cutout_buffer_destroy(cutout_buffer_create(context, megabytes << 20));
    assert_int_equal(context->live_bytes, 0);
    assert_true(context->idle_bytes < 220 << 20);
}

static int open_with_own_memory(void **state) {
    const int failed = open_context(state);
    if (!failed)
        ((cutout_context *)*state)->device->description.shares_host_memory = false;
    return failed;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_come_back_at_any_size_and_offset),
        cmocka_unit_test(queued_copies_are_done_after_a_wait),
        cmocka_unit_test(rows_keep_their_strides),
        cmocka_unit_test(a_mapping_reads_and_writes_the_buffer),
        cmocka_unit_test(the_first_failure_is_kept_and_then_cleared),
        cmocka_unit_test(the_pool_reuses_memory_and_stays_bounded),
    };
    return cmocka_run_group_tests(tests, open_context, close_context) +
           cmocka_run_group_tests(tests, open_with_own_memory, close_context);
}
