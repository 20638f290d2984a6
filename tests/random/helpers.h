// What the tests of random numbers share: short ways to draw, and plain generators to compare with.
#ifndef TESTS_RANDOM_HELPERS_H
#define TESTS_RANDOM_HELPERS_H

#include "compute/compute.h"
#include "support/support.h"

extern const cutout_sampler raw_words, raw_longs;

// `name` is a bijection's; its key is the seed's.
cutout_random *new_counter_based(cutout_context *context, const char *name, uint64_t seed, size_t generators);
cutout_random *new_mt19937(cutout_context *context, uint32_t seed);

// The values of one fill, for free(). It starts at value `first` of a buffer, whose other bytes must stay as they are.
void *draw_at(cutout_context *context, cutout_random *random, size_t generators, const cutout_sampler *sampler,
              size_t first, size_t draws);

// The next 32-bit draw of a single generator.
uint32_t draw_word(cutout_context *context, cutout_random *random);

// Runs kernel `probe` on one item, with `bytes` of `data` to read and overwrite, then a key if there is one.
void run_probe(cutout_context *context, cutout_program *program, void *data, size_t bytes,
               const cutout_random_key *key);

// MT19937 as it was published: blocks twisted in place.
typedef struct plain_mt19937 {
    uint32_t x[624];
    int index;
} plain_mt19937;

plain_mt19937 plain_mt19937_seed(uint32_t seed);
uint32_t plain_mt19937_next(plain_mt19937 *generator);

#endif
