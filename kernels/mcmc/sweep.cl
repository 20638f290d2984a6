// The stages of a sweep, which a chain's leader takes: begin; for each step offer a point and judge it; end. Between
// offer and judgement the chain's team scores the point, as mcmc/in_group.cl or mcmc/across_groups.cl arranges.
//
// A plan's first step, MCMC_RESCORE, offers the position itself. So no density is kept between plans, it cannot matter
// where one ends and the next begins, and the model is compiled in once.
#include "mcmc/adapt.cl"
#include "mcmc/move.cl"

// The caller gets doubles, and the device widens far faster than the host.
#if HAS_DOUBLES
typedef double mcmc_output;
#else
typedef float mcmc_output;
#endif

// What falls due next. It moves on with the sweeps, which spares each of them two long divisions.
typedef struct mcmc_calendar {
    ulong draw;      // its number in this call for draws
    ulong batch_end; // in sweeps done
} mcmc_calendar;

static inline mcmc_calendar mcmc_calendar_at(const mcmc_plan *plan, ulong sweep) {
    const mcmc_calendar due = {(max(sweep, plan->draws_from) - plan->draws_from) / plan->draw_period,
                               (sweep / plan->batch_sweeps + 1) * plan->batch_sweeps};
    return due;
}

static inline void mcmc_start(mcmc_chain *chain, const mcmc_plan *plan, const problem_data *data) {
#if HAS_START
    if (plan->model_starts && plan->first_sweep == 0)
        start(chain->values.position, data, &chain->random);
#endif
}

// Fills `order` with the parameter that each step moves, unless the sweep is joint.
static inline void mcmc_begin_sweep(mcmc_chain *chain, int *order, ulong sweep, mcmc_calendar due,
                                    const mcmc_plan *plan, global const mcmc_tuning *tuning) {
    if (sweep < plan->joint_from) {
        mcmc_order(order, plan->shuffled, &chain->random);
        return;
    }
#if HAS_COVARIANCE
    const bool batch_begins = sweep + plan->batch_sweeps == due.batch_end;
    if (sweep == plan->joint_from || (batch_begins && plan->adaptation != MCMC_FIXED))
        mcmc_update_proposal(chain, tuning, mcmc_counted(plan, sweep));
#endif
}

// Fills `x` with the point and what derives from it.
static inline mcmc_move mcmc_offer(real *x, mcmc_chain *chain, const int *order, ulong sweep, int step,
                                   const mcmc_plan *plan, global const mcmc_tuning *tuning, const problem_data *data) {
    mcmc_move move = {.parameter = ALL_PARAMETERS};
    for (int i = 0; i < PARAMETERS; i++)
        x[i] = chain->values.position[i];
    if (step != MCMC_RESCORE) {
        move.parameter = sweep < plan->joint_from ? order[step] : ALL_PARAMETERS;
        move.log_q_ratio = mcmc_propose(x, chain, move.parameter, sweep >= plan->burn_in / 2, tuning, data);
    }
#if DERIVED
    derive(x, data);
#endif
    move.log_prior = log_prior(x, data);
    return move;
}

static inline real mcmc_density(const mcmc_chain *chain) {
    return chain->log_prior + mcmc_rounded(chain->log_likelihood);
}

static inline void mcmc_judge(mcmc_chain *chain, int step, mcmc_move move, const real *x, mcmc_total likelihood,
                              uint problem, global uint *faults) {
    if (step != MCMC_RESCORE) {
        mcmc_settle(chain, move, x, likelihood);
        return;
    }
    chain->log_prior = move.log_prior;
    chain->log_likelihood = likelihood;
    if (!(mcmc_density(chain) < INFINITY))
        atomic_min(faults + MCMC_BAD_START, problem);
}

// Either array may be null.
static inline void mcmc_store_draw(const mcmc_chain *chain, ulong draw, global mcmc_output *samples,
                                   global mcmc_output *densities) {
    if (samples)
        for (int i = 0; i < PARAMETERS; i++)
            samples[draw * PARAMETERS + i] = chain->values.position[i];
    if (densities) {
        const real rounded = mcmc_rounded(chain->log_likelihood);
        densities += draw * MCMC_DENSITIES;
        densities[MCMC_PRIOR] = chain->log_prior;
        densities[MCMC_LIKELIHOOD] = rounded;
        densities[MCMC_REMAINDER] = mcmc_difference(chain->log_likelihood, mcmc_total_of(rounded));
    }
}

// `index` is the chain's among all of the batch.
static inline void mcmc_end_sweep(mcmc_chain *chain, ulong index, uint problem, ulong sweep, mcmc_calendar *due,
                                  const mcmc_plan *plan, global const mcmc_tuning *tuning, const problem_data *data,
                                  global mcmc_output *samples, global mcmc_output *densities, global uint *faults) {
    const ulong done = sweep + 1;
    mcmc_learn(chain, plan, tuning, data, done, done == due->batch_end);
    if (done == due->batch_end)
        due->batch_end += plan->batch_sweeps;
    if (done == plan->draws_from + (due->draw + 1) * plan->draw_period) {
        mcmc_store_draw(chain, index * plan->draws + due->draw++, samples, densities);
        if (mcmc_density(chain) == -INFINITY)
            atomic_min(faults + MCMC_NO_SUPPORT, problem);
    }
}
