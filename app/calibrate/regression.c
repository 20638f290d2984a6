// The priors are independent Gaussians. A weight's is as wide as lets its cue move the score by `prior_sd`.
#include "calibrate/regression.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PARAMETERS = CUTOUT_MAX_CUES + REGRESSION_THRESHOLDS };

// Neighbouring pixels err together, so all the rows of a photo count as this many independent ones.
static const double rows_a_photo_is_worth = 200;

static const double trusting_sd = 0.1, trusting_threshold_sd = 1, weak_sd = 1, weak_threshold_sd = 10;

// Holds a weight where it is.
static const double pinning_sd = 1e-6;

bool regression_add_photo(regression_rows *rows, const cutout_observations *photo, app_error *error) {
    if (!photo->count)
        return true;
    const double weight = fmin(1, rows_a_photo_is_worth / (double)photo->count);
    for (size_t i = 0; i < photo->count; i++) {
        double cues[CUTOUT_MAX_CUES];
        for (int j = 0; j < photo->cue_count; j++)
            cues[j] = photo->cues[i * (size_t)photo->cue_count + j];
        bytes_append(&rows->cues, cues, (size_t)photo->cue_count * sizeof *cues);
        bytes_append(&rows->weights, &weight, sizeof weight);
    }
    bytes_append(&rows->outcomes, photo->outcomes, photo->count * sizeof *photo->outcomes);
    rows->photos++;
    rows->cue_count = photo->cue_count;
    rows->count += photo->count;
    return !(rows->cues.failed || rows->outcomes.failed || rows->weights.failed) || app_fail_memory(error);
}

void regression_rows_free(regression_rows *rows) {
    bytes_free(&rows->cues);
    bytes_free(&rows->outcomes);
    bytes_free(&rows->weights);
    *rows = (regression_rows){0};
}

// Welford's method, which gives a constant cue exactly 0.
static void measure_cues(const cutout_ordinal_data *data, double *sds) {
    double means[CUTOUT_MAX_CUES] = {0}, squares[CUTOUT_MAX_CUES] = {0};
    for (size_t i = 0; i < data->rows; i++)
        for (int j = 0; j < data->predictors; j++) {
            const double cue = data->x[i * (size_t)data->predictors + j], deviation = cue - means[j];
            means[j] += deviation / (double)(i + 1);
            squares[j] += deviation * (cue - means[j]);
        }
    for (int j = 0; j < data->predictors; j++)
        sds[j] = sqrt(squares[j] / (double)data->rows);
}

typedef struct gaussian_priors {
    double means[MOST_PARAMETERS], sds[MOST_PARAMETERS];
    bool pinned[CUTOUT_MAX_CUES];
} gaussian_priors;

// A cue that never varies in these photos, such as that of a prior mask when none is given, keeps its weight. One that
// hardly varies here may vary more elsewhere, so its prior is no wider than that of a cue with an sd of 1/4.
static gaussian_priors choose_priors(const cutout_ordinal_data *data, regression_settings settings,
                                     const cutout_regression *start) {
    const double sd = settings.prior_sd > 0 ? settings.prior_sd : settings.weak_prior ? weak_sd : trusting_sd;
    gaussian_priors priors = {0};
    double cue_sds[CUTOUT_MAX_CUES];
    measure_cues(data, cue_sds);
    for (int j = 0; j < data->predictors; j++) {
        priors.pinned[j] = cue_sds[j] == 0;
        priors.means[j] = priors.pinned[j] || !settings.weak_prior ? start->weights[j] : 0;
        priors.sds[j] = priors.pinned[j] ? pinning_sd : sd / fmax(cue_sds[j], 0.25);
    }
    for (int k = 0; k < REGRESSION_THRESHOLDS; k++) {
        priors.means[data->predictors + k] = settings.weak_prior ? 0 : start->thresholds[k];
        priors.sds[data->predictors + k] = settings.weak_prior ? weak_threshold_sd : trusting_threshold_sd;
    }
    return priors;
}

bool regression_update(cutout_context *context, const regression_rows *rows, regression_settings settings,
                       cutout_regression *regression, regression_fit *fit, app_error *error) {
    const cutout_ordinal_data data = {rows->count,
                                      rows->cue_count,
                                      REGRESSION_THRESHOLDS + 1,
                                      (const double *)rows->cues.data,
                                      (const int32_t *)rows->outcomes.data,
                                      (const double *)rows->weights.data};
    const gaussian_priors priors = choose_priors(&data, settings, regression);
    cutout_ordinal_fit_settings sampling = cutout_ordinal_fit_defaults();
    sampling.prior_means = priors.means;
    sampling.prior_sds = priors.sds;
    sampling.seed = settings.seed;
    sampling.chains = REGRESSION_CHAINS;
    sampling.draws = settings.draws;

    fit->parameters = rows->cue_count + REGRESSION_THRESHOLDS;
    fit->draws = calloc((size_t)REGRESSION_CHAINS * (size_t)settings.draws, (size_t)fit->parameters * sizeof(double));
    if (!fit->draws)
        return app_fail_memory(error);
    cutout_ordinal_posterior posterior = {.estimates = fit->estimates, .draws = fit->draws};
    cutout_error cause;
    if (cutout_ordinal_fit(context, &data, &sampling, &posterior, &cause) != CUTOUT_OK)
        return app_fail_engine(error, &cause);
    fit->converged = posterior.converged;
    for (int j = 0; j < rows->cue_count; j++)
        if (!priors.pinned[j])
            regression->weights[j] = (float)fit->estimates[j].mean;
    for (int k = 0; k < REGRESSION_THRESHOLDS; k++)
        regression->thresholds[k] = (float)fit->estimates[rows->cue_count + k].mean;
    return true;
}
