// A chain's state. The records in global memory are laid out as engine/mcmc/sampler.h says.
#include "mcmc/total.cl"

// A constant to the precision of `real`, since a device without doubles allows no double literal.
#define MCMC_DECIMAL(digits, divisor) ((real)(digits) / (real)(divisor))

typedef struct mcmc_counts {
    ulong words_used;
    ulong accepted[PARAMETERS], accepted_before_batch[PARAMETERS];
} mcmc_counts;

typedef struct mcmc_values {
    real spare_normal;
    real position[PARAMETERS], scale[PARAMETERS];
    real mean[PARAMETERS], squares[PARAMETERS]; // Welford's moments
} mcmc_values;

// With a covariance, the values are followed by the chain's shape: the scatter matrix and the proposal's Cholesky
// factor, both lower triangles packed by rows, and the proposal's centre.
enum {
    MCMC_TRIANGLE = PARAMETERS * (PARAMETERS + 1) / 2,
    MCMC_FACTOR = MCMC_TRIANGLE,
    MCMC_CENTRE = 2 * MCMC_TRIANGLE,
    MCMC_SHAPE = HAS_COVARIANCE ? MCMC_CENTRE + PARAMETERS : 0,
    MCMC_VALUES = sizeof(mcmc_values) / sizeof(real),
    MCMC_RECORD = MCMC_VALUES + MCMC_SHAPE,
};

// The settings that are real numbers.
typedef struct mcmc_tuning {
    real target, damping, covariance_weight, independence;
    real periods[PARAMETERS], epsilons[PARAMETERS];
    real covariance[MCMC_TRIANGLE]; // absent without HAS_COVARIANCE
} mcmc_tuning;

// A small shape is copied to private memory for the launch; a large one would overflow it.
#define MCMC_PRIVATE_SHAPE (HAS_COVARIANCE && PARAMETERS <= 8)

typedef struct mcmc_chain {
    mcmc_counts counts;
    mcmc_values values;
#if MCMC_PRIVATE_SHAPE
    real shape[MCMC_SHAPE];
#else
    global real *shape;
#endif
    chain_stream random;
    mcmc_total log_likelihood;
    real log_prior;
} mcmc_chain;

// `index` is the chain's among all of the batch.
static inline void mcmc_load_chain(mcmc_chain *chain, ulong index, const mcmc_plan *plan,
                                   global const mcmc_counts *counts, global real *values) {
    global real *record = values + index * MCMC_RECORD;
    chain->counts = counts[index];
    chain->values = *(global const mcmc_values *)record;
#if MCMC_PRIVATE_SHAPE
    for (int i = 0; i < MCMC_SHAPE; i++)
        chain->shape[i] = record[MCMC_VALUES + i];
#else
    chain->shape = record + MCMC_VALUES;
#endif
    const uint2 owner = (uint2)((uint)(index % plan->chains), (uint)(plan->first_problem + index / plan->chains));
    const chain_stream block_start = {chain->counts.words_used / 4 * 4, (uint4)0, random_philox_key(plan->seed), owner,
                                      chain->values.spare_normal};
    chain->random = block_start;
    while (chain->random.words_used < chain->counts.words_used)
        draw_word(&chain->random);
}

static inline void mcmc_store_chain(mcmc_chain *chain, ulong index, global mcmc_counts *counts, global real *values) {
    global real *record = values + index * MCMC_RECORD;
    chain->counts.words_used = chain->random.words_used;
    chain->values.spare_normal = chain->random.spare_normal;
    counts[index] = chain->counts;
    *(global mcmc_values *)record = chain->values;
#if MCMC_PRIVATE_SHAPE
    for (int i = 0; i < MCMC_SHAPE; i++)
        record[MCMC_VALUES + i] = chain->shape[i];
#endif
}

static inline int mcmc_at(int row, int column) {
    return row * (row + 1) / 2 + column;
}

static inline real mcmc_factor(const mcmc_chain *chain, int row, int column) {
    return chain->shape[MCMC_FACTOR + mcmc_at(row, column)];
}
