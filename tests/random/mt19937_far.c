// MT19937 far along its stream: long fills and jumps.
#include "random/helpers.h"

#include <stdlib.h>

static void the_millionth_output_by_filling_and_by_jumping(void **state) {
    cutout_random *random = new_mt19937(*state, CUTOUT_MT19937_DEFAULT_SEED);
    uint32_t *words = draw_at(*state, random, 1, &raw_words, 0, 1000000);
    assert_int_equal(words[999999], 1063718465);
    assert_int_equal(draw_word(*state, random), 3135507266);
    free(words);
    assert_ok(cutout_random_reseed(random, CUTOUT_MT19937_DEFAULT_SEED, &test_error));
    assert_ok(cutout_random_discard(random, 999999, &test_error));
    assert_int_equal(draw_word(*state, random), 1063718465);
    assert_int_equal(draw_word(*state, random), 3135507266);
    cutout_random_destroy(random);
}

static void jumps_land_where_stepping_does(void **state) {
    static const uint32_t distances[] = {19936, 19937, 19938, 39875, 12345678};
    cutout_random *random = new_mt19937(*state, 11);
    plain_mt19937 plain = plain_mt19937_seed(11);
    for (size_t i = 0; i < CUTOUT_COUNT(distances); i++) {
        assert_ok(cutout_random_discard(random, distances[i], &test_error));
        uint32_t *words = draw_at(*state, random, 1, &raw_words, 0, 624);
        for (uint32_t step = 0; step < distances[i] + 624; step++) {
            const uint32_t word = plain_mt19937_next(&plain);
            if (step >= distances[i])
                assert_int_equal(words[step - distances[i]], word);
        }
        free(words);
    }
    cutout_random_destroy(random);
}

static void huge_jumps_add_up(void **state) {
    const uint64_t part = 0x9e3779b97f4a7c15;
    cutout_random *at_once = new_mt19937(*state, 12), *in_two = new_mt19937(*state, 12);
    assert_ok(cutout_random_discard(at_once, UINT64_MAX, &test_error));
    assert_ok(cutout_random_discard(in_two, part, &test_error));
    assert_ok(cutout_random_discard(in_two, UINT64_MAX - part, &test_error));
    for (int i = 0; i < 3; i++)
        assert_int_equal(draw_word(*state, at_once), draw_word(*state, in_two));
    cutout_random_destroy(at_once);
    cutout_random_destroy(in_two);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_millionth_output_by_filling_and_by_jumping),
        cmocka_unit_test(jumps_land_where_stepping_does),
        cmocka_unit_test(huge_jumps_add_up),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
