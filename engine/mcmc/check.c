// Refusing a model or settings, by the name of the field at fault. The context keeps the first complaint.
#include "compute/require.h"
#include "mcmc/matrix.h"
#include "mcmc/sampler.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DERIVED = 1024, MAX_CHAINS = 1 << 20 };

// Of observations or sweeps: far more than can be run, and still exact as a double.
static const double longest_count = 0x1p48;

static bool is_identifier(const char *name) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return name && *name && !isdigit((unsigned char)*name) && strspn(name, allowed) == strlen(name);
}

static const char *data_fault(const cutout_mcmc_model *model, int index) {
    const cutout_mcmc_data *data = &model->data[index];
    if (!is_identifier(data->name))
        return "name must be a C identifier";
    bool taken = strcmp(data->name, "problem") == 0 || strcmp(data->name, "observations") == 0;
    for (int earlier = 0; earlier < index; earlier++)
        taken |= strcmp(data->name, model->data[earlier].name) == 0;
    if (taken)
        return "name is taken";
    if ((unsigned)data->type > CUTOUT_MCMC_UCHAR)
        return "type is unknown";
    if (data->length > SIZE_MAX / sizeof(double) / CUTOUT_MCMC_MAX_DATA / (data->per_problem ? model->problems : 1))
        return "length is too large";
    return data->values ? NULL : "values is null";
}

static void check_model(cutout_context *context, const cutout_mcmc_model *model) {
    require(context, model->source, "model.source is null");
    cutout_require_range(context, "model.parameters", model->parameters, 1, CUTOUT_MCMC_MAX_PARAMETERS);
    cutout_require_range(context, "model.problems", (double)model->problems, 1, UINT32_MAX);
    cutout_require_range(context, "model.observations", (double)model->observations, 0, longest_count);
    cutout_require_range(context, "model.derived", model->derived, 0, MAX_DERIVED);
    cutout_require_range(context, "model.data_count", model->data_count, 0, CUTOUT_MCMC_MAX_DATA);
    require(context, model->data || !model->data_count, "model.data is null");
    cutout_require_numbers(context, "model.periods", model->periods, 0, (size_t)model->parameters, NOT_NEGATIVE);
    for (int i = 0; model->data && i < model->data_count && !cutout_failed(context); i++) {
        const char *fault = data_fault(model, i);
        if (fault)
            cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "model.data[%d].%s", i, fault);
    }
}

static void check_chains(cutout_context *context, const cutout_mcmc_model *model,
                         const cutout_mcmc_settings *settings) {
    cutout_require_range(context, "settings.chains", settings->chains, 1, MAX_CHAINS);
    cutout_require_range(context, "settings.burn_in", (double)settings->burn_in, 0, longest_count);
    cutout_require_range(context, "settings.skip", (double)settings->skip, 0, longest_count);
    cutout_require_range(context, "settings.precision", settings->precision, 0, CUTOUT_MCMC_DOUBLE);
    const size_t points = settings->start_count;
    require(context,
            !settings->start || points == 1 || points == model->problems ||
                points == model->problems * (size_t)settings->chains,
            "settings.start_count must be 1, problems, or problems x chains");
    cutout_require_numbers(context, "settings.start", settings->start, 0, points * (size_t)model->parameters, ANY_SIGN);
}

static void check_covariance(cutout_context *context, const double *covariance, int side) {
    const size_t count = (size_t)side * side;
    cutout_require_numbers(context, "settings.covariance", covariance, 0, count, ANY_SIGN);
    double *factor = cutout_allocate(context, count, sizeof *factor);
    if (!factor)
        return;
    memcpy(factor, covariance, count * sizeof *factor);
    require(context, cutout_cholesky(factor, side), "settings.covariance must be positive definite");
    free(factor);
}

static void check_proposals(cutout_context *context, const cutout_mcmc_model *model,
                            const cutout_mcmc_settings *settings) {
    cutout_require_range(context, "settings.moves", settings->moves, 0, CUTOUT_MCMC_JOINT);
    cutout_require_range(context, "settings.adaptation", settings->adaptation, 0, CUTOUT_MCMC_FIXED);
    cutout_require_numbers(context, "settings.scales", settings->scales, 0, (size_t)model->parameters, POSITIVE);
    cutout_require_numbers(context, "settings.epsilons", settings->epsilons, 0, (size_t)model->parameters, POSITIVE);
    cutout_require_range(context, "settings.batch_sweeps", settings->batch_sweeps, 1, 1e9);
    require(context, settings->target > 0 && settings->target < 1, "settings.target must lie between 0 and 1");
    cutout_require_range(context, "settings.damping", settings->damping, 1e-9, 1e15);
    cutout_require_range(context, "settings.covariance_weight", settings->covariance_weight, 0, 1e15);
    cutout_require_range(context, "settings.independence", settings->independence, 0, 1);
    const bool has_covariance = needs_covariance(model, settings);
    require(context, !has_covariance || !model->hooks.fold,
            "model.hooks.fold with joint moves needs propose(): a correlated step is not symmetric once reflected");
    require(context, settings->independence == 0 || (has_covariance && !model->periods),
            "settings.independence needs joint moves, and no periods or propose() in the model");
    if (settings->covariance &&
        require(context, has_covariance, "settings.covariance needs joint moves, and no propose() in the model"))
        check_covariance(context, settings->covariance, model->parameters);
}

static void check_fractions(cutout_context *context, const double *fractions, int count) {
    if (!require(context, fractions, "settings.fractions is null"))
        return;
    cutout_require_numbers(context, "settings.fractions", fractions, 0, (size_t)count, NOT_NEGATIVE);
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += fractions[i];
    require(context, sum > 0 && isfinite(sum), "settings.fractions must have a positive sum");
}

static void check_devices(cutout_context *context, const cutout_mcmc_settings *settings) {
    cutout_context *const *others = settings->more_contexts;
    const int count = settings->more_context_count;
    cutout_require_range(context, "settings.more_context_count", count, 0, CUTOUT_MCMC_MAX_DEVICES - 1);
    require(context, others || !count, "settings.more_contexts is null");
    for (int i = 0; others && i < count && !cutout_failed(context); i++) {
        bool usable = others[i] && others[i] != context;
        for (int earlier = 0; earlier < i; earlier++)
            usable &= others[earlier] != others[i];
        require(context, usable, "settings.more_contexts holds a null or repeated context");
    }
    if (cutout_require_range(context, "settings.split", settings->split, 0, CUTOUT_MCMC_BY_SPEED) &&
        settings->split == CUTOUT_MCMC_BY_FRACTIONS)
        check_fractions(context, settings->fractions, count + 1);
    require(context, settings->batch_problems, "settings.batch_problems must be at least 1");
    if (cutout_require_range(context, "settings.team_size", settings->team_size, 0, MCMC_MAX_TEAM))
        require(context, !(settings->team_size & (settings->team_size - 1)), "settings.team_size must be a power of 2");
}

void cutout_mcmc_check(cutout_context *context, const cutout_mcmc_model *model, const cutout_mcmc_settings *settings) {
    if (!require(context, model, "model is null"))
        return;
    check_model(context, model);
    check_chains(context, model, settings);
    check_proposals(context, model, settings);
    check_devices(context, settings);
}
