// What a model's source can use. The host defines PARAMETERS and REAL_IS_DOUBLE.
#include "compute/real.cl"
#include "random/philox.cl"

#include "mcmc/plan.h"

enum { ALL_PARAMETERS = -1 };

// Passing over a log_proposal() that was not switched on would bias the draws unseen, so it clashes with this name.
#if !HAS_LOG_PROPOSAL
#define log_proposal log_proposal_needs_hooks_log_proposal_set
enum { log_proposal };
#endif

// What adapt() is told.
typedef struct batch_record {
    int parameter, tried, accepted;
    ulong number;
    real scale, variance;
    bool burning_in;
} batch_record;

// A chain's own random numbers: the Philox counter is (block, chain, problem). It uses every word of a block and both
// normals of a pair, so its place is all that a resumed chain needs.
typedef struct chain_stream {
    ulong words_used;
    uint4 block; // turned so that x is the next word
    uint2 key, owner;
    real spare_normal; // NaN if there is none
} chain_stream;

static inline uint draw_word(chain_stream *random) {
    if (random->words_used % 4 == 0) {
        const ulong number = random->words_used / 4;
        random->block = random_philox((uint4)((uint)number, (uint)(number >> 32), random->owner), random->key);
    }
    const uint word = random->block.x;
    random->block = random->block.yzwx;
    random->words_used++;
    return word;
}

#if REAL_IS_DOUBLE
typedef ulong mcmc_bits;
#else
typedef uint mcmc_bits;
#endif

static inline mcmc_bits mcmc_draw_bits(chain_stream *random) {
    const uint first = draw_word(random);
#if REAL_IS_DOUBLE
    return upsample(first, draw_word(random));
#else
    return first;
#endif
}

// Never 0 or 1.
static inline real draw_uniform(chain_stream *random) {
    return JOIN(random_open_, REAL)(mcmc_draw_bits(random));
}

static inline real draw_normal(chain_stream *random) {
    const real spare = random->spare_normal;
    random->spare_normal = NAN;
    if (!isnan(spare))
        return spare;
    const mcmc_bits first = mcmc_draw_bits(random), second = mcmc_draw_bits(random);
    const JOIN(REAL, 2) pair = JOIN(JOIN(random_normal_, REAL), s)(first, second);
    random->spare_normal = pair.y;
    return pair.x;
}
