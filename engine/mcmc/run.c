// One call for draws: planning its sweeps and dividing its problems between the devices, a thread for each.
#include "mcmc/sampler.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <time.h>

_Static_assert((int)MCMC_MAX_DATA == (int)CUTOUT_MCMC_MAX_DATA && (int)MCMC_FSL == (int)CUTOUT_MCMC_FSL &&
                   (int)MCMC_SCAM == (int)CUTOUT_MCMC_SCAM && (int)MCMC_FIXED == (int)CUTOUT_MCMC_FIXED,
               "kernels/mcmc/plan.h repeats these");

enum { LEAST_WARM_UP = 100, TRIAL_PARTS = 10 };

typedef struct share {
    mcmc_run *run;
    const mcmc_device *device;
    double fraction;
    mcmc_range problems;
    double seconds;
    pthread_t thread;
    bool has_thread;
    atomic_bool finished;
} share;

static void *work_on(void *argument) {
    share *part = argument;
    const double start = cutout_now();
    cutout_mcmc_run_problems(part->run, part->device, part->problems);
    part->seconds = cutout_now() - start;
    part->finished = true;
    return NULL;
}

static void divide(share *shares, int count, mcmc_range problems) {
    double total = 0, sum = 0;
    for (int i = 0; i < count; i++)
        total += shares[i].fraction;
    size_t first = 0;
    for (int i = 0; i < count; i++) {
        sum += shares[i].fraction;
        const size_t end = (size_t)round(sum / total * (double)problems.count);
        shares[i].problems = (mcmc_range){problems.first + first, end - first};
        shares[i].finished = false;
        first = end;
    }
}

static void wait_for(share *part) {
    const cutout_mcmc *sampler = part->run->sampler;
    const struct timespec pause = {.tv_nsec = 10000000};
    while (sampler->settings.progress.report && !part->finished && cutout_mcmc_report(part->run, sampler->devices))
        nanosleep(&pause, NULL);
    pthread_join(part->thread, NULL);
}

// A share that gets no thread, as the first never does, runs on the caller's.
static void run_shares(mcmc_run *run, share *shares, mcmc_range problems) {
    const cutout_mcmc *sampler = run->sampler;
    divide(shares, sampler->device_count, problems);
    for (int i = 0; i < sampler->device_count; i++) {
        cutout_mcmc_log(sampler, "%zu problems go to %s", shares[i].problems.count,
                        cutout_context_device(shares[i].device->context)->name);
        shares[i].has_thread = i > 0 && pthread_create(&shares[i].thread, NULL, work_on, &shares[i]) == 0;
    }
    for (int i = 0; i < sampler->device_count; i++)
        if (shares[i].has_thread)
            wait_for(&shares[i]);
        else
            work_on(&shares[i]);
}

static void run_all(mcmc_run *run) {
    const cutout_mcmc *sampler = run->sampler;
    const size_t problems = sampler->state.problems, devices = (size_t)sampler->device_count;
    share shares[CUTOUT_MCMC_MAX_DEVICES] = {0};
    for (size_t i = 0; i < devices; i++) {
        shares[i].run = run;
        shares[i].device = &sampler->devices[i];
        shares[i].fraction = sampler->devices[i].fraction;
    }
    size_t trial = 0;
    if (sampler->settings.split == CUTOUT_MCMC_BY_SPEED && devices > 1 && problems > devices) {
        trial = round_up(divide_up(problems, TRIAL_PARTS), devices);
        run_shares(run, shares, (mcmc_range){0, trial});
        for (size_t i = 0; i < devices; i++)
            shares[i].fraction = 1 / fmax(shares[i].seconds, 1e-9);
    }
    run_shares(run, shares, (mcmc_range){trial, problems - trial});
    if (devices > 1 && !run->stopped)
        cutout_mcmc_report(run, sampler->devices);
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static uint64_t first_joint_sweep(const cutout_mcmc *sampler) {
    if (sampler->settings.moves != CUTOUT_MCMC_JOINT)
        return UINT64_MAX;
    return sampler->warms_up ? larger(sampler->state.burn_in / 2, LEAST_WARM_UP) : 0;
}

static mcmc_plan plan_for(const cutout_mcmc *sampler, uint64_t draws) {
    const cutout_mcmc_state_info *state = &sampler->state;
    const cutout_mcmc_settings *settings = &sampler->settings;
    const uint64_t draws_from = larger(state->sweeps, state->burn_in), period = (uint64_t)settings->skip + 1;
    return (mcmc_plan){
        .seed = state->seed,
        .observations = sampler->observations,
        .problems = state->problems,
        .chains = (uint64_t)state->chains,
        .first_sweep = state->sweeps,
        .end_sweep = draws_from + draws * period,
        .burn_in = state->burn_in,
        .batch_sweeps = (uint64_t)settings->batch_sweeps,
        .moments_from = moments_from(sampler),
        .joint_from = first_joint_sweep(sampler),
        .draws_from = draws_from,
        .draw_period = period,
        .draws = draws,
        .adaptation = settings->adaptation,
        .shuffled = settings->moves == CUTOUT_MCMC_SHUFFLED,
        .model_starts = sampler->model_starts,
    };
}

static bool can_draw(const mcmc_run *run, int64_t draws) {
    const cutout_mcmc_state_info *state = &run->sampler->state;
    const size_t draw_bytes = ((size_t)state->parameters + MCMC_DENSITIES) * sizeof(double);
    return draws >= 0 && (uint64_t)draws <= (MCMC_MAX_SWEEPS - run->plan.draws_from) / run->plan.draw_period &&
           (uint64_t)draws <= SIZE_MAX / draw_bytes / chain_count(state);
}

cutout_status cutout_mcmc_sample(cutout_mcmc *sampler, int64_t draws, const cutout_mcmc_output *output,
                                 cutout_error *error) {
    if (!sampler)
        return null_argument("sampler", error);
    mcmc_run run = {.sampler = sampler, .plan = plan_for(sampler, (uint64_t)draws)};
    if (!can_draw(&run, draws))
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "draws is %" PRId64 ", which is %s", draws,
                                draws < 0 ? "negative" : "too many");
    if (run.plan.end_sweep == run.plan.first_sweep)
        return CUTOUT_OK;
    if (output && draws > 0)
        run.output = *output;
    cutout_mcmc_log(sampler, "%zu problems x %d chains, %zu observations: %" PRIu64 " sweeps for %" PRId64 " draws",
                    sampler->state.problems, sampler->state.chains, sampler->observations,
                    run.plan.end_sweep - run.plan.first_sweep, draws);
    if (cutout_mcmc_allocate_chains(sampler->devices[0].context, &sampler->state, &run.next))
        run_all(&run);

    cutout_status status = CUTOUT_OK;
    for (int i = sampler->device_count - 1; i >= 0; i--) {
        const cutout_status own = cutout_conclude(sampler->devices[i].context, error);
        status = own == CUTOUT_OK ? status : own;
    }
    cutout_mcmc_free_chains(status == CUTOUT_OK ? &sampler->chains : &run.next);
    if (status == CUTOUT_OK) {
        sampler->chains = run.next;
        sampler->state.sweeps = run.plan.end_sweep;
    }
    return status;
}
