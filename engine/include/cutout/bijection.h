// The counter-based generators Philox and Threefry, from Random123: their shapes, their keys, and their use in the
// caller's own kernels. All but cutout_random_program() are safe on any thread.
#ifndef CUTOUT_BIJECTION_H
#define CUTOUT_BIJECTION_H

#include <cutout/kernel.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cutout_bijection_family { CUTOUT_PHILOX, CUTOUT_THREEFRY } cutout_bijection_family;

// A keyed map from a counter to a block of random words. Wherever one is taken, null means the default.
typedef struct cutout_bijection {
    cutout_bijection_family family; // default Philox, whose key is half the counter's size; Threefry's is as large
    int words;                      // in a counter and a block: 2 or 4 (default)
    int word_bits;                  // 32 or 64 (default)
    int rounds; // Philox 1 to 12; Threefry 1 to 72, or to 32 with 2 words; 0 (default) means 10 and 20
} cutout_bijection;

cutout_bijection cutout_bijection_defaults(void);

// Reads a name such as "philox4x32" or, with its rounds, "threefry4x64-13".
cutout_status cutout_bijection_from_name(const char *name, cutout_bijection *bijection, cutout_error *error);

// A key's words, each in an element of its own, then zeros. A kernel takes it by value as a ulong4.
typedef struct cutout_random_key {
    uint64_t words[4];
} cutout_random_key;

// A generator's id is added to the last word of the key, so ids can turn one key into another. Reserving room for ids
// prevents that: the last word is left zero (Philox2x64: its low half). Philox2x32 has no room to spare.
typedef enum cutout_id_space { CUTOUT_RESERVE_IDS, CUTOUT_WHOLE_KEY } cutout_id_space;

// The seed becomes the first 64-bit word, or the first two 32-bit words, low half first. Where only 32 bits are free,
// the high half is mixed into the low one.
cutout_status cutout_random_key_from_seed(const cutout_bijection *bijection, cutout_id_space ids, uint64_t seed,
                                          cutout_random_key *key, cutout_error *error);

// Fills the free bits from the operating system.
cutout_status cutout_random_key_from_entropy(const cutout_bijection *bijection, cutout_id_space ids,
                                             cutout_random_key *key, cutout_error *error);

// `count` 32-bit words that fill the free bits exactly. Of two in a 64-bit word, the first is the high half.
cutout_status cutout_random_key_from_words(const cutout_bijection *bijection, cutout_id_space ids,
                                           const uint32_t *words, size_t count, cutout_random_key *key,
                                           cutout_error *error);

// The key of generator `id`, as random_key_from_id() gives it in a kernel.
cutout_status cutout_random_key_from_id(const cutout_bijection *bijection, const cutout_random_key *base, uint64_t id,
                                        cutout_random_key *key, cutout_error *error);

// cutout_program_build() for a source in which `#include "random/stream.cl"` stands for this bijection. The option
// -DRANDOM_DOUBLE=1 makes its samplers double. Returns null on failure, which the context keeps.
cutout_program *cutout_random_program(cutout_context *context, const cutout_bijection *bijection, const char *source,
                                      const char *options);

#ifdef __cplusplus
}
#endif
#endif
