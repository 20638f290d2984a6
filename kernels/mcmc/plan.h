// What the host tells the sampler's kernels. This is OpenCL C and C at once.
#ifndef CUTOUT_MCMC_PLAN_H
#define CUTOUT_MCMC_PLAN_H

enum { MCMC_MAX_DATA = 24 };

// As in cutout_mcmc_adaptation.
enum { MCMC_SCALING, MCMC_FSL, MCMC_SCAM, MCMC_FIXED };

// A launch reports the first problem of its batch with each of these.
enum { MCMC_BAD_START, MCMC_NO_SUPPORT, MCMC_FAULTS };

// A draw's densities. The remainder is what rounding to a real took from the likelihood.
enum { MCMC_PRIOR, MCMC_LIKELIHOOD, MCMC_REMAINDER, MCMC_DENSITIES };

// Room for an mcmc_relay of mcmc/across_groups.cl.
#define MCMC_RELAY_BYTES(parameters, derived, groups) (8 * (2 * (parameters) + (derived) + (groups) + 8))

// Sweeps are numbered from 0 over a chain's whole life.
typedef struct mcmc_plan {
    uint64_t seed, observations;
    uint64_t first_problem, problems, chains;
    uint64_t first_sweep, end_sweep;
    uint64_t burn_in, batch_sweeps;
    uint64_t moments_from, joint_from;       // the first sweep that the moments count, and that moves all parameters
    uint64_t draws_from, draw_period, draws; // the last of each `draw_period` sweeps from `draws_from` is a draw
    uint64_t adaptation, shuffled, model_starts;
    uint64_t offsets[MCMC_MAX_DATA], strides[MCMC_MAX_DATA]; // bytes to each array, and between its problems
} mcmc_plan;

// A sweep's steps count from 0. The plan's first sweep has this one ahead of them, which scores the position.
enum { MCMC_RESCORE = -1 };

static inline int mcmc_first_step(const mcmc_plan *plan, uint64_t sweep) {
    return sweep == plan->first_sweep ? MCMC_RESCORE : 0;
}

static inline int mcmc_steps(const mcmc_plan *plan, uint64_t sweep, int parameters) {
    return sweep < plan->joint_from ? parameters : 1;
}

#endif
