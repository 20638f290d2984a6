// The inside of a sampler. Between calls the chains live on the host. A call sends them to the devices in batches and
// gathers them in a second copy, which replaces the first only if all went well.
#ifndef CUTOUT_MCMC_SAMPLER_H
#define CUTOUT_MCMC_SAMPLER_H

#include "compute/compute.h"
#include "mcmc/plan.h"

#include <cutout/mcmc.h>

#include <stdatomic.h>

// No chain makes more sweeps, so that sums of sweep numbers cannot overflow.
#define MCMC_MAX_SWEEPS (UINT64_C(1) << 62)

enum { MCMC_MAX_TEAM = 1 << 16, MCMC_USUAL_BATCH = 10000 };

// A record of counts for each chain: the random words used; then for each parameter the acceptances, and those before
// this batch. A record of values: the spare normal; a row of `parameters` values for each of the names below; then,
// with a covariance, the scatter matrix and the proposal's factor as packed lower triangles, and its centre.
typedef struct mcmc_chains {
    uint64_t *counts;
    double *values; // floats pass through unchanged
} mcmc_chains;

enum { MCMC_POSITION, MCMC_SCALE, MCMC_MEAN, MCMC_SQUARES, MCMC_ROWS };

static inline size_t triangle_size(int side) {
    return (size_t)side * ((size_t)side + 1) / 2;
}

static inline size_t counts_per_chain(const cutout_mcmc_state_info *state) {
    return 1 + 2 * (size_t)state->parameters;
}

static inline size_t values_per_chain(const cutout_mcmc_state_info *state) {
    return 1 + MCMC_ROWS * (size_t)state->parameters +
           (state->has_covariance ? 2 * triangle_size(state->parameters) + (size_t)state->parameters : 0);
}

static inline size_t chain_count(const cutout_mcmc_state_info *state) {
    return state->problems * (size_t)state->chains;
}

// Whether the chains make the engine's own joint moves.
static inline bool needs_covariance(const cutout_mcmc_model *model, const cutout_mcmc_settings *settings) {
    return settings->moves == CUTOUT_MCMC_JOINT && !model->hooks.propose;
}

typedef struct mcmc_device {
    cutout_context *context;
    cutout_program *program;
    size_t members, teams; // a work group's items for each chain, and its chains
    size_t groups;         // for each chain; with more than one, `teams` is 1
    double fraction;
} mcmc_device;

struct cutout_mcmc {
    cutout_mcmc_state_info state;
    mcmc_chains chains;
    cutout_mcmc_settings settings; // without its arrays
    size_t observations;
    int derived;
    cutout_mcmc_data data[CUTOUT_MCMC_MAX_DATA]; // without their names
    int data_count;
    double *tuning; // as mcmc_tuning in kernels/mcmc/chain.cl
    size_t tuning_count;
    bool model_starts;
    bool warms_up; // moves single parameters until there is a covariance
    mcmc_device devices[CUTOUT_MCMC_MAX_DEVICES];
    int device_count;
};

// The first sweep that the moments count, once the chains are past it.
static inline uint64_t moments_from(const cutout_mcmc *sampler) {
    return sampler->state.has_covariance ? sampler->state.burn_in / 4 : 0;
}

static inline size_t real_size(const cutout_mcmc *sampler) {
    return sampler->state.precision == CUTOUT_MCMC_DOUBLE ? sizeof(double) : sizeof(float);
}

// One call of cutout_mcmc_sample(), shared by the threads of its devices.
typedef struct mcmc_run {
    const cutout_mcmc *sampler;
    mcmc_plan plan; // for all problems and sweeps
    cutout_mcmc_output output;
    mcmc_chains next;
    atomic_uint_least64_t work_done; // problems x sweeps
    atomic_bool stopped;
} mcmc_run;

typedef struct mcmc_range {
    size_t first, count;
} mcmc_range;

// check.c. This and the rest record failures in the context.
void cutout_mcmc_check(cutout_context *context, const cutout_mcmc_model *model, const cutout_mcmc_settings *settings);

// program.c: sizes the device's teams and compiles the model for them.
void cutout_mcmc_build(const cutout_mcmc *sampler, const cutout_mcmc_model *model, mcmc_device *device);

// inputs.c
size_t cutout_mcmc_data_bytes(const cutout_mcmc *sampler, const cutout_mcmc_data *data); // of one problem
// The tuning and the data of the plan's problems, in scratch memory. Writes their places into the plan.
cutout_buffer *cutout_mcmc_upload_inputs(const cutout_mcmc *sampler, cutout_context *context, mcmc_plan *plan);

// batch.c
void cutout_mcmc_run_problems(mcmc_run *run, const mcmc_device *device, mcmc_range problems);
// Only the first device reports, as it has the caller's thread. False if the run should stop.
bool cutout_mcmc_report(mcmc_run *run, const mcmc_device *device);

// sampler.c
bool cutout_mcmc_allocate_chains(cutout_context *context, const cutout_mcmc_state_info *state, mcmc_chains *chains);
void cutout_mcmc_free_chains(mcmc_chains *chains);
void cutout_mcmc_log(const cutout_mcmc *sampler, const char *format, ...) CUTOUT_PRINTF(2, 3);

#endif
