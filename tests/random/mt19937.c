// MT19937 fills, against known answers and the published algorithm.
#include "random/helpers.h"

#include <math.h>
#include <stdlib.h>

static void assert_continues(cutout_context *context, cutout_random *random, plain_mt19937 *plain, size_t first,
                             size_t count) {
    uint32_t *words = draw_at(context, random, 1, &raw_words, first, count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(words[i], plain_mt19937_next(plain));
    free(words);
}

static void known_outputs(void **state) {
    static const uint32_t at[][2] = {{1, 3499211612},    {2, 581869302},     {3, 3890346734},   {6, 4161255391},
                                     {623, 2227348307},  {624, 4020325887},  {625, 4178893912}, {626, 610818241},
                                     {1001, 2500741117}, {1248, 2538210759}, {1249, 358555951}, {10000, 4123659995}};
    static const uint32_t first[][2] = {{0, 2357136044}, {1, 1791095845}, {42, 1608637542}, {4294967295, 419326371}};
    cutout_random *random = new_mt19937(*state, CUTOUT_MT19937_DEFAULT_SEED);
    uint32_t *words = draw_at(*state, random, 1, &raw_words, 0, 10000);
    for (size_t i = 0; i < CUTOUT_COUNT(at); i++)
        assert_int_equal(words[at[i][0] - 1], at[i][1]);
    free(words);
    for (size_t i = 0; i < CUTOUT_COUNT(first); i++) {
        assert_ok(cutout_random_reseed(random, first[i][0], &test_error));
        assert_int_equal(draw_word(*state, random), first[i][1]);
    }
    assert_refused(cutout_random_reseed(random, UINT64_C(1) << 32, &test_error), CUTOUT_ERROR_ARGUMENT, "seed");
    cutout_random_destroy(random);
}

static void fills_continue_across_blocks_and_honour_offsets(void **state) {
    static const size_t pairs[][2] = {{400, 400}, {624, 1}, {1, 624}, {0, 227}, {4479, 2}, {4481, 3}};
    for (size_t i = 0; i < CUTOUT_COUNT(pairs); i++) {
        cutout_random *random = new_mt19937(*state, (uint32_t)i);
        plain_mt19937 plain = plain_mt19937_seed((uint32_t)i);
        assert_continues(*state, random, &plain, 0, pairs[i][0]);
        assert_continues(*state, random, &plain, 70001, pairs[i][1]);
        cutout_random_destroy(random);
    }
}

static void short_discards_cross_blocks(void **state) {
    static const size_t distances[] = {624, 0, 1, 623, 625, 5000};
    cutout_random *random = new_mt19937(*state, 9);
    plain_mt19937 plain = plain_mt19937_seed(9);
    for (size_t i = 0; i < CUTOUT_COUNT(distances); i++) {
        assert_ok(cutout_random_discard(random, distances[i], &test_error));
        for (size_t skipped = 0; skipped < distances[i]; skipped++)
            plain_mt19937_next(&plain);
        assert_continues(*state, random, &plain, 0, 700);
    }
    cutout_random_destroy(random);
}

static void copies_own_their_words(void **state) {
    cutout_random *original = new_mt19937(*state, 4), *copy = NULL;
    cutout_random *assigned = new_counter_based(*state, "philox4x64", 1, 3);
    plain_mt19937 plain = plain_mt19937_seed(4);
    assert_continues(*state, original, &plain, 0, 100);
    assert_ok(cutout_random_copy(original, &copy, &test_error));
    assert_ok(cutout_random_assign(assigned, original, &test_error));
    assert_ok(cutout_random_assign(assigned, assigned, &test_error));
    assert_ok(cutout_random_reseed(original, 42, &test_error));
    assert_int_equal(draw_word(*state, original), 1608637542);
    cutout_random_destroy(original);
    plain_mt19937 twin = plain;
    assert_continues(*state, copy, &plain, 0, 700);
    assert_continues(*state, assigned, &twin, 0, 700);
    cutout_random_destroy(copy);
    cutout_random_destroy(assigned);
}

static void a_saved_state_resumes(void **state) {
    uint32_t saved[624] = {0x7fffffff};
    cutout_random *random = new_mt19937(*state, 6), *resumed = new_mt19937(*state, 0);
    assert_refused(cutout_random_write_state(random, saved, sizeof saved, &test_error), CUTOUT_ERROR_DOMAIN, "zeros");
    plain_mt19937 plain = plain_mt19937_seed(6);
    assert_continues(*state, random, &plain, 0, 33);
    assert_int_equal(cutout_random_state_bytes(random), sizeof saved);
    assert_ok(cutout_random_read_state(random, saved, sizeof saved, &test_error));
    assert_ok(cutout_random_write_state(resumed, saved, sizeof saved, &test_error));
    assert_continues(*state, resumed, &plain, 0, 700);
    cutout_random_destroy(random);
    cutout_random_destroy(resumed);
}

// Its private array must not be shared by the lanes of vector code.
static void a_transform_gives_another_type(void **state) {
    static const char source[] =
        "typedef struct { ushort high, low, byte; } parts;\n"
        "parts transform(uint word) {\n"
        "    const uint bytes[4] = {word & 255, (word >> 8) & 255, (word >> 16) & 255, word >> 24};\n"
        "    const parts made = {word >> 16, word, bytes[word % 4]};\n"
        "    return made;\n"
        "}";
    cutout_sampler sampler = {CUTOUT_SAMPLE_TRANSFORM, .as.transform = {source, "parts", 3 * sizeof(uint16_t)}};
    cutout_random *random = new_mt19937(*state, 8);
    plain_mt19937 plain = plain_mt19937_seed(8);
    uint16_t(*parts)[3] = draw_at(*state, random, 1, &sampler, 5, 700);
    for (int i = 0; i < 700; i++) {
        const uint32_t word = plain_mt19937_next(&plain);
        const uint16_t expected[] = {(uint16_t)(word >> 16), (uint16_t)word, (word >> (8 * (word % 4))) & 255};
        assert_memory_equal(parts[i], expected, sizeof expected);
    }
    free(parts);

    cutout_buffer *out = cutout_buffer_create(*state, 64);
    sampler.as.transform.value_bytes = 4;
    assert_refused(cutout_random_fill(random, &sampler, out, 0, 1, &test_error), CUTOUT_ERROR_BUILD, "value_bytes");
    sampler.as.transform.source = "\nnonsense here;";
    assert_refused(cutout_random_fill(random, &sampler, out, 0, 1, &test_error), CUTOUT_ERROR_BUILD, "nonsense");
    assert_ok(cutout_random_fill(random, &sampler, out, 0, 0, &test_error)); // nothing is built, let alone launched
    assert_continues(*state, random, &plain, 0, 1);
    cutout_buffer_destroy(out);
    cutout_random_destroy(random);
}

// This range rejects a quarter of the words.
static void rejection_stops_where_a_serial_loop_would(void **state) {
    const uint32_t count = 3U << 30;
    const cutout_sampler sampler = {CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_UINT32, .as.integer = {0, count, false}};
    cutout_random *random = new_mt19937(*state, 2);
    plain_mt19937 plain = plain_mt19937_seed(2);
    uint32_t *values = draw_at(*state, random, 1, &sampler, 1, 5000);
    for (int i = 0; i < 5000;) {
        const uint64_t product = (uint64_t)plain_mt19937_next(&plain) * count;
        if ((uint32_t)product >= (UINT64_C(1) << 32) % count)
            assert_int_equal(values[i++], product >> 32);
    }
    free(values);
    assert_continues(*state, random, &plain, 0, 3);
    cutout_random_destroy(random);
}

static void an_odd_fill_of_normals_uses_a_whole_pair(void **state) {
    const cutout_sampler sampler = {CUTOUT_SAMPLE_NORMAL, CUTOUT_TYPE_FLOAT, .as.normal = {1, 2}};
    cutout_random *random = new_mt19937(*state, 3);
    plain_mt19937 plain = plain_mt19937_seed(3);
    assert_continues(*state, random, &plain, 0, 1);
    float *values = draw_at(*state, random, 1, &sampler, 0, 701);
    for (int i = 0; i < 701; i += 2) {
        const double radius = sqrt(-2 * log((plain_mt19937_next(&plain) >> 8) * 0x1p-24));
        const double angle = 2 * M_PI * (plain_mt19937_next(&plain) >> 8) * 0x1p-24;
        assert_near(values[i], 1 + 2 * radius * cos(angle), 1e-5);
        if (i < 700)
            assert_near(values[i + 1], 1 + 2 * radius * sin(angle), 1e-5);
    }
    free(values);
    assert_continues(*state, random, &plain, 0, 3);
    cutout_random_destroy(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_outputs),
        cmocka_unit_test(fills_continue_across_blocks_and_honour_offsets),
        cmocka_unit_test(short_discards_cross_blocks),
        cmocka_unit_test(copies_own_their_words),
        cmocka_unit_test(a_saved_state_resumes),
        cmocka_unit_test(a_transform_gives_another_type),
        cmocka_unit_test(rejection_stops_where_a_serial_loop_would),
        cmocka_unit_test(an_odd_fill_of_normals_uses_a_whole_pair),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
