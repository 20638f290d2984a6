// What the files of engine/random share.
#ifndef CUTOUT_RANDOM_RANDOM_H
#define CUTOUT_RANDOM_RANDOM_H

#include "compute/compute.h"

#include <cutout/random.h>

struct cutout_random {
    cutout_context *context;
    bool is_mt19937;
    size_t generators;
    cutout_buffer *state;
    // Counter-based generators only. Many work items read each counter, so a fill writes `next_state`, and they swap.
    cutout_buffer *next_state;
    cutout_bijection bijection;
    cutout_random_key key;
    // Composing and finding a program is most of the host's part in a small fill, so the last one is kept.
    struct {
        cutout_distribution distribution;
        cutout_number_type type;
        cutout_program *program; // null: none
    } last_fill;
};

// Checks a bijection, which may be null, and writes it out with its defaults.
cutout_status cutout_resolve_bijection(const cutout_bijection *given, cutout_bijection *bijection, cutout_error *error);

static inline size_t block_uints(const cutout_bijection *bijection) {
    return (size_t)(bijection->words * bijection->word_bits / 32);
}

// Whether a key has no bits beyond those of a resolved bijection's.
bool cutout_key_fits(const cutout_bijection *bijection, const cutout_random_key *key);

// CUTOUT_RESERVE_IDS where a resolved bijection has room for that.
cutout_id_space cutout_safest_id_space(const cutout_bijection *bijection);

// A sampler as random/sampler.cl takes it.
typedef struct device_sampler {
    cutout_sampler_traits traits;
    uint64_t parameters[2];
    cutout_buffer *table; // scratch, or null
} device_sampler;

// These two take a sampler that cutout_sampler_describe() has passed. The source, for free(), is that of the whole
// program, with the generator's fill from `kernel_file`.
char *cutout_sampler_source(cutout_context *context, const cutout_sampler *sampler, cutout_sampler_traits traits,
                            const char *kernel_file);
device_sampler cutout_sampler_arguments(cutout_context *context, const cutout_sampler *sampler,
                                        cutout_sampler_traits traits);

static inline bool is_real_type(cutout_number_type type) {
    return type == CUTOUT_TYPE_FLOAT || type == CUTOUT_TYPE_DOUBLE;
}

static inline size_t type_bytes(cutout_number_type type) {
    static const size_t sizes[] = {
        [CUTOUT_TYPE_UINT8] = 1, [CUTOUT_TYPE_UINT16] = 2, [CUTOUT_TYPE_UINT32] = 4, [CUTOUT_TYPE_UINT64] = 8,
        [CUTOUT_TYPE_INT8] = 1,  [CUTOUT_TYPE_INT16] = 2,  [CUTOUT_TYPE_INT32] = 4,  [CUTOUT_TYPE_INT64] = 8,
        [CUTOUT_TYPE_FLOAT] = 4, [CUTOUT_TYPE_DOUBLE] = 8,
    };
    return sizes[type];
}

// These queue work, and record failures in the context.
void cutout_counter_fill(cutout_random *random, cutout_program *program, const device_sampler *sampler,
                         cutout_buffer *out, size_t first, size_t draws);
void cutout_counter_discard(cutout_random *random, uint64_t words);
cutout_program *cutout_mt19937_program(const cutout_random *random, const char *source);
void cutout_mt19937_seed(cutout_random *random, uint32_t seed);
void cutout_mt19937_fill(cutout_random *random, cutout_program *program, const device_sampler *sampler,
                         cutout_buffer *out, size_t first, size_t draws);
void cutout_mt19937_discard(cutout_random *random, uint64_t words);

// Whether a state gives only zeros, on which a sampler that rejects would never end.
bool cutout_mt19937_is_stuck(const void *state);

enum { MT_DEGREE = 19937 };

// Lists the exponents of t^power modulo MT19937's characteristic polynomial, ascending, and returns their number.
int cutout_mt19937_jump_terms(uint64_t power, uint16_t exponents[MT_DEGREE]);

#endif
