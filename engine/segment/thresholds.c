// Sampling the posterior of kernels/segment/threshold_posterior.h. The host climbs to its mode by Newton's method, and
// the curvature there shapes the proposals, so that a few hundred sweeps are enough.
#include "segment/thresholds.h"

#include "compute/compute.h"
#include "mcmc/matrix.h"

#include <cutout/diagnostics.h>
#include <cutout/mcmc.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef double real;
#define ORDINAL_REAL double
#include "segment/threshold_posterior.h"

enum { CHAINS = 8, BURN_IN = 16, DRAWS = 200, MAX_CLIMB = 50, ROWS = 4 };

typedef struct posterior {
    size_t bins;
    double *rows; // the scores, then the tempered counts of each class
    double numbers[THRESHOLD_NUMBERS];
    double samples[CHAINS * DRAWS][2];
} posterior;

static double count_at(const threshold_evidence *evidence, int outcome, int bin) {
    return evidence->counts[outcome] ? evidence->counts[outcome][bin] : 0;
}

static double bin_total(const threshold_evidence *evidence, int bin) {
    return count_at(evidence, 0, bin) + count_at(evidence, 1, bin) + count_at(evidence, 2, bin);
}

static bool is_valid(const threshold_evidence *evidence) {
    const float *means = evidence->prior_means, *sds = evidence->prior_sds;
    bool valid = evidence->effective_count >= 0 && means[0] < means[1] && sds[0] > 0 && sds[1] > 0 &&
                 isfinite(means[0] + means[1] + sds[0] + sds[1]);
    for (int bin = 0; bin < evidence->bins; bin++) {
        const double total = bin_total(evidence, bin);
        valid &= total == 0 || isfinite(total + evidence->scores[bin]);
        for (int outcome = 0; outcome < 3; outcome++)
            valid &= count_at(evidence, outcome, bin) >= 0;
    }
    return valid;
}

// The score of an empty bin may be anything, NaN included.
static void gather(posterior *model, const threshold_evidence *evidence) {
    double total = 0, mixed = 0;
    for (int bin = 0; bin < evidence->bins; bin++) {
        total += bin_total(evidence, bin);
        mixed += count_at(evidence, 1, bin);
    }
    const double tempering = total > evidence->effective_count ? evidence->effective_count / total : 1;
    for (int bin = 0; bin < evidence->bins; bin++) {
        model->rows[bin] = bin_total(evidence, bin) > 0 ? evidence->scores[bin] : 0;
        for (int outcome = 0; outcome < 3; outcome++)
            model->rows[(size_t)(1 + outcome) * model->bins + (size_t)bin] =
                tempering * count_at(evidence, outcome, bin);
    }
    for (int i = 0; i < 2; i++) {
        model->numbers[THRESHOLD_MEANS + i] = evidence->prior_means[i];
        model->numbers[THRESHOLD_SDS + i] = evidence->prior_sds[i];
    }
    model->numbers[THRESHOLD_CONDITIONAL] = mixed == 0;
}

static double log_density(const posterior *model, double middle, double root) {
    double x[THRESHOLD_POINT] = {middle, root};
    threshold_derive_cuts(x);
    x[THRESHOLD_GAP_TERM] = ordinal_gap_term(root * root);
    const double *means = model->numbers + THRESHOLD_MEANS, *sds = model->numbers + THRESHOLD_SDS;
    const bool conditional = model->numbers[THRESHOLD_CONDITIONAL] != 0;
    double sum = threshold_log_prior(x, means[0], means[1], sds[0], sds[1]);
    for (size_t bin = 0, row = model->bins; bin < row; bin++) {
        const double *column = model->rows + bin;
        if (column[row] + column[2 * row] + column[3 * row] > 0)
            sum += threshold_log_likelihood(x, conditional, column[0], column[row], column[2 * row], column[3 * row]);
    }
    return sum;
}

// Newton's step from the centre, whose density is `here`, by central differences. Where the posterior is not concave
// the diagonal is raised until it is. Stores the curvature's factor, and returns the step's squared length in it.
static double newton_step(posterior *model, double here, double step[2]) {
    const double *x = model->numbers + THRESHOLD_CENTRE, h = 1e-3 * fmin(1, x[1]);
    const double right = log_density(model, x[0] + h, x[1]), left = log_density(model, x[0] - h, x[1]);
    const double up = log_density(model, x[0], x[1] + h), down = log_density(model, x[0], x[1] - h);
    const double cross = (right + up - here - log_density(model, x[0] + h, x[1] + h)) / (h * h);
    for (int attempt = 0; attempt < MAX_CLIMB; attempt++) {
        const double raise = attempt ? ldexp(1, attempt - 8) : 0;
        double factor[4] = {(2 * here - right - left) / (h * h) + raise, 0, cross,
                            (2 * here - up - down) / (h * h) + raise};
        if (!cutout_cholesky(factor, 2))
            continue;
        const double first = (right - left) / (2 * h) / factor[0];
        const double second = ((up - down) / (2 * h) - factor[2] * first) / factor[3];
        step[1] = second / factor[3];
        step[0] = (first - factor[2] * step[1]) / factor[0];
        memcpy(model->numbers + THRESHOLD_FACTOR, (double[]){factor[0], factor[2], factor[3]}, 3 * sizeof(double));
        return first * first + second * second;
    }
    return 0;
}

// The mode only steers the proposals, so a tenth of a standard deviation is near enough.
static void climb(posterior *model) {
    const double *means = model->numbers + THRESHOLD_MEANS, *sds = model->numbers + THRESHOLD_SDS;
    double *x = model->numbers + THRESHOLD_CENTRE, step[2];
    x[0] = (means[0] + means[1]) / 2;
    x[1] = sqrt(fmax(means[1] - means[0], fmin(1, hypot(sds[0], sds[1]))));
    double here = log_density(model, x[0], x[1]);
    for (int round = 0; round < MAX_CLIMB && newton_step(model, here, step) > 0.01; round++)
        for (int halvings = 0; halvings < MAX_CLIMB; halvings++) {
            const double length = ldexp(1, -halvings);
            const double there = log_density(model, x[0] + length * step[0], x[1] + length * step[1]);
            if (there > here) {
                here = there;
                x[0] += length * step[0];
                x[1] += length * step[1];
                break;
            }
        }
}

static cutout_status sample(cutout_context *context, posterior *model, uint64_t seed, cutout_error *error) {
    const cutout_mcmc_data data[] = {
        {.name = "bins", .type = CUTOUT_MCMC_REAL, .values = model->rows, .length = ROWS * model->bins},
        {.name = "numbers", .type = CUTOUT_MCMC_REAL, .values = model->numbers, .length = THRESHOLD_NUMBERS},
    };
    const cutout_mcmc_model description = {.source = "#include \"segment/thresholds.cl\"",
                                           .parameters = 2,
                                           .derived = THRESHOLD_POINT - 2,
                                           .problems = 1,
                                           .observations = model->bins,
                                           .data = data,
                                           .data_count = CUTOUT_COUNT(data),
                                           .vectorised = true,
                                           .hooks = {.propose = true, .log_proposal = true}};
    cutout_mcmc_settings settings = cutout_mcmc_defaults();
    settings.seed = seed;
    settings.chains = CHAINS;
    settings.burn_in = BURN_IN;
    settings.precision = CUTOUT_MCMC_SINGLE;
    settings.start = model->numbers + THRESHOLD_CENTRE;
    settings.moves = CUTOUT_MCMC_JOINT;
    settings.adaptation = CUTOUT_MCMC_FIXED;
    cutout_mcmc *sampler = NULL;
    cutout_status status = cutout_mcmc_create(context, &description, &settings, &sampler, error);
    if (status == CUTOUT_OK)
        status = cutout_mcmc_sample(sampler, DRAWS, &(cutout_mcmc_output){.samples = model->samples[0]}, error);
    cutout_mcmc_destroy(sampler);
    return status;
}

static cutout_status summarise(posterior *model, cutout_threshold thresholds[2], cutout_error *error) {
    for (int i = 0; i < CHAINS * DRAWS; i++) {
        double x[THRESHOLD_POINT] = {model->samples[i][0], model->samples[i][1]};
        threshold_derive_cuts(x);
        memcpy(model->samples[i], x + THRESHOLD_LOW, sizeof model->samples[i]);
    }
    const cutout_draws draws = {model->samples[0], CHAINS, DRAWS, 2};
    cutout_estimate found[2];
    cutout_status status = CUTOUT_OK;
    for (int i = 0; i < 2 && status == CUTOUT_OK; i++)
        status = cutout_estimate_parameter(&draws, i, &found[i], error);
    for (int i = 0; i < 2 && status == CUTOUT_OK; i++)
        thresholds[i] = (cutout_threshold){(float)found[i].mean, (float)found[i].sd,   (float)found[i].low,
                                           (float)found[i].high, (float)found[i].rhat, (float)found[i].ess};
    return status;
}

bool cutout_update_thresholds(cutout_context *context, const threshold_evidence *evidence,
                              cutout_threshold thresholds[2]) {
    if (evidence->bins < 1 || !is_valid(evidence))
        cutout_fail(context, CUTOUT_ERROR_DOMAIN,
                    "updating the thresholds needs finite scores and counts, and increasing prior thresholds");
    posterior *model = cutout_allocate(context, 1, sizeof *model);
    double *rows = cutout_allocate(context, (size_t)evidence->bins, ROWS * sizeof *rows);
    if (rows) {
        model->bins = (size_t)evidence->bins;
        model->rows = rows;
        gather(model, evidence);
        climb(model);
        cutout_error error;
        if (sample(context, model, evidence->seed, &error) != CUTOUT_OK ||
            summarise(model, thresholds, &error) != CUTOUT_OK)
            cutout_fail(context, error.status, "%s", error.message);
    }
    free(rows);
    free(model);
    return !cutout_failed(context);
}
