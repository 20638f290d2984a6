// Shapes and keys, on the host.
#include "random/helpers.h"

#include <string.h>

static const cutout_bijection philox2x32 = {CUTOUT_PHILOX, 2, 32, 0}, philox2x64 = {CUTOUT_PHILOX, 2, 64, 0};
static const cutout_bijection philox4x32 = {CUTOUT_PHILOX, 4, 32, 0}, threefry4x64 = {CUTOUT_THREEFRY, 4, 64, 0};

static cutout_random_key seeded(const cutout_bijection *bijection, cutout_id_space ids, uint64_t seed) {
    cutout_random_key key;
    assert_ok(cutout_random_key_from_seed(bijection, ids, seed, &key, &test_error));
    return key;
}

static bool differ(cutout_random_key a, cutout_random_key b) {
    return memcmp(a.words, b.words, sizeof a.words) != 0;
}

static void every_bit_of_a_seed_counts(void **state) {
    (void)state;
    for (int i = 0; i < 16; i++) {
        const cutout_bijection shape = {i & 4 ? CUTOUT_THREEFRY : CUTOUT_PHILOX, i & 2 ? 4 : 2, i & 1 ? 64 : 32, 0};
        const cutout_id_space ids = i == 0 || i & 8 ? CUTOUT_WHOLE_KEY : CUTOUT_RESERVE_IDS;
        for (int bit = 0; bit < 64; bit++)
            assert_true(differ(seeded(&shape, ids, 123), seeded(&shape, ids, 123 ^ (UINT64_C(1) << bit))));
    }
    assert_true(differ(seeded(&philox2x64, CUTOUT_RESERVE_IDS, 123), seeded(&philox2x64, CUTOUT_RESERVE_IDS, 456)));
}

static void a_seed_fills_the_key_unless_ids_are_reserved(void **state) {
    (void)state;
    const uint64_t seed = 0x1122334455667788;
    assert_false(differ(seeded(NULL, CUTOUT_RESERVE_IDS, seed), (cutout_random_key){{seed}}));
    assert_false(differ(seeded(&philox2x64, CUTOUT_WHOLE_KEY, seed), (cutout_random_key){{seed}}));
    assert_false(differ(seeded(&philox4x32, CUTOUT_WHOLE_KEY, seed), (cutout_random_key){{0x55667788, 0x11223344}}));
    assert_false(differ(seeded(&philox2x64, CUTOUT_RESERVE_IDS, 123), (cutout_random_key){{UINT64_C(123) << 32}}));
    assert_int_equal(seeded(&philox4x32, CUTOUT_RESERVE_IDS, seed).words[1], 0);
    cutout_random_key key;
    assert_refused(cutout_random_key_from_seed(&philox2x32, CUTOUT_RESERVE_IDS, 1, &key, &test_error),
                   CUTOUT_ERROR_ARGUMENT, "no room to reserve");
}

static void entropy_fills_just_the_free_words(void **state) {
    (void)state;
    cutout_random_key one, other;
    assert_ok(cutout_random_key_from_entropy(&threefry4x64, CUTOUT_RESERVE_IDS, &one, &test_error));
    assert_ok(cutout_random_key_from_entropy(&threefry4x64, CUTOUT_RESERVE_IDS, &other, &test_error));
    for (int i = 0; i < 3; i++)
        assert_int_not_equal(one.words[i], other.words[i]);
    assert_int_equal(one.words[3], 0);
}

static void explicit_words_must_fit_exactly(void **state) {
    (void)state;
    const uint32_t words[] = {1, 2, 3, 4};
    cutout_random_key key;
    assert_ok(cutout_random_key_from_words(NULL, CUTOUT_RESERVE_IDS, words, 2, &key, &test_error));
    assert_false(differ(key, (cutout_random_key){{0x100000002}}));
    assert_refused(cutout_random_key_from_words(NULL, CUTOUT_RESERVE_IDS, words, 4, &key, &test_error),
                   CUTOUT_ERROR_ARGUMENT, "count is 4");
}

static void names_and_rounds_are_checked(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int rounds;
    } good[] = {{"philox4x64", 10},   {"philox2x32-1", 1},     {"philox4x32-12", 12},
                {"threefry2x64", 20}, {"threefry2x32-32", 32}, {"threefry4x64-72", 72}};
    static const char *const bad[][2] = {
        {"philox4x32-13", "rounds"}, {"threefry2x64-33", "rounds"}, {"threefry4x32-73", "rounds"},
        {"philox4x32-0", "name"},    {"philox4x32-", "name"},       {"philox4x32-7x", "name"},
        {"philox3x32", "name"},      {"philox4x321", "name"},       {"", "name"}};
    cutout_bijection bijection;
    for (size_t i = 0; i < CUTOUT_COUNT(good); i++) {
        assert_ok(cutout_bijection_from_name(good[i].name, &bijection, &test_error));
        assert_int_equal(bijection.rounds, good[i].rounds);
    }
    for (size_t i = 0; i < CUTOUT_COUNT(bad); i++)
        assert_refused(cutout_bijection_from_name(bad[i][0], &bijection, &test_error), CUTOUT_ERROR_ARGUMENT,
                       bad[i][1]);
    cutout_random_key key;
    bijection = cutout_bijection_defaults();
    bijection.word_bits = 16;
    assert_refused(cutout_random_key_from_seed(&bijection, CUTOUT_WHOLE_KEY, 1, &key, &test_error),
                   CUTOUT_ERROR_ARGUMENT, "word_bits");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bit_of_a_seed_counts),
        cmocka_unit_test(a_seed_fills_the_key_unless_ids_are_reserved),
        cmocka_unit_test(entropy_fills_just_the_free_words),
        cmocka_unit_test(explicit_words_must_fit_exactly),
        cmocka_unit_test(names_and_rounds_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
