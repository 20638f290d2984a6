// One Metropolis-Hastings move of `parameter`, or of ALL_PARAMETERS. The candidate x' replaces x when
//
//     log u < log p(x') - log p(x) + log q(x | x') - log q(x' | x)
//
// so a NaN rejects. Densities are never exponentiated, and only -INFINITY lies outside the support.
#include "mcmc/chain.cl"

// For positive, finite x; much faster than a CPU driver's own.
static inline real mcmc_log(real x) {
    return JOIN(random_log_, REAL)(x);
}

// Fisher and Yates's shuffle.
static inline void mcmc_order(int *order, bool shuffled, chain_stream *random) {
    for (int i = 0; i < PARAMETERS; i++) {
        const int place = (shuffled && i > 0) ? (int)mul_hi(draw_word(random), (uint)i + 1) : i;
        order[i] = i;
        order[i] = order[place];
        order[place] = i;
    }
}

// The squared distance of the position from the proposal's centre, in standard deviations.
static inline real mcmc_distance(const mcmc_chain *chain) {
    real whitened[PARAMETERS], squares = 0;
    for (int i = 0; i < PARAMETERS; i++) {
        real rest = chain->values.position[i] - chain->shape[MCMC_CENTRE + i];
        for (int j = 0; j < i; j++)
            rest -= mcmc_factor(chain, i, j) * whitened[j];
        whitened[i] = rest / mcmc_factor(chain, i, i);
        squares += whitened[i] * whitened[i];
    }
    return squares;
}

// Student's t is a normal over sqrt(chi-squared / freedom), and a chi-squared is -2 log of a product of uniforms.
enum { MCMC_FREEDOM = 8 };

static inline real mcmc_student_stretch(chain_stream *random) {
    real product = 1;
    for (int i = 0; i < MCMC_FREEDOM / 2; i++)
        product *= draw_uniform(random);
    return rsqrt(-2 * mcmc_log(product) / MCMC_FREEDOM);
}

// A random walk from the position, or an independent draw about the centre. Returns as mcmc_propose().
static inline real mcmc_joint_step(real *x, mcmc_chain *chain, real independence) {
    const bool independent = independence > 0 && draw_uniform(&chain->random) < independence;
    const real stretch =
        independent ? mcmc_student_stretch(&chain->random) : MCMC_DECIMAL(238, 100) * rsqrt((real)PARAMETERS);
    real steps[PARAMETERS], squares = 0;
    for (int i = 0; i < PARAMETERS; i++) {
        steps[i] = stretch * draw_normal(&chain->random);
        squares += steps[i] * steps[i];
    }
    for (int i = 0; i < PARAMETERS; i++) {
        real step = 0;
        for (int j = 0; j <= i; j++)
            step += mcmc_factor(chain, i, j) * steps[j];
        x[i] = (independent ? chain->shape[MCMC_CENTRE + i] : x[i]) + step;
    }
    if (!independent)
        return 0;
    return (MCMC_FREEDOM + PARAMETERS) * mcmc_log((MCMC_FREEDOM + squares) / (MCMC_FREEDOM + mcmc_distance(chain))) / 2;
}

static inline real mcmc_wrap(real x, real period) {
    const real wrapped = x - period * floor(x / period);
    return (wrapped >= 0 && wrapped < period) ? wrapped : 0;
}

// Turns `x` from the position into a candidate, and returns log q(x | x') - log q(x' | x). Indexing by
// `parameter` would move the chain out of a GPU's registers. Until the chain has `settled` its mean is a poor centre,
// and rejected independent draws would only shrink the covariance.
static inline real mcmc_propose(real *x, mcmc_chain *chain, int parameter, bool settled,
                                global const mcmc_tuning *tuning, const problem_data *data) {
    const real *from = chain->values.position;
    real scale = chain->values.scale[0], log_q_ratio = 0;
    for (int i = 0; i < PARAMETERS; i++)
        scale = (i == parameter) ? chain->values.scale[i] : scale;
#if HAS_PROPOSE
    propose(x, from, parameter, scale, data, &chain->random);
#else
    if (HAS_COVARIANCE && parameter == ALL_PARAMETERS) {
        log_q_ratio = mcmc_joint_step(x, chain, settled ? tuning->independence : 0);
    } else {
        const real step = scale * draw_normal(&chain->random);
        for (int i = 0; i < PARAMETERS; i++)
            x[i] += (i == parameter) ? step : 0;
    }
#endif
#if HAS_PERIODS
    for (int i = 0; i < PARAMETERS; i++)
        if (tuning->periods[i] > 0 && x[i] != from[i])
            x[i] = mcmc_wrap(x[i], tuning->periods[i]);
#endif
#if HAS_FOLD
    fold(x, data);
#endif
#if HAS_LOG_PROPOSAL
    log_q_ratio += log_proposal(from, x, parameter, scale, data) - log_proposal(x, from, parameter, scale, data);
#endif
    return log_q_ratio;
}

// What is known of a candidate ahead of its likelihood.
typedef struct mcmc_move {
    int parameter;
    real log_prior, log_q_ratio;
} mcmc_move;

static inline void mcmc_settle(mcmc_chain *chain, mcmc_move move, const real *x, mcmc_total likelihood) {
    const real log_ratio = mcmc_difference(likelihood, chain->log_likelihood) + (move.log_prior - chain->log_prior);
    if (!(mcmc_log(draw_uniform(&chain->random)) < log_ratio + move.log_q_ratio))
        return;
    chain->log_likelihood = likelihood;
    chain->log_prior = move.log_prior;
    for (int i = 0; i < PARAMETERS; i++) {
        chain->values.position[i] = x[i];
        chain->counts.accepted[i] += (move.parameter == i || move.parameter == ALL_PARAMETERS);
    }
}
