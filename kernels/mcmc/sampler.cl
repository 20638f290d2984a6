// The sampler's kernel, which follows the model's source. A work group holds TEAMS chains of TEAM items each.
//
// A launch begins by scoring the position as its step -1. No density is stored, so it cannot matter where one launch
// ends and the next begins, and the model is compiled in once.
#include "mcmc/adapt.cl"
#include "mcmc/likelihood.cl"
#include "mcmc/move.cl"

// The caller gets doubles, and the device widens far faster than the host.
#if HAS_DOUBLES
typedef double mcmc_output;
#else
typedef float mcmc_output;
#endif

// Either array may be null. A draw's densities are the prior, the likelihood, and what rounding took from that.
static inline void mcmc_store_draw(const mcmc_chain *chain, ulong draw, global mcmc_output *samples,
                                   global mcmc_output *densities) {
    if (samples)
        for (int i = 0; i < PARAMETERS; i++)
            samples[draw * PARAMETERS + i] = chain->values.position[i];
    if (densities) {
        const real rounded = mcmc_rounded(chain->log_likelihood);
        const real lost = mcmc_difference(chain->log_likelihood, mcmc_total_of(rounded));
        densities[3 * draw] = chain->log_prior;
        densities[3 * draw + 1] = rounded;
        densities[3 * draw + 2] = lost;
    }
}

static inline real mcmc_density(const mcmc_chain *chain) {
    return chain->log_prior + mcmc_rounded(chain->log_likelihood);
}

kernel void mcmc_run(mcmc_plan plan, global const uchar *inputs, global mcmc_counts *counts, global real *values,
                     global mcmc_output *samples, global mcmc_output *densities, global uint *faults) {
    local mcmc_team teams[TEAMS];
    const int team = get_local_id(0) / TEAM, member = get_local_id(0) % TEAM;
    // Teams past the last chain stay for the barriers.
    const ulong slot = get_global_id(0) / TEAM, index = min(slot, plan.problems * plan.chains - 1);
    const bool leads = member == 0 && slot == index;
    const uint problem = (uint)(index / plan.chains);
    problem_data data;
    mcmc_open_data(&data, inputs, &plan, problem);
    global const mcmc_tuning *tuning = (global const mcmc_tuning *)inputs;

    mcmc_chain chain;
    if (leads)
        mcmc_load_chain(&chain, counts + index, values + index * MCMC_RECORD, plan.seed,
                        (uint2)((uint)(index % plan.chains), (uint)data.problem));
#if HAS_START
    if (leads && plan.model_starts && plan.first_sweep == 0)
        start(chain.values.position, &data, &chain.random);
#endif

    ulong draw = (max(plan.first_sweep, plan.draws_from) - plan.draws_from) / plan.draw_period;
    ulong batch_end = (plan.first_sweep / plan.batch_sweeps + 1) * plan.batch_sweeps;
    for (ulong sweep = plan.first_sweep; sweep < plan.end_sweep; sweep++) {
        const bool joint = sweep >= plan.joint_from, batch_begins = sweep + plan.batch_sweeps == batch_end;
        int order[PARAMETERS];
        if (leads && !joint)
            mcmc_order(order, plan.shuffled, &chain.random);
#if HAS_COVARIANCE
        if (leads && (sweep == plan.joint_from || (joint && batch_begins && plan.adaptation != MCMC_FIXED)))
            mcmc_update_proposal(&chain, tuning, mcmc_counted(&plan, sweep));
#endif

        for (int step = sweep == plan.first_sweep ? -1 : 0; step < (joint ? 1 : PARAMETERS); step++) {
            real x[MCMC_POINT], prior = -INFINITY, log_q_ratio = 0;
            int parameter = ALL_PARAMETERS;
            if (leads) {
                for (int i = 0; i < PARAMETERS; i++)
                    x[i] = chain.values.position[i];
                if (step >= 0) {
                    parameter = joint ? ALL_PARAMETERS : order[step];
                    log_q_ratio = mcmc_propose(x, &chain, parameter, sweep >= plan.burn_in / 2, tuning, &data);
                }
#if DERIVED
                derive(x, &data);
#endif
                prior = log_prior(x, &data);
            }
            const mcmc_total likelihood = mcmc_likelihood(x, prior > -INFINITY, &data, teams + team, member);
            if (leads && step >= 0) {
                mcmc_settle(&chain, parameter, x, prior, likelihood, log_q_ratio);
            } else if (leads) {
                chain.log_prior = prior;
                chain.log_likelihood = likelihood;
                if (!(mcmc_density(&chain) < INFINITY))
                    atomic_min(faults + MCMC_BAD_START, problem);
            }
        }

        const ulong done = sweep + 1;
        if (leads)
            mcmc_learn(&chain, &plan, tuning, &data, done, done == batch_end);
        batch_end += done == batch_end ? plan.batch_sweeps : 0;
        if (leads && done == plan.draws_from + (draw + 1) * plan.draw_period) {
            mcmc_store_draw(&chain, index * plan.draws + draw++, samples, densities);
            if (mcmc_density(&chain) == -INFINITY)
                atomic_min(faults + MCMC_NO_SUPPORT, problem);
        }
    }
    if (leads)
        mcmc_store_chain(&chain, counts + index, values + index * MCMC_RECORD);
}
