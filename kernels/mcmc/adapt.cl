// How proposals learn from the chain. `done` is the number of sweeps made. The rules are listed in cutout/mcmc.h.
#include "mcmc/chain.cl"

enum { MCMC_SCAM_WAIT = 100 };

// The sweeps that the moments hold.
static inline ulong mcmc_counted(const mcmc_plan *plan, ulong done) {
    return done > plan->moments_from ? done - plan->moments_from : done;
}

static inline real mcmc_variance(const mcmc_chain *chain, int parameter, ulong counted) {
    return counted < 2 ? 0 : chain->values.squares[parameter] / (real)(counted - 1);
}

// Welford's update. The first sweep that counts replaces what was there.
static inline void mcmc_update_moments(mcmc_chain *chain, ulong counted) {
    mcmc_values *values = &chain->values;
    const real weight = 1 / (real)counted, kept = (counted > 1) ? 1 : 0, shrink = 1 - weight;
    real deviation[PARAMETERS];
    for (int i = 0; i < PARAMETERS; i++) {
        deviation[i] = values->position[i] - values->mean[i];
        values->mean[i] = counted > 1 ? values->mean[i] + weight * deviation[i] : values->position[i];
        values->squares[i] = kept * values->squares[i] + shrink * deviation[i] * deviation[i];
    }
#if HAS_COVARIANCE
    for (int i = 0; i < PARAMETERS; i++)
        for (int j = 0; j <= i; j++)
            chain->shape[mcmc_at(i, j)] = kept * chain->shape[mcmc_at(i, j)] + shrink * deviation[i] * deviation[j];
#endif
}

// The centre, and the Cholesky factor of C + epsilon I. C pools the starting covariance and the scatter. A pivot that
// rounding has all but cancelled is floored, so that the factor stays real and the chain can leave a subspace. So is
// one too small to change the position, as it is for a parameter that has not moved yet.
static inline void mcmc_update_proposal(mcmc_chain *chain, global const mcmc_tuning *tuning, ulong counted) {
    const real least_pivot = REAL_IS_DOUBLE ? 1e-14f : 1e-6f;
    const real pooled = 1 / (tuning->covariance_weight + (real)(counted ? counted - 1 : 0));
    for (int i = 0; i < PARAMETERS; i++)
        chain->shape[MCMC_CENTRE + i] = counted ? chain->values.mean[i] : chain->values.position[i];
    for (int i = 0; i < PARAMETERS; i++)
        for (int j = 0; j <= i; j++) {
            const int at = mcmc_at(i, j);
            const real entry = (tuning->covariance_weight * tuning->covariance[at] + chain->shape[at]) * pooled;
            real rest = entry;
            for (int k = 0; k < j; k++)
                rest -= mcmc_factor(chain, i, k) * mcmc_factor(chain, j, k);
            const real least_step = least_pivot * chain->shape[MCMC_CENTRE + i];
            const real pivot = fmax(rest, fmax(least_pivot * entry, least_step * least_step));
            chain->shape[MCMC_FACTOR + at] =
                j < i ? rest / mcmc_factor(chain, j, j) : sqrt(pivot + tuning->epsilons[i]);
        }
}

static inline real mcmc_next_scale(const batch_record *batch, ulong rule, global const mcmc_tuning *tuning) {
    real factor = 1;
    if (rule == MCMC_SCALING) {
        const real step = rsqrt(tuning->damping * (real)batch->number);
        factor = exp((real)batch->accepted / (real)batch->tried > tuning->target ? step : -step);
    } else if (rule == MCMC_FSL && batch->burning_in) {
        factor = sqrt((real)(batch->accepted + 1) / (real)(batch->tried - batch->accepted + 1));
    } else {
        return batch->scale;
    }
    return clamp(batch->scale * factor, MCMC_DECIMAL(1, 1000000000000000L), (real)1000);
}

static inline void mcmc_adapt_to_batch(mcmc_chain *chain, const mcmc_plan *plan, global const mcmc_tuning *tuning,
                                       const problem_data *data, ulong done) {
    for (int i = 0; i < PARAMETERS; i++) {
        const batch_record batch = {
            .parameter = i,
            .tried = (int)plan->batch_sweeps,
            .accepted = (int)(chain->counts.accepted[i] - chain->counts.accepted_before_batch[i]),
            .number = done / plan->batch_sweeps,
            .scale = chain->values.scale[i],
            .variance = mcmc_variance(chain, i, mcmc_counted(plan, done)),
            .burning_in = done <= plan->burn_in,
        };
#if HAS_ADAPT
        chain->values.scale[i] = adapt(&batch, data);
#else
        chain->values.scale[i] = mcmc_next_scale(&batch, plan->adaptation, tuning);
#endif
        chain->counts.accepted_before_batch[i] = chain->counts.accepted[i];
    }
}

// A parameter that has not moved keeps its scale: epsilon alone would freeze it.
static inline void mcmc_adapt_to_spread(mcmc_chain *chain, global const mcmc_tuning *tuning, ulong counted) {
    for (int i = 0; i < PARAMETERS; i++) {
        const real variance = mcmc_variance(chain, i, counted);
        if (variance > 0)
            chain->values.scale[i] = MCMC_DECIMAL(24, 10) * (sqrt(variance) + tuning->epsilons[i]);
    }
}

static inline void mcmc_learn(mcmc_chain *chain, const mcmc_plan *plan, global const mcmc_tuning *tuning,
                              const problem_data *data, ulong done, bool batch_ends) {
    const ulong counted = mcmc_counted(plan, done);
    mcmc_update_moments(chain, counted);
    if (HAS_COVARIANCE && done > plan->joint_from)
        return;
    if (batch_ends)
        mcmc_adapt_to_batch(chain, plan, tuning, data, done);
    if (!HAS_ADAPT && plan->adaptation == MCMC_SCAM && done > MCMC_SCAM_WAIT)
        mcmc_adapt_to_spread(chain, tuning, counted);
}
