// Random123's known answers, and the order of draws, inside a caller's kernel.
#include "random/helpers.h"

#include <stdlib.h>

typedef struct probe {
    uint64_t counter[4], id, integer;                // given
    uint64_t block[4], key[4], from_int[4], next[4]; // found
    uint64_t first_uint, second_uint, first_ulong, ulong_after_uint;
} probe;

static const char source[] =
    "#include \"random/stream.cl\"\n"
    "typedef struct {\n"
    "    ulong counter[4], id, integer, block[4], key[4], from_int[4], next[4];\n"
    "    ulong first_uint, second_uint, first_ulong, ulong_after_uint;\n"
    "} data;\n"
    "kernel void probe(global data *d, ulong4 base) {\n"
    "    const random_key key = random_key_from_id(base, d->id);\n"
    "    random_counter counter;\n"
    "    for (int i = 0; i < RANDOM_WORDS; i++)\n"
    "        counter.v[i] = d->counter[i];\n"
    "    random_stream stream = random_start(key, counter);\n"
    "    d->first_uint = random_uint(&stream);\n"
    "    random_stream other = stream, fresh = random_start(key, counter);\n"
    "    d->second_uint = random_uint(&stream);\n"
    "    d->ulong_after_uint = random_ulong(&other);\n"
    "    d->first_ulong = random_ulong(&fresh);\n"
    "    const random_counter block = random_bijection(counter, key), next = random_next_counter(&stream);\n"
    "    const random_counter from_int = random_counter_from_int(d->integer);\n"
    "    for (int i = 0; i < RANDOM_WORDS; i++)\n"
    "        d->block[i] = block.v[i], d->next[i] = next.v[i], d->from_int[i] = from_int.v[i];\n"
    "    for (int i = 0; i < RANDOM_KEY_WORDS; i++)\n"
    "        d->key[i] = key.v[i];\n"
    "}\n";

static const char *const shapes[] = {"philox2x32",   "philox4x32",   "philox2x64",   "philox4x64",
                                     "threefry2x32", "threefry4x32", "threefry2x64", "threefry4x64"};

static cutout_bijection named(const char *name) {
    cutout_bijection bijection;
    assert_ok(cutout_bijection_from_name(name, &bijection, &test_error));
    return bijection;
}

static probe run(cutout_context *context, const char *name, cutout_random_key key, probe data) {
    const cutout_bijection bijection = named(name);
    run_probe(context, cutout_random_program(context, &bijection, source, NULL), &data, sizeof data, &key);
    return data;
}

static void assert_words(const uint64_t *words, const char *hex) {
    for (char *rest = NULL; *hex; hex = rest)
        assert_int_equal(*words++, strtoull(hex, &rest, 16));
}

static void zero_counter_and_key(void **state) {
    static const char *const answers[][2] = {
        {"philox2x32", "ff1dae59 6cd10df2"},
        {"philox4x32", "6627e8d5 e169c58d bc57ac4c 9b00dbd8"},
        {"philox2x64", "ca00a0459843d731 66c24222c9a845b5"},
        {"philox4x64", "16554d9eca36314c db20fe9d672d0fdc d7e772cee186176b 7e68b68aec7ba23b"},
        {"threefry2x32", "6b200159 99ba4efe"},
        {"threefry4x32", "9c6ca96a e17eae66 fc10ecd4 5256a7d8"},
        {"threefry2x64", "c2b6e3a8c2c69865 6f81ed42f350084d"},
        {"threefry4x64", "09218ebde6c85537 55941f5266d86105 4bd25e16282434dc ee29ec846bd2e40b"},
        {"philox4x32-7", "5f6fb709 0d893f64 4f121f81 4f730a48"},
        {"threefry4x32-72", "93171da6 9220326d b392b7b1 ff58a002"},
    };
    for (size_t i = 0; i < CUTOUT_COUNT(answers); i++) {
        const probe found = run(*state, answers[i][0], (cutout_random_key){{0}}, (probe){.id = 0});
        assert_words(found.block, answers[i][1]);
    }
}

static void digits_of_pi_show_the_order_of_words(void **state) {
    static const uint32_t narrow[] = {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0,
                                      0x082efa98, 0xec4e6c89, 0x452821e6, 0x38d01377, 0xbe5466cf, 0x34e90c6c,
                                      0xc0ac29b7, 0xc97c50dd, 0x3f84d5b5, 0xb5470917};
    static const char *const answers[][2] = {
        {"philox2x32", "dd7ce038 f62a4c12"},
        {"philox4x32", "d16cfe09 94fdcceb 5001e420 24126ea1"},
        {"philox2x64", "0a5e742c2997341c b0f883d38000de5d"},
        {"philox4x64", "a528f45403e61d95 38c72dbd566e9788 a5a1610e72fd18b5 57bd43b5e52b7fe6"},
        {"threefry2x32", "c4923a9c 483df7a0"},
        {"threefry4x32", "59cd1dbb b8879579 86b5d00c ac8b6d84"},
        {"threefry2x64", "263c7d30bb0f0af1 56be8361d3311526"},
        {"threefry4x64-13", "4361288ef9c1900c 8717291521782833 0d19db18c20cf47e a0b41d63ac8581e5"},
    };
    for (size_t i = 0; i < CUTOUT_COUNT(answers); i++) {
        const cutout_bijection shape = named(answers[i][0]);
        probe given = {.id = 0};
        for (size_t w = 0; w < (size_t)shape.words; w++)
            given.counter[w] = shape.word_bits == 32 ? narrow[w] : ((uint64_t)narrow[2 * w] << 32) | narrow[2 * w + 1];
        const size_t uints = (size_t)(shape.words * shape.word_bits / 32);
        cutout_random_key key;
        assert_ok(cutout_random_key_from_words(&shape, CUTOUT_WHOLE_KEY, narrow + uints,
                                               shape.family == CUTOUT_PHILOX ? uints / 2 : uints, &key, &test_error));
        const probe found = run(*state, answers[i][0], key, given);
        assert_words(found.block, answers[i][1]);
    }
}

static void the_ten_thousandth_output_of_standard_philox(void **state) {
    const cutout_random_key key = {{20111115}};
    assert_int_equal(run(*state, "philox4x32", key, (probe){.counter = {2499}}).block[3], 1955073260);
    assert_int_equal(run(*state, "philox4x64", key, (probe){.counter = {2499}}).block[3], 3409172418970261260);
}

static void keys_from_ids_are_the_same_on_host_and_device(void **state) {
    for (size_t i = 0; i < CUTOUT_COUNT(shapes); i++) {
        const cutout_bijection shape = named(shapes[i]);
        const uint64_t id = 0x1fffffff0;
        cutout_random_key base, key;
        assert_ok(cutout_random_key_from_entropy(&shape, CUTOUT_WHOLE_KEY, &base, &test_error));
        assert_ok(cutout_random_key_from_id(&shape, &base, id, &key, &test_error));
        const probe found = run(*state, shapes[i], base, (probe){.id = id});
        assert_memory_equal(found.key, key.words, sizeof key.words);
        const int last = (shape.family == CUTOUT_PHILOX ? shape.words / 2 : shape.words) - 1;
        assert_int_equal((uint32_t)(key.words[last] - base.words[last]), (uint32_t)id);
    }
}

static void counters_count_in_the_last_word_and_carry(void **state) {
    const cutout_random_key key = {{0}};
    const probe narrow = run(*state, "philox4x32", key,
                             (probe){.counter = {7, 8, UINT32_MAX, UINT32_MAX}, .integer = 0x1234567889abcdef});
    assert_words(narrow.from_int, "0 0 12345678 89abcdef");
    assert_words(narrow.next, "7 9 0 0");
    const probe wide =
        run(*state, "philox4x64", key, (probe){.counter = {7, 8, 9, UINT64_MAX}, .integer = 0xfedcba9889abcdef});
    assert_words(wide.from_int, "0 0 0 fedcba9889abcdef");
    assert_words(wide.next, "7 8 a 0");
}

static void draws_take_halves_in_order_and_reuse_no_bits(void **state) {
    const cutout_random_key key = {{5}};
    const probe wide = run(*state, "philox4x64", key, (probe){.id = 0});
    assert_int_equal(wide.first_uint, wide.block[0] & UINT32_MAX);
    assert_int_equal(wide.second_uint, wide.block[0] >> 32);
    assert_int_equal(wide.first_ulong, wide.block[0]);
    assert_int_equal(wide.ulong_after_uint, wide.block[1]);

    const probe narrow = run(*state, "philox2x32", key, (probe){.id = 0});
    const probe following = run(*state, "philox2x32", key, (probe){.counter = {0, 1}});
    assert_int_equal(narrow.first_uint, narrow.block[0]);
    assert_int_equal(narrow.first_ulong, (narrow.block[0] << 32) | narrow.block[1]);
    assert_int_equal(narrow.ulong_after_uint, (narrow.block[1] << 32) | following.block[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_counter_and_key),
        cmocka_unit_test(digits_of_pi_show_the_order_of_words),
        cmocka_unit_test(the_ten_thousandth_output_of_standard_philox),
        cmocka_unit_test(keys_from_ids_are_the_same_on_host_and_device),
        cmocka_unit_test(counters_count_in_the_last_word_and_carry),
        cmocka_unit_test(draws_take_halves_in_order_and_reuse_no_bits),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
