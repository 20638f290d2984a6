// One Metropolis-Hastings move of `parameter`, or of ALL_PARAMETERS. The candidate x' replaces x when
//
//     log u < log p(x') - log p(x) + log q(x | x') - log q(x' | x)
//
// so a NaN rejects. Densities are never exponentiated, and only -INFINITY lies outside the support.
#include "mcmc/chain.cl"

// Fisher and Yates's shuffle.
static inline void mcmc_order(int *order, bool shuffled, chain_stream *random) {
    for (int i = 0; i < PARAMETERS; i++) {
        const int place = shuffled && i ? (int)mul_hi(draw_word(random), (uint)i + 1) : i;
        order[i] = i;
        order[i] = order[place];
        order[place] = i;
    }
}

static inline void mcmc_gaussian_step(real *x, mcmc_chain *chain, int parameter) {
    const bool joint = HAS_COVARIANCE && parameter == ALL_PARAMETERS;
    real normals[PARAMETERS];
    for (int i = 0; i < (joint ? PARAMETERS : 1); i++)
        normals[i] = draw_normal(&chain->random);
    if (!joint) {
        x[parameter] += chain->values.scale[parameter] * normals[0];
        return;
    }
    const real spread = (real)238 / 100 * rsqrt((real)PARAMETERS);
    for (int i = 0; i < PARAMETERS; i++) {
        real step = 0;
        for (int j = 0; j <= i; j++)
            step += chain->factor[mcmc_at(i, j)] * normals[j];
        x[i] += spread * step;
    }
}

static inline real mcmc_wrap(real x, real period) {
    const real wrapped = x - period * floor(x / period);
    return wrapped >= 0 && wrapped < period ? wrapped : 0;
}

// Turns `x` from the position into a candidate, and returns log q(x | x') - log q(x' | x).
static inline real mcmc_propose(real *x, mcmc_chain *chain, int parameter, global const mcmc_tuning *tuning,
                                const problem_data *data) {
    const real *from = chain->values.position, scale = chain->values.scale[max(parameter, 0)];
#if HAS_PROPOSE
    propose(x, from, parameter, scale, data, &chain->random);
#else
    mcmc_gaussian_step(x, chain, parameter);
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
    return log_proposal(from, x, parameter, scale, data) - log_proposal(x, from, parameter, scale, data);
#else
    return 0;
#endif
}

static inline void mcmc_settle(mcmc_chain *chain, int parameter, const real *x, real prior, mcmc_total likelihood,
                               real log_q_ratio) {
    const real log_ratio = mcmc_difference(likelihood, chain->log_likelihood) + (prior - chain->log_prior);
    if (!(JOIN(random_log_, REAL)(draw_uniform(&chain->random)) < log_ratio + log_q_ratio))
        return;
    chain->log_likelihood = likelihood;
    chain->log_prior = prior;
    for (int i = 0; i < PARAMETERS; i++) {
        chain->values.position[i] = x[i];
        chain->counts.accepted[i] += parameter == i || parameter == ALL_PARAMETERS;
    }
}
