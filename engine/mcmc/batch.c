// Running problems on one device: in batches that bound memory, and launches that bound time, since a display's
// watchdog kills long ones.
#include "compute/reals.h"
#include "mcmc/sampler.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    BATCH_BYTES = 1 << 28,
    TERMS_PER_UNIT = 1 << 26, // observations that one compute unit may score in one sweep
    MAX_GROWTH = 256,         // of the sweeps from one launch to the next
};
static const double launch_seconds = 0.05;

typedef struct batch {
    mcmc_plan plan;
    size_t first_chain, chains;
    cutout_buffer *inputs, *counts, *values, *samples, *densities, *faults;
    cutout_buffer *relays; // for teams of several groups
} batch;

bool cutout_mcmc_report(mcmc_run *run, const mcmc_device *device) {
    if (device == run->sampler->devices) {
        const double work = (double)run->plan.problems * (double)(run->plan.end_sweep - run->plan.first_sweep);
        cutout_proceed(device->context, &run->sampler->settings.progress, (double)run->work_done / work);
    }
    if (cutout_failed(device->context))
        run->stopped = true;
    return !run->stopped;
}

static bool wants_densities(const mcmc_run *run) {
    return run->output.log_likelihoods || run->output.log_priors;
}

// Of mcmc_output in kernels/mcmc/sweep.cl.
static size_t output_width(const cutout_context *context) {
    return cutout_context_device(context)->has_doubles ? sizeof(double) : sizeof(float);
}

static size_t relay_bytes(const cutout_mcmc *sampler, const mcmc_device *device) {
    return device->groups > 1
               ? MCMC_RELAY_BYTES((size_t)sampler->state.parameters, (size_t)sampler->derived, device->groups)
               : 0;
}

static size_t batch_problems(const mcmc_run *run, const mcmc_device *device) {
    const cutout_device *about = cutout_context_device(device->context);
    const cutout_mcmc *sampler = run->sampler;
    const cutout_mcmc_state_info *state = &sampler->state;
    const int draw_reals = (run->output.samples ? state->parameters : 0) + (wants_densities(run) ? MCMC_DENSITIES : 0);
    const double chain_reals = (double)values_per_chain(state) + (double)run->plan.draws * draw_reals;
    double bytes = state->chains * (chain_reals * sizeof(double) + (double)relay_bytes(sampler, device));
    for (int i = 0; i < sampler->data_count; i++)
        bytes += sampler->data[i].per_problem ? (double)cutout_mcmc_data_bytes(sampler, &sampler->data[i]) : 0;
    const int steps = mcmc_steps(&run->plan, run->plan.first_sweep, state->parameters);
    const double terms = (double)state->chains * steps * ((double)sampler->observations + 1);
    const double fitting = fmin(fmin(BATCH_BYTES, (double)about->max_buffer_bytes / 2) / bytes,
                                (double)about->compute_units * TERMS_PER_UNIT / terms);
    return (size_t)fmax(1, fmin(fitting, (double)sampler->settings.batch_problems));
}

static batch upload(const mcmc_run *run, const mcmc_device *device, mcmc_range problems) {
    cutout_context *context = device->context;
    const cutout_mcmc *sampler = run->sampler;
    const cutout_mcmc_state_info *state = &sampler->state;
    batch made = {.plan = run->plan,
                  .first_chain = problems.first * (size_t)state->chains,
                  .chains = problems.count * (size_t)state->chains};
    made.plan.first_problem = problems.first;
    made.plan.problems = problems.count;
    made.inputs = cutout_mcmc_upload_inputs(sampler, context, &made.plan);
    made.faults = cutout_scratch(context, MCMC_FAULTS * sizeof(uint32_t));
    cutout_buffer_fill(made.faults, 0xff);

    const size_t count_bytes = made.chains * counts_per_chain(state) * sizeof(uint64_t);
    made.counts = cutout_scratch(context, count_bytes);
    cutout_buffer_write(made.counts, 0, count_bytes,
                        sampler->chains.counts + made.first_chain * counts_per_chain(state));
    const size_t values = made.chains * values_per_chain(state);
    made.values = cutout_scratch(context, values * real_size(sampler));
    cutout_write_reals(made.values, 0, real_size(sampler),
                       sampler->chains.values + made.first_chain * values_per_chain(state), values);

    const size_t column_bytes = made.chains * run->plan.draws * output_width(context);
    made.samples = run->output.samples ? cutout_scratch(context, column_bytes * (size_t)state->parameters) : NULL;
    made.densities = wants_densities(run) ? cutout_scratch(context, column_bytes * MCMC_DENSITIES) : NULL;
    if (device->groups > 1)
        made.relays = cutout_scratch(context, made.chains * relay_bytes(sampler, device));
    return made;
}

static void queue_sweeps(const batch *work, const mcmc_device *device) {
    const cutout_grid grid = {{work->chains * device->members}, {device->teams * device->members}};
    CUTOUT_LAUNCH(device->program, "mcmc_run", grid, cutout_arg_bytes(&work->plan, sizeof work->plan),
                  cutout_arg_buffer(work->inputs), cutout_arg_buffer(work->counts), cutout_arg_buffer(work->values),
                  cutout_arg_buffer(work->samples), cutout_arg_buffer(work->densities),
                  cutout_arg_buffer(work->faults));
}

static void queue_steps(const batch *work, const mcmc_device *device, int parameters) {
    const cutout_grid leaders = {{work->chains}, {1}};
    const cutout_grid teams = {{work->chains * device->groups * device->members}, {device->members}};
    const cutout_arg plan = cutout_arg_bytes(&work->plan, sizeof work->plan), inputs = cutout_arg_buffer(work->inputs);
    const cutout_arg counts = cutout_arg_buffer(work->counts), values = cutout_arg_buffer(work->values);
    const cutout_arg relays = cutout_arg_buffer(work->relays);
    for (uint64_t sweep = work->plan.first_sweep; sweep < work->plan.end_sweep; sweep++)
        for (int step = mcmc_first_step(&work->plan, sweep); step < mcmc_steps(&work->plan, sweep, parameters);
             step++) {
            CUTOUT_LAUNCH(device->program, "mcmc_offer_step", leaders, plan, inputs, counts, values, relays,
                          cutout_arg_ulong(sweep), cutout_arg_int(step));
            CUTOUT_LAUNCH(device->program, "mcmc_score_step", teams, plan, inputs, relays);
            CUTOUT_LAUNCH(device->program, "mcmc_judge_step", leaders, plan, inputs, counts, values, relays,
                          cutout_arg_ulong(sweep), cutout_arg_int(step), cutout_arg_buffer(work->samples),
                          cutout_arg_buffer(work->densities), cutout_arg_buffer(work->faults));
        }
}

static void wait_for_faults(const batch *work, const mcmc_device *device) {
    static const char *const complaints[MCMC_FAULTS] = {
        [MCMC_BAD_START] = "is NaN or +infinity where a chain starts",
        [MCMC_NO_SUPPORT] = "is still -infinity after the burn-in: start inside the support",
    };
    uint32_t faults[MCMC_FAULTS];
    if (!cutout_buffer_read(work->faults, 0, sizeof faults, faults))
        return;
    for (int fault = 0; fault < MCMC_FAULTS; fault++)
        if (faults[fault] != UINT32_MAX)
            cutout_fail(device->context, CUTOUT_ERROR_DOMAIN, "the log-density of problem %" PRIu64 " %s",
                        work->plan.first_problem + faults[fault], complaints[fault]);
}

// Nothing tells what a model costs, so the first launch is one sweep, and each is sized by the time of the last.
static bool run_sweeps(mcmc_run *run, const mcmc_device *device, batch *work) {
    mcmc_plan *plan = &work->plan;
    for (uint64_t sweeps = 1; plan->first_sweep < run->plan.end_sweep; plan->first_sweep = plan->end_sweep) {
        const uint64_t left = run->plan.end_sweep - plan->first_sweep;
        sweeps = sweeps < left ? sweeps : left;
        plan->end_sweep = plan->first_sweep + sweeps;
        const double start = cutout_now();
        if (device->groups > 1)
            queue_steps(work, device, run->sampler->state.parameters);
        else
            queue_sweeps(work, device);
        wait_for_faults(work, device);
        const double growth = fmin(MAX_GROWTH, launch_seconds / (cutout_now() - start));
        run->work_done += plan->problems * sweeps;
        if (!cutout_mcmc_report(run, device))
            return false;
        sweeps = (uint64_t)fmax(1, (double)sweeps * growth);
    }
    return true;
}

static void download_densities(const mcmc_run *run, cutout_context *context, const batch *work) {
    const size_t first = work->first_chain * run->plan.draws, count = work->chains * run->plan.draws;
    double *densities = cutout_allocate(context, count, MCMC_DENSITIES * sizeof *densities);
    if (!densities)
        return;
    cutout_read_reals(work->densities, 0, output_width(context), densities, count * MCMC_DENSITIES);
    for (size_t i = 0; i < count; i++) {
        const double *draw = densities + i * MCMC_DENSITIES;
        if (run->output.log_priors)
            run->output.log_priors[first + i] = draw[MCMC_PRIOR];
        if (run->output.log_likelihoods)
            run->output.log_likelihoods[first + i] = draw[MCMC_LIKELIHOOD] + draw[MCMC_REMAINDER];
    }
    free(densities);
}

static void download(const mcmc_run *run, cutout_context *context, const batch *work) {
    const cutout_mcmc_state_info *state = &run->sampler->state;
    cutout_buffer_read(work->counts, 0, work->chains * counts_per_chain(state) * sizeof(uint64_t),
                       run->next.counts + work->first_chain * counts_per_chain(state));
    cutout_read_reals(work->values, 0, real_size(run->sampler),
                      run->next.values + work->first_chain * values_per_chain(state),
                      work->chains * values_per_chain(state));
    const size_t chain_reals = run->plan.draws * (size_t)state->parameters;
    if (work->samples)
        cutout_read_reals(work->samples, 0, output_width(context),
                          run->output.samples + work->first_chain * chain_reals, work->chains * chain_reals);
    if (work->densities)
        download_densities(run, context, work);
}

void cutout_mcmc_run_problems(mcmc_run *run, const mcmc_device *device, mcmc_range problems) {
    cutout_context *context = device->context;
    const size_t most = batch_problems(run, device), mark = cutout_scratch_mark(context);
    for (size_t done = 0; done < problems.count && !run->stopped; done += most) {
        const size_t left = problems.count - done;
        batch work = upload(run, device, (mcmc_range){problems.first + done, left < most ? left : most});
        if (run_sweeps(run, device, &work))
            download(run, context, &work);
        cutout_scratch_rewind(context, mark);
    }
}
