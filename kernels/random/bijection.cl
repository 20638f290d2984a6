// One of Random123's bijections, with its keys and counters. cutout_random_program() picks it; without that it is
// Philox4x64-10.
#ifndef RANDOM_ROUNDS
#define RANDOM_THREEFRY 0
#define RANDOM_WORDS 4
#define RANDOM_WORD_BITS 64
#define RANDOM_ROUNDS 10
#endif

#include "random/random123.cl"

#include "Random123/philox.h"

#if RANDOM_THREEFRY
#include "Random123/threefry.h"
#define RANDOM_PASTE(words, bits, suffix) threefry##words##x##bits##suffix
#define RANDOM_KEY_WORDS RANDOM_WORDS
#else
#define RANDOM_PASTE(words, bits, suffix) philox##words##x##bits##suffix
#define RANDOM_KEY_WORDS (RANDOM_WORDS / 2)
#endif
#define RANDOM_NAME(words, bits, suffix) RANDOM_PASTE(words, bits, suffix)

#if RANDOM_WORD_BITS == 32
typedef uint random_word;
#else
typedef ulong random_word;
#endif

// Structs whose one member is the array of words, v.
typedef RANDOM_NAME(RANDOM_WORDS, RANDOM_WORD_BITS, _ctr_t) random_counter;
typedef RANDOM_NAME(RANDOM_WORDS, RANDOM_WORD_BITS, _key_t) random_key;

// The 32-bit draws in a block.
#define RANDOM_BLOCK_UINTS (RANDOM_WORDS * RANDOM_WORD_BITS / 32)

// `base` is a cutout_random_key, passed to the kernel by value.
static inline random_key random_key_from_id(ulong4 base, ulong id) {
#if RANDOM_WORD_BITS == 32
    const uint4 narrow = as_uint8(base).even; // from a cast, compilers would do the rounds in 64 bits
    const uint words[4] = {narrow.x, narrow.y, narrow.z, narrow.w};
#else
    const ulong words[4] = {base.x, base.y, base.z, base.w};
#endif
    random_key key;
#pragma unroll
    for (int i = 0; i < RANDOM_KEY_WORDS; i++)
        key.v[i] = words[i] + (i == RANDOM_KEY_WORDS - 1 ? (random_word)id : 0);
    return key;
}

// The last word is the least significant.
static inline random_counter random_counter_add(random_counter counter, ulong blocks) {
#pragma unroll
    for (int i = RANDOM_WORDS - 1; i >= 0; i--) {
        const random_word before = counter.v[i];
        counter.v[i] += (random_word)blocks;
        blocks = (RANDOM_WORD_BITS == 32 ? blocks >> 32 : 0) + (counter.v[i] < before);
    }
    return counter;
}

static inline random_counter random_counter_from_int(ulong value) {
    const random_counter zero = {{0}};
    return random_counter_add(zero, value);
}

// The block of random words at a counter.
static inline random_counter random_bijection(random_counter counter, random_key key) {
    return RANDOM_NAME(RANDOM_WORDS, RANDOM_WORD_BITS, _R)(RANDOM_ROUNDS, counter, key);
}

// The 32-bit draws of a block: a 64-bit word gives its low half first.
static inline void random_block_uints(random_counter counter, random_key key, uint uints[RANDOM_BLOCK_UINTS]) {
    const random_counter block = random_bijection(counter, key);
    const int per_word = RANDOM_WORD_BITS / 32;
#pragma unroll
    for (int i = 0; i < RANDOM_BLOCK_UINTS; i++)
        uints[i] = (uint)(block.v[i / per_word] >> (32 * (i % per_word)));
}

// Two successive 32-bit draws as one of 64 bits: a 64-bit word as it was, or the first 32-bit word as the high half.
static inline ulong random_join(uint first, uint second) {
    return RANDOM_WORD_BITS == 32 ? ((ulong)first << 32) | second : ((ulong)second << 32) | first;
}
