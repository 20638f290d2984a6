// Bulk fills from counter-based generators, against Random123 on the host.
#include "random/helpers.h"

#include <Random123/philox.h>
#include <stdlib.h>

enum { SEED = 77 };

static const cutout_sampler unit_floats = {CUTOUT_SAMPLE_UNIFORM, CUTOUT_TYPE_FLOAT, .as.uniform = {0, 1}};

static uint32_t philox_word(uint64_t id, uint64_t first_block, size_t draw) {
    const uint64_t block = first_block + draw / 8;
    const philox4x64_ctr_t counter = {{0, 0, block < first_block, block}};
    const philox4x64_key_t key = {{SEED, id}};
    return (uint32_t)(philox4x64(counter, key).v[draw % 8 / 2] >> (draw % 2 * 32));
}

static void assert_fill(cutout_context *context, cutout_random *random, size_t generators, uint64_t first_block,
                        size_t first, size_t draws) {
    uint32_t *words = draw_at(context, random, generators, &raw_words, first, draws);
    for (size_t i = 0; i < draws * generators; i++)
        assert_int_equal(words[i], philox_word(i % generators, first_block, i / generators));
    free(words);
}

static void every_layout_gives_each_generator_its_own_stream(void **state) {
    static const size_t layouts[][2] = {{1, 1},  {1, 8},   {1, 19001}, {2, 700},  {3, 333},
                                        {9, 50}, {16, 64}, {17, 41},   {130, 19}, {300, 1}};
    for (size_t i = 0; i < CUTOUT_COUNT(layouts); i++) {
        const size_t generators = layouts[i][0], draws = layouts[i][1];
        cutout_random *random = new_counter_based(*state, "philox4x64", SEED, generators);
        assert_fill(*state, random, generators, 0, 0, draws);
        assert_fill(*state, random, generators, (draws + 7) / 8, 3, draws);
        cutout_random_destroy(random);
    }
}

static void a_long_draw_joins_two_narrow_words_high_half_first(void **state) {
    enum { GENERATORS = 20, DRAWS = 7 };
    cutout_random *random = new_counter_based(*state, "philox4x32", SEED, GENERATORS);
    uint64_t *values = draw_at(*state, random, GENERATORS, &raw_longs, 1, DRAWS);
    for (uint32_t i = 0; i < GENERATORS * DRAWS; i++) {
        const philox4x32_ctr_t counter = {{0, 0, 0, i / GENERATORS / 2}};
        const philox4x32_ctr_t block = philox4x32(counter, ((philox4x32_key_t){{SEED, i % GENERATORS}}));
        const uint32_t *pair = block.v + i / GENERATORS % 2 * 2;
        assert_int_equal(values[i], ((uint64_t)pair[0] << 32) | pair[1]);
    }
    free(values);
    cutout_random_destroy(random);
}

static void nine_floats_move_the_counter_by_two(void **state) {
    cutout_random *random = new_counter_based(*state, "philox4x64", SEED, 2);
    float *values = draw_at(*state, random, 2, &unit_floats, 0, 9);
    for (size_t i = 0; i < 18; i++)
        assert_true(values[i] == (float)(philox_word(i % 2, 0, i / 2) >> 8) * 0x1p-24F);
    free(values);
    uint64_t counters[8];
    assert_ok(cutout_random_read_state(random, counters, sizeof counters, &test_error));
    assert_memory_equal(counters, ((const uint64_t[]){0, 0, 0, 2, 0, 0, 0, 2}), sizeof counters);
    cutout_random_destroy(random);
}

static void one_generator_takes_samplers_in_turn(void **state) {
    cutout_random *random = new_counter_based(*state, "philox4x64", SEED, 1);
    assert_fill(*state, random, 1, 0, 0, 8);
    float *value = draw_at(*state, random, 1, &unit_floats, 0, 1);
    assert_true(*value == (float)(philox_word(0, 1, 0) >> 8) * 0x1p-24F);
    assert_fill(*state, random, 1, 2, 0, 8);
    free(value);
    cutout_random_destroy(random);
}

static void written_counters_resume_and_carry(void **state) {
    const uint64_t starts[] = {UINT32_MAX - 200, UINT64_MAX - 200};
    cutout_random *random = new_counter_based(*state, "philox4x64", SEED, 1);
    for (size_t i = 0; i < CUTOUT_COUNT(starts); i++) {
        const uint64_t counter[4] = {0, 0, 0, starts[i]};
        assert_ok(cutout_random_write_state(random, counter, sizeof counter, &test_error));
        assert_fill(*state, random, 1, starts[i], 0, 40000);
    }
    cutout_random_destroy(random);
}

static void discards_copies_and_reseeding(void **state) {
    cutout_random *random = new_counter_based(*state, "philox4x64", 1, 5), *copy = NULL;
    assert_ok(cutout_random_discard(random, 99, &test_error));
    assert_ok(cutout_random_reseed(random, SEED, &test_error));
    assert_ok(cutout_random_discard(random, 9, &test_error));
    assert_ok(cutout_random_copy(random, &copy, &test_error));
    assert_ok(cutout_random_discard(random, UINT64_MAX, &test_error));
    assert_fill(*state, random, 5, 2 + (UINT64_C(1) << 61), 0, 10);
    assert_fill(*state, copy, 5, 2, 0, 10);
    cutout_random_destroy(copy);
    cutout_random_destroy(random);
}

static void wrong_arguments_are_named_and_change_nothing(void **state) {
    const cutout_bijection narrow = {CUTOUT_PHILOX, 4, 32, 0};
    const cutout_random_key wide_key = {{UINT64_MAX}};
    cutout_random *random = NULL;
    assert_refused(cutout_random_create(*state, NULL, &wide_key, 0, &random, &test_error), CUTOUT_ERROR_ARGUMENT,
                   "generators");
    assert_refused(cutout_random_create(*state, &narrow, &wide_key, 1, &random, &test_error), CUTOUT_ERROR_ARGUMENT,
                   "key is larger");
    random = new_counter_based(*state, "philox4x64", SEED, 4);
    cutout_buffer *out = cutout_buffer_create(*state, 8 * sizeof(uint32_t));
    const size_t ranges[][2] = {{0, 3}, {1, 2}, {9, 0}, {SIZE_MAX, 1}, {0, SIZE_MAX / 4 + 1}};
    for (size_t i = 0; i < CUTOUT_COUNT(ranges); i++)
        assert_refused(cutout_random_fill(random, &raw_words, out, ranges[i][0], ranges[i][1], &test_error),
                       CUTOUT_ERROR_ARGUMENT, "out holds 8");
    assert_refused(cutout_random_fill(random, &raw_words, NULL, 0, 1, &test_error), CUTOUT_ERROR_ARGUMENT, "out");
    assert_refused(cutout_random_fill(random, NULL, out, 0, 1, &test_error), CUTOUT_ERROR_ARGUMENT, "sampler");
    assert_refused(cutout_random_write_state(random, &wide_key, 8, &test_error), CUTOUT_ERROR_ARGUMENT, "bytes");
    assert_fill(*state, random, 4, 0, 0, 2);
    cutout_buffer_destroy(out);
    cutout_random_destroy(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_each_generator_its_own_stream),
        cmocka_unit_test(a_long_draw_joins_two_narrow_words_high_half_first),
        cmocka_unit_test(nine_floats_move_the_counter_by_two),
        cmocka_unit_test(one_generator_takes_samplers_in_turn),
        cmocka_unit_test(written_counters_resume_and_carry),
        cmocka_unit_test(discards_copies_and_reseeding),
        cmocka_unit_test(wrong_arguments_are_named_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
