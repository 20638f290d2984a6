// The posterior fit: find the mode (laplace.h), change to coordinates round it (whitened.h), and sample there with
// nearly independent proposals (kernels/ordinal/posterior.cl) until the diagnostics pass.
#include "compute/require.h"
#include "ordinal/call.h"
#include "ordinal/whitened.h"

#include <math.h>
#include <stdlib.h>

enum {
    BURN_IN = 200,   // draws' worth of sweeps
    MOST_GROWTH = 8, // of the sweeps from one run to the next
};

// Nearly independent proposals mix best at a lower rate of acceptance than the sampler's default.
static const double target_acceptance = 0.3;

// Beyond this total weight, a float's rounding would show in the log-likelihood.
static const double most_weight_for_floats = 2.5e5;

cutout_ordinal_fit_settings cutout_ordinal_fit_defaults(void) {
    return (cutout_ordinal_fit_settings){
        .chains = 4, .draws = 1000, .most_rhat = 1.01, .least_ess = 400, .most_sweeps = 64};
}

static bool check_arguments(cutout_context *context, const cutout_ordinal_data *data,
                            const cutout_ordinal_fit_settings *settings) {
    require(context, data->rows > 0, "rows is 0");
    require(context, data->classes >= 2, "classes must be at least 2");
    require(context, data->predictors >= 0, "predictors is negative");
    if ((int64_t)data->predictors + data->classes - 1 > CUTOUT_MCMC_MAX_PARAMETERS)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%d predictors and %d classes make more than %d parameters",
                    data->predictors, data->classes, CUTOUT_MCMC_MAX_PARAMETERS);
    require(context, data->x || !data->predictors, "x is null");
    require(context, data->y, "y is null");
    require(context, !settings->prior_means == !settings->prior_sds, "prior_means and prior_sds go together");
    require(context, settings->chains >= 2, "chains must be at least 2");
    require(context, settings->draws >= 10, "draws must be at least 10");
    require(context, settings->most_rhat > 1, "most_rhat must be above 1");
    require(context, settings->least_ess >= 0, "least_ess must not be negative");
    require(context, settings->most_sweeps >= 1, "most_sweeps must be at least 1");
    return !cutout_failed(context);
}

static bool check_values(cutout_context *context, const cutout_ordinal_data *data,
                         const cutout_ordinal_fit_settings *settings) {
    cutout_ordinal_check_outcomes(context, data->y, 0, data->rows, data->classes);
    cutout_require_numbers(context, "x", data->x, 0, data->rows * (size_t)data->predictors, ANY_SIGN);
    cutout_require_numbers(context, "weights", data->weights, 0, data->rows, NOT_NEGATIVE);
    const size_t parameters = (size_t)(data->predictors + data->classes - 1);
    cutout_require_numbers(context, "prior_means", settings->prior_means, 0, parameters, ANY_SIGN);
    return cutout_require_numbers(context, "prior_sds", settings->prior_sds, 0, parameters, POSITIVE);
}

typedef struct fit {
    cutout_context *context;
    const cutout_ordinal_fit_settings *settings;
    const ordinal_whitened *whitened;
    cutout_estimate *estimates;
    double *draws;
    double done; // the share reported before this run
} fit;

// How many runs there will be is not known, so each takes most of what is left.
static double share_done(const fit *state, double of_run) {
    return state->done + (1 - state->done) * 0.8 * of_run;
}

static bool report_run(void *user, double done) {
    const fit *state = user;
    return state->settings->progress.report(state->settings->progress.user, share_done(state, done));
}

static cutout_status sample(fit *state, int sweeps, cutout_error *error) {
    const bool floats_do = state->whitened->laplace->total_weight <= most_weight_for_floats;
    cutout_mcmc_settings settings = cutout_mcmc_defaults();
    settings.seed = state->settings->seed;
    settings.chains = state->settings->chains;
    settings.burn_in = (int64_t)BURN_IN * sweeps;
    settings.skip = sweeps - 1;
    settings.precision = floats_do ? CUTOUT_MCMC_SINGLE : CUTOUT_MCMC_BEST_PRECISION;
    settings.moves = CUTOUT_MCMC_JOINT;
    settings.target = target_acceptance;
    settings.progress = (cutout_progress){state->settings->progress.report ? report_run : NULL, state};
    cutout_mcmc *sampler = NULL;
    cutout_status status = cutout_mcmc_create(state->context, &state->whitened->model, &settings, &sampler, error);
    if (status == CUTOUT_OK)
        status =
            cutout_mcmc_sample(sampler, state->settings->draws, &(cutout_mcmc_output){.samples = state->draws}, error);
    cutout_mcmc_destroy(sampler);
    state->done = share_done(state, 1);
    return status;
}

// `shortfall` gets how many times longer the run should be, or 0 if it has converged.
static cutout_status summarise(const fit *state, double *shortfall, cutout_error *error) {
    const cutout_ordinal_fit_settings *settings = state->settings;
    const cutout_draws draws = {state->draws, settings->chains, (size_t)settings->draws,
                                state->whitened->model.parameters};
    for (size_t i = 0; i < (size_t)draws.chains * draws.count; i++)
        cutout_ordinal_unwhiten(state->whitened, state->draws + i * (size_t)draws.parameters);
    *shortfall = 0;
    for (int j = 0; j < draws.parameters; j++) {
        cutout_estimate *estimate = &state->estimates[j];
        const cutout_status status = cutout_estimate_parameter(&draws, j, estimate, error);
        if (status != CUTOUT_OK)
            return status;
        if (!(estimate->rhat < settings->most_rhat && estimate->ess >= settings->least_ess))
            *shortfall = fmax(*shortfall, fmax(2, 3 * settings->least_ess / estimate->ess));
    }
    return CUTOUT_OK;
}

static cutout_status run_until_converged(fit *state, bool *converged, cutout_error *error) {
    const int most = state->settings->most_sweeps;
    for (int sweeps = 1;;) {
        double shortfall = 0;
        cutout_status status = sample(state, sweeps, error);
        if (status == CUTOUT_OK)
            status = summarise(state, &shortfall, error);
        *converged = status == CUTOUT_OK && shortfall == 0;
        if (status != CUTOUT_OK || *converged || sweeps == most)
            return status;
        sweeps = (int)fmin(sweeps * fmin(shortfall, MOST_GROWTH), most);
    }
}

static cutout_status fit_round_mode(cutout_context *context, const ordinal_laplace *laplace,
                                    const cutout_ordinal_fit_settings *settings, cutout_ordinal_posterior *posterior,
                                    cutout_error *error) {
    const size_t count = (size_t)settings->chains * (size_t)settings->draws;
    double *own_draws = posterior->draws ? NULL : cutout_allocate(context, count, laplace->size * sizeof(double));
    ordinal_whitened whitened;
    fit state = {context, settings, &whitened, posterior->estimates, own_draws ? own_draws : posterior->draws, 0};
    const cutout_status status = cutout_ordinal_whiten(context, laplace, &whitened)
                                     ? run_until_converged(&state, &posterior->converged, error)
                                     : cutout_conclude(context, error);
    cutout_ordinal_whitened_free(&whitened);
    free(own_draws);
    return status;
}

cutout_status cutout_ordinal_fit(cutout_context *context, const cutout_ordinal_data *data,
                                 const cutout_ordinal_fit_settings *settings, cutout_ordinal_posterior *posterior,
                                 cutout_error *error) {
    if (!context || !data)
        return null_argument(context ? "data" : "context", error);
    if (!posterior || !posterior->estimates)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "posterior or its estimates is null");
    const cutout_ordinal_fit_settings chosen = settings ? *settings : cutout_ordinal_fit_defaults();
    ordinal_laplace laplace = {0};
    cutout_status status = CUTOUT_OK;
    if (check_arguments(context, data, &chosen) && check_values(context, data, &chosen) &&
        cutout_ordinal_laplace(context, data, &chosen, &laplace))
        status = fit_round_mode(context, &laplace, &chosen, posterior, error);
    cutout_ordinal_laplace_free(&laplace);
    if (status != CUTOUT_OK)
        return status;
    cutout_proceed(context, &chosen.progress, 1);
    return cutout_conclude(context, error);
}
