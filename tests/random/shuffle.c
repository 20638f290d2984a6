// Shuffles, against a plain Fisher-Yates loop on the same draws.
#include "random/helpers.h"

#include <stdlib.h>
#include <string.h>

enum { ELEMENT_BYTES = 3, MARGIN = 7 };

typedef struct element {
    unsigned char bytes[ELEMENT_BYTES];
} element;

static void assert_shuffles(cutout_context *context, cutout_random *random, size_t generators, size_t count) {
    const size_t total = MARGIN + count + MARGIN;
    element *expected = malloc(total * sizeof(element)), *found = malloc(total * sizeof(element));
    for (size_t i = 0; i < total; i++)
        expected[i] = (element){{(unsigned char)i, (unsigned char)(i >> 8), (unsigned char)~i}};
    cutout_buffer *buffer = cutout_buffer_upload(context, expected, total * sizeof(element));
    cutout_random *twin = NULL;
    assert_ok(cutout_random_copy(random, &twin, &test_error));
    assert_ok(cutout_random_shuffle(random, buffer, sizeof(element), MARGIN, count, &test_error));
    assert_true(cutout_buffer_read(buffer, 0, total * sizeof(element), found));

    uint64_t *draws = draw_at(context, twin, generators, &raw_longs, 0, (count + generators - 1) / generators);
    for (size_t i = 0; i < count; i++) {
        const size_t place = ((draws[i] >> 32) * (i + 1) + (((draws[i] & UINT32_MAX) * (i + 1)) >> 32)) >> 32;
        const element moved = expected[MARGIN + i];
        expected[MARGIN + i] = expected[MARGIN + place];
        expected[MARGIN + place] = moved;
    }
    assert_memory_equal(found, expected, total * sizeof(element));
    free(draws);
    free(found);
    free(expected);
    cutout_random_destroy(twin);
    cutout_buffer_destroy(buffer);
}

static void it_equals_the_serial_shuffle(void **state) {
    static const size_t counts[] = {0, 1, 2, 3, 100, 4500};
    cutout_random *twister = new_mt19937(*state, 1), *several = new_counter_based(*state, "philox4x32", 1, 3);
    for (size_t i = 0; i < CUTOUT_COUNT(counts); i++)
        assert_shuffles(*state, twister, 1, counts[i]);
    assert_shuffles(*state, several, 3, 100);
    cutout_random_destroy(twister);
    cutout_random_destroy(several);
}

static void a_range_outside_the_buffer_is_refused(void **state) {
    cutout_random *random = new_mt19937(*state, 1);
    cutout_buffer *buffer = cutout_buffer_create(*state, 40);
    assert_refused(cutout_random_shuffle(random, buffer, 4, 1, 10, &test_error), CUTOUT_ERROR_ARGUMENT, "elements");
    assert_refused(cutout_random_shuffle(random, buffer, 0, 0, 10, &test_error), CUTOUT_ERROR_ARGUMENT,
                   "element_bytes");
    cutout_buffer_destroy(buffer);
    cutout_random_destroy(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_equals_the_serial_shuffle),
        cmocka_unit_test(a_range_outside_the_buffer_is_refused),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
