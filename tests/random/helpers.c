#include "random/helpers.h"

#include <stdlib.h>
#include <string.h>

const cutout_sampler raw_words = {.distribution = CUTOUT_SAMPLE_BITS, .type = CUTOUT_TYPE_UINT32};
const cutout_sampler raw_longs = {.distribution = CUTOUT_SAMPLE_BITS, .type = CUTOUT_TYPE_UINT64};

cutout_random *new_counter_based(cutout_context *context, const char *name, uint64_t seed, size_t generators) {
    cutout_bijection bijection;
    cutout_random_key key;
    cutout_random *random = NULL;
    assert_ok(cutout_bijection_from_name(name, &bijection, &test_error));
    assert_ok(cutout_random_key_from_seed(&bijection, CUTOUT_RESERVE_IDS, seed, &key, &test_error));
    assert_ok(cutout_random_create(context, &bijection, &key, generators, &random, &test_error));
    return random;
}

cutout_random *new_mt19937(cutout_context *context, uint32_t seed) {
    cutout_random *random = NULL;
    assert_ok(cutout_random_create_mt19937(context, seed, &random, &test_error));
    return random;
}

void *draw_at(cutout_context *context, cutout_random *random, size_t generators, const cutout_sampler *sampler,
              size_t first, size_t draws) {
    enum { GUARD = 0xa5, GUARD_BYTES = 1024 };
    cutout_sampler_traits traits;
    assert_ok(cutout_sampler_describe(sampler, &traits, &test_error));
    const size_t start = first * traits.value_bytes, bytes = draws * generators * traits.value_bytes;
    const size_t total = start + bytes + GUARD_BYTES;
    unsigned char *all = malloc(total);
    cutout_buffer *buffer = cutout_buffer_upload(context, memset(all, GUARD, total), total);
    assert_ok(cutout_random_fill(random, sampler, buffer, first, draws, &test_error));
    assert_true(cutout_buffer_read(buffer, 0, total, all));
    cutout_buffer_destroy(buffer);
    for (size_t i = 0; i < start + GUARD_BYTES; i++)
        assert_int_equal(all[i < start ? i : i + bytes], GUARD);
    return memmove(all, all + start, bytes);
}

uint32_t draw_word(cutout_context *context, cutout_random *random) {
    uint32_t *words = draw_at(context, random, 1, &raw_words, 0, 1);
    const uint32_t word = *words;
    free(words);
    return word;
}

void run_probe(cutout_context *context, cutout_program *program, void *data, size_t bytes,
               const cutout_random_key *key) {
    cutout_buffer *buffer = cutout_buffer_upload(context, data, bytes);
    const cutout_arg args[] = {cutout_arg_buffer(buffer), cutout_arg_bytes(key, sizeof *key)};
    cutout_launch(program, "probe", (cutout_grid){.items = {1}, .group = {1}}, args, key ? 2 : 1);
    cutout_buffer_read(buffer, 0, bytes, data);
    cutout_buffer_destroy(buffer);
    assert_ok(cutout_context_wait(context, &test_error));
}

plain_mt19937 plain_mt19937_seed(uint32_t seed) {
    plain_mt19937 generator = {{seed}, 624};
    for (uint32_t i = 1; i < 624; i++)
        generator.x[i] = 1812433253 * (generator.x[i - 1] ^ (generator.x[i - 1] >> 30)) + i;
    return generator;
}

uint32_t plain_mt19937_next(plain_mt19937 *generator) {
    uint32_t *x = generator->x;
    if (generator->index == 624) {
        for (int i = 0; i < 624; i++) {
            const uint32_t y = (x[i] & 0x80000000) | (x[(i + 1) % 624] & 0x7fffffff);
            x[i] = x[(i + 397) % 624] ^ (y >> 1) ^ (y & 1 ? 0x9908b0df : 0);
        }
        generator->index = 0;
    }
    uint32_t y = x[generator->index++];
    y ^= y >> 11;
    y ^= (y << 7) & 0x9d2c5680;
    y ^= (y << 15) & 0xefc60000;
    return y ^ (y >> 18);
}
