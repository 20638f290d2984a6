// A chain's state. The records in global memory are laid out as engine/mcmc/sampler.h says.
#include "mcmc/total.cl"

enum { MCMC_TRIANGLE = HAS_COVARIANCE ? PARAMETERS * (PARAMETERS + 1) / 2 : 0 };

typedef struct mcmc_counts {
    ulong words_used;
    ulong accepted[PARAMETERS], accepted_before_batch[PARAMETERS];
} mcmc_counts;

typedef struct mcmc_values {
    real spare_normal;
    real position[PARAMETERS], scale[PARAMETERS];
    real mean[PARAMETERS], squares[PARAMETERS]; // Welford's moments
} mcmc_values;

// The values are followed by two lower triangles, packed by rows.
enum { MCMC_RECORD = sizeof(mcmc_values) / sizeof(real) + 2 * MCMC_TRIANGLE };

// The settings that are real numbers.
typedef struct mcmc_tuning {
    real target, damping, covariance_weight;
    real periods[PARAMETERS], epsilons[PARAMETERS];
    real covariance[MCMC_TRIANGLE + 1];
} mcmc_tuning;

// Small triangles are copied to private memory for the launch; large ones would overflow it.
#ifndef MCMC_PRIVATE_TRIANGLES
#define MCMC_PRIVATE_TRIANGLES (PARAMETERS <= 12)
#endif

typedef struct mcmc_chain {
    mcmc_counts counts;
    mcmc_values values;
#if MCMC_PRIVATE_TRIANGLES
    real scatter[MCMC_TRIANGLE + 1], factor[MCMC_TRIANGLE + 1];
#else
    global real *scatter, *factor;
#endif
    chain_stream random;
    mcmc_total log_likelihood;
    real log_prior;
} mcmc_chain;

static inline void mcmc_load_chain(mcmc_chain *chain, global const mcmc_counts *counts, global real *record, ulong seed,
                                   uint2 owner) {
    global real *triangles = record + MCMC_RECORD - 2 * MCMC_TRIANGLE;
    chain->counts = *counts;
    chain->values = *(global const mcmc_values *)record;
#if MCMC_PRIVATE_TRIANGLES
    for (int i = 0; i < MCMC_TRIANGLE; i++) {
        chain->scatter[i] = triangles[i];
        chain->factor[i] = triangles[MCMC_TRIANGLE + i];
    }
#else
    chain->scatter = triangles;
    chain->factor = triangles + MCMC_TRIANGLE;
#endif
    const chain_stream block_start = {chain->counts.words_used / 4 * 4, (uint4)0, random_philox_key(seed), owner,
                                      chain->values.spare_normal};
    chain->random = block_start;
    while (chain->random.words_used < chain->counts.words_used)
        draw_word(&chain->random);
}

static inline void mcmc_store_chain(mcmc_chain *chain, global mcmc_counts *counts, global real *record) {
    chain->counts.words_used = chain->random.words_used;
    chain->values.spare_normal = chain->random.spare_normal;
    *counts = chain->counts;
    *(global mcmc_values *)record = chain->values;
#if MCMC_PRIVATE_TRIANGLES
    global real *triangles = record + MCMC_RECORD - 2 * MCMC_TRIANGLE;
    for (int i = 0; i < MCMC_TRIANGLE; i++) {
        triangles[i] = chain->scatter[i];
        triangles[MCMC_TRIANGLE + i] = chain->factor[i];
    }
#endif
}

static inline int mcmc_at(int row, int column) {
    return row * (row + 1) / 2 + column;
}
