// Many sweeps in one launch, for teams that fit in a work group. A group holds MCMC_TEAMS chains of MCMC_TEAM items
// each.
#include "mcmc/likelihood.cl"
#include "mcmc/sweep.cl"

kernel void mcmc_run(mcmc_plan plan, global const uchar *inputs, global mcmc_counts *counts, global real *values,
                     global mcmc_output *samples, global mcmc_output *densities, global uint *faults) {
    local mcmc_team teams[MCMC_TEAMS];
    const int team = get_local_id(0) / MCMC_TEAM, member = get_local_id(0) % MCMC_TEAM;
    // Teams past the last chain stay for the barriers.
    const ulong slot = get_global_id(0) / MCMC_TEAM, index = min(slot, plan.problems * plan.chains - 1);
    const bool leads = member == 0 && slot == index;
    const uint problem = (uint)(index / plan.chains);
    global const mcmc_tuning *tuning = (global const mcmc_tuning *)inputs;
    problem_data data;
    mcmc_open_data(&data, inputs, &plan, problem);

    mcmc_chain chain;
    if (leads) {
        mcmc_load_chain(&chain, index, &plan, counts, values);
        mcmc_start(&chain, &plan, &data);
    }
    mcmc_calendar due = mcmc_calendar_at(&plan, plan.first_sweep);
    for (ulong sweep = plan.first_sweep; sweep < plan.end_sweep; sweep++) {
        int order[PARAMETERS];
        if (leads)
            mcmc_begin_sweep(&chain, order, sweep, due, &plan, tuning);
        for (int step = mcmc_first_step(&plan, sweep); step < mcmc_steps(&plan, sweep, PARAMETERS); step++) {
            real x[MCMC_POINT];
            mcmc_move move = {.log_prior = -INFINITY};
            if (leads)
                move = mcmc_offer(x, &chain, order, sweep, step, &plan, tuning, &data);
            const mcmc_total likelihood =
                mcmc_likelihood(x, move.log_prior > -INFINITY, &data, teams + team, 0, member);
            if (leads)
                mcmc_judge(&chain, step, move, x, likelihood, problem, faults);
        }
        if (leads)
            mcmc_end_sweep(&chain, index, problem, sweep, &due, &plan, tuning, &data, samples, densities, faults);
    }
    if (leads)
        mcmc_store_chain(&chain, index, counts, values);
}
