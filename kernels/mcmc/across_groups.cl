// One step in three launches, for teams of MCMC_GROUPS work groups of MCMC_TEAM items: groups can meet only between
// launches.
#include "mcmc/likelihood.cl"
#include "mcmc/sweep.cl"

// What a chain's launches hand on, beyond its records.
typedef struct mcmc_relay {
    mcmc_total log_likelihood; // of the position
    real log_prior;            // likewise
    int order[PARAMETERS];
    mcmc_move move;
    real x[MCMC_POINT];
    mcmc_total shares[MCMC_GROUPS];
} mcmc_relay;

typedef char mcmc_relay_must_fit[sizeof(mcmc_relay) <= MCMC_RELAY_BYTES(PARAMETERS, DERIVED, MCMC_GROUPS) ? 1 : -1];

// An item for each chain.
kernel void mcmc_offer_step(mcmc_plan plan, global const uchar *inputs, global mcmc_counts *counts, global real *values,
                            global mcmc_relay *relays, ulong sweep, int step) {
    const ulong index = get_global_id(0);
    global mcmc_relay *relay = relays + index;
    global const mcmc_tuning *tuning = (global const mcmc_tuning *)inputs;
    problem_data data;
    mcmc_open_data(&data, inputs, &plan, (uint)(index / plan.chains));

    mcmc_chain chain;
    mcmc_load_chain(&chain, index, &plan, counts, values);
    if (step == MCMC_RESCORE)
        mcmc_start(&chain, &plan, &data);
    int order[PARAMETERS];
    for (int i = 0; i < PARAMETERS; i++)
        order[i] = relay->order[i];
    if (step == mcmc_first_step(&plan, sweep))
        mcmc_begin_sweep(&chain, order, sweep, mcmc_calendar_at(&plan, sweep), &plan, tuning);
    real x[MCMC_POINT];
    relay->move = mcmc_offer(x, &chain, order, sweep, step, &plan, tuning, &data);
    for (int i = 0; i < PARAMETERS; i++)
        relay->order[i] = order[i];
    for (int i = 0; i < MCMC_POINT; i++)
        relay->x[i] = x[i];
    mcmc_store_chain(&chain, index, counts, values);
}

// MCMC_GROUPS groups for each chain. Neighbours score the same observations for different chains, and so share the
// cache.
kernel void mcmc_score_step(mcmc_plan plan, global const uchar *inputs, global mcmc_relay *relays) {
    local mcmc_team team;
    const ulong chains = plan.problems * plan.chains, index = get_group_id(0) % chains;
    const int group = get_group_id(0) / chains, member = get_local_id(0);
    global mcmc_relay *relay = relays + index;
    problem_data data;
    mcmc_open_data(&data, inputs, &plan, (uint)(index / plan.chains));

    real x[MCMC_POINT];
    for (int i = 0; i < MCMC_POINT; i++)
        x[i] = relay->x[i];
    const mcmc_total share = mcmc_likelihood(x, relay->move.log_prior > -INFINITY, &data, &team, group, member);
    if (member == 0)
        relay->shares[group] = share;
}

// An item for each chain.
kernel void mcmc_judge_step(mcmc_plan plan, global const uchar *inputs, global mcmc_counts *counts, global real *values,
                            global mcmc_relay *relays, ulong sweep, int step, global mcmc_output *samples,
                            global mcmc_output *densities, global uint *faults) {
    const ulong index = get_global_id(0);
    const uint problem = (uint)(index / plan.chains);
    global mcmc_relay *relay = relays + index;
    problem_data data;
    mcmc_open_data(&data, inputs, &plan, problem);

    mcmc_chain chain;
    mcmc_load_chain(&chain, index, &plan, counts, values);
    chain.log_likelihood = relay->log_likelihood;
    chain.log_prior = relay->log_prior;
    real x[PARAMETERS];
    for (int i = 0; i < PARAMETERS; i++)
        x[i] = relay->x[i];
    mcmc_total likelihood = mcmc_total_of(0);
    for (int group = 0; group < MCMC_GROUPS; group++)
        likelihood = mcmc_add(likelihood, relay->shares[group]);
    mcmc_judge(&chain, step, relay->move, x, likelihood, problem, faults);
    if (step == mcmc_steps(&plan, sweep, PARAMETERS) - 1) {
        mcmc_calendar due = mcmc_calendar_at(&plan, sweep);
        mcmc_end_sweep(&chain, index, problem, sweep, &due, &plan, (global const mcmc_tuning *)inputs, &data, samples,
                       densities, faults);
    }
    relay->log_likelihood = chain.log_likelihood;
    relay->log_prior = chain.log_prior;
    mcmc_store_chain(&chain, index, counts, values);
}
