// The posterior's mode by Newton's method, and its curvature there.
//
// The objective is the log posterior of the unconstrained parameters, written in the cuts themselves. There it is
// concave, and the log-Jacobian, the sum of log(gap), is a barrier that keeps the cuts in order even round an empty
// class. Each row bends it by S'(lambda - high) along lambda - high, and by S'(low - lambda) along low - lambda.
#include "ordinal/laplace.h"

#include "compute/compute.h"
#include "mcmc/matrix.h"

#include <cutout/mcmc.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ORDINAL_REAL double
#include "ordinal/logistic.h"

enum { MOST_STEPS = 100, MOST_HALVINGS = 50, MOST = CUTOUT_MCMC_MAX_PARAMETERS };

// The weak priors: the sd of lambda along each uncorrelated direction of the predictors, and of the centred cuts.
static const double weak_lambda_sd = 10, weak_cut_sd = 20;

// Adds weight x v v' to a lower triangle.
static void add_outer(double *matrix, size_t stride, double weight, const double *v, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_multiple(matrix + i * stride, weight * v[i], v, i + 1);
}

// A running mean, so that a constant predictor centres to exactly 0.
static void summarise(ordinal_laplace *laplace) {
    const cutout_ordinal_data *data = laplace->data;
    double centred[MOST] = {0};
    for (size_t row = 0; row < data->rows; row++) {
        const double weight = weight_of(data, row);
        if (weight == 0)
            continue;
        laplace->class_weights[data->y[row] - 1] += weight;
        laplace->total_weight += weight;
        centre_row(laplace, row, centred);
        add_multiple(laplace->centre, weight / laplace->total_weight, centred, (size_t)data->predictors);
    }
}

static void set_given_prior(ordinal_laplace *laplace, const double *means, const double *sds) {
    const size_t size = laplace->size, predictors = (size_t)laplace->data->predictors;
    for (size_t i = 0; i < size; i++) {
        laplace->prior_rows[i * size + i] = 1 / sds[i];
        laplace->prior_targets[i] = means[i] / sds[i];
        if (i >= predictors)
            add_multiple(laplace->prior_rows + i * size, 1 / sds[i], laplace->centre, predictors);
    }
}

// A slight ridge carries the factorisation past a dependent predictor, so that it can be named.
static void factorise_covariance(cutout_context *context, double *covariance, size_t predictors) {
    double least_pivots[MOST];
    for (size_t j = 0; j < predictors; j++) {
        double *variance = covariance + j * (predictors + 1);
        const double ridge = 1e-12 * *variance + DBL_MIN;
        least_pivots[j] = sqrt(100 * ridge);
        *variance += ridge;
    }
    cutout_cholesky(covariance, (int)predictors);
    for (size_t j = 0; j < predictors; j++)
        if (covariance[j * (predictors + 1)] < least_pivots[j])
            cutout_fail(context, CUTOUT_ERROR_DOMAIN,
                        "predictor %zu of x, counting from 1, is constant or a combination of those before it", j + 1);
}

// beta's precision is proportional to the predictors' covariance, so no change of units or basis alters the fit.
CUTOUT_WIDE_VECTORS static void set_weak_prior(cutout_context *context, ordinal_laplace *laplace, double *covariance) {
    const cutout_ordinal_data *data = laplace->data;
    const size_t size = laplace->size, predictors = (size_t)data->predictors;
    double centred[MOST] = {0};
    for (size_t row = 0; row < data->rows; row++) {
        centre_row(laplace, row, centred);
        add_outer(covariance, predictors, weight_of(data, row) / laplace->total_weight, centred, predictors);
    }
    factorise_covariance(context, covariance, predictors);
    for (size_t i = 0; i < predictors; i++)
        for (size_t j = i; j < predictors; j++)
            laplace->prior_rows[i * size + j] = covariance[j * predictors + i] / weak_lambda_sd;
    for (size_t i = predictors; i < size; i++)
        laplace->prior_rows[i * size + i] = 1 / weak_cut_sd;
}

// The objective at a point, with its gradient and the lower triangle of its negated Hessian unless that is null.
typedef struct expansion {
    double value, gradient[MOST];
    double *curvature;
} expansion;

// Adds one tail of a row: its slope along lambda - cut, and its bend. add_rows() adds the bend between predictors.
static void add_tail(const ordinal_laplace *laplace, const double *centred, size_t cut, double slope, double bend,
                     expansion *at) {
    double *row = at->curvature + cut * laplace->size;
    at->gradient[cut] -= slope;
    row[cut] += bend;
    add_multiple(row, -bend, centred, (size_t)laplace->data->predictors);
}

CUTOUT_WIDE_VECTORS static void add_rows(const ordinal_laplace *laplace, const double *theta, expansion *at) {
    const cutout_ordinal_data *data = laplace->data;
    const size_t predictors = (size_t)data->predictors;
    double centred[MOST] = {0};
    for (size_t row = 0; row < data->rows; row++) {
        const bool has_low = data->y[row] > 1, has_high = data->y[row] < data->classes;
        const size_t high = predictors + (size_t)data->y[row] - 1;
        const double weight = weight_of(data, row);
        centre_row(laplace, row, centred);
        const ordinal_tails tails =
            ordinal_tails_at(cutout_dot(centred, theta, predictors), has_low ? theta[high - 1] : -INFINITY,
                             has_high ? theta[high] : INFINITY);
        at->value += weight * tails.log_p;
        if (!at->curvature)
            continue;
        const double low_bend = weight * tails.below * (1 - tails.below);
        const double high_bend = weight * tails.above * (1 - tails.above);
        add_multiple(at->gradient, weight * (tails.below - tails.above), centred, predictors);
        add_outer(at->curvature, laplace->size, low_bend + high_bend, centred, predictors);
        if (has_low)
            add_tail(laplace, centred, high - 1, weight * tails.below, low_bend, at);
        if (has_high)
            add_tail(laplace, centred, high, -weight * tails.above, high_bend, at);
    }
}

static void add_gaps(const ordinal_laplace *laplace, const double *theta, expansion *at) {
    const size_t size = laplace->size, predictors = (size_t)laplace->data->predictors;
    for (size_t high = predictors + 1; high < size; high++) {
        const double gap = theta[high] - theta[high - 1], weight = laplace->class_weights[high - predictors];
        at->value += gap > 0 ? weight * ordinal_gap_term(gap) + log(gap) : -INFINITY;
        if (!at->curvature)
            continue;
        const double slope = ordinal_gap_slope(gap), bend = weight * slope * (1 + slope) + 1 / (gap * gap);
        at->gradient[high] += weight * slope + 1 / gap;
        at->gradient[high - 1] -= weight * slope + 1 / gap;
        add_outer(at->curvature + (high - 1) * (size + 1), size, bend, (const double[]){-1, 1}, 2);
    }
}

static void add_prior(const ordinal_laplace *laplace, const double *theta, expansion *at) {
    const size_t size = laplace->size;
    for (size_t i = 0; i < size; i++) {
        const double *row = laplace->prior_rows + i * size;
        const double residual = cutout_dot(row, theta, size) - laplace->prior_targets[i];
        at->value -= residual * residual / 2;
        if (!at->curvature)
            continue;
        add_multiple(at->gradient, -residual, row, size);
        add_outer(at->curvature, size, 1, row, size);
    }
}

static expansion expand(const ordinal_laplace *laplace, const double *theta, double *curvature) {
    expansion at = {.curvature = curvature};
    if (curvature)
        memset(curvature, 0, laplace->size * laplace->size * sizeof *curvature);
    add_gaps(laplace, theta, &at);
    add_prior(laplace, theta, &at);
    if (at.value > -INFINITY)
        add_rows(laplace, theta, &at);
    return at;
}

// Row i of the inverse of L' solves L row = e_i.
static void invert_transpose(const double *lower, size_t size, double *upper) {
    for (size_t i = 0; i < size; i++) {
        double *row = upper + i * size;
        for (size_t j = i; j < size; j++)
            row[j] = ((i == j) - cutout_dot(lower + j * size, row, j)) / lower[j * size + j];
    }
}

// Takes the longest of the halvings of `step` that gains, and says whether there was one.
static bool advance(ordinal_laplace *laplace, const double *step, double value) {
    const size_t bytes = laplace->size * sizeof *step;
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        double trial[MOST] = {0};
        memcpy(trial, laplace->mode, bytes);
        add_multiple(trial, ldexp(1, -halvings), step, laplace->size);
        if (expand(laplace, trial, NULL).value > value) {
            memcpy(laplace->mode, trial, bytes);
            return true;
        }
    }
    return false;
}

// Starts with no slopes, and cuts that give each class its share, and a little more so that an empty one has a gap.
static void start_at_margins(ordinal_laplace *laplace) {
    const int classes = laplace->data->classes;
    const double spread = 0.01;
    double below = 0;
    for (int k = 0; k < classes - 1; k++) {
        below += (laplace->class_weights[k] / (laplace->total_weight + 1) + spread / classes) / (1 + spread);
        laplace->mode[laplace->data->predictors + k] = log(below / (1 - below));
    }
}

// The sampler corrects whatever error is left, so a few hundredths of an sd from the mode is near enough.
static const double near_enough_squared = 1e-3;

static void find_mode(cutout_context *context, const cutout_progress *progress, ordinal_laplace *laplace,
                      double *curvature) {
    const size_t size = laplace->size;
    start_at_margins(laplace);
    for (int steps = 0; steps < MOST_STEPS && cutout_proceed(context, progress, 0); steps++) {
        const expansion at = expand(laplace, laplace->mode, curvature);
        if (!isfinite(at.value) || !cutout_cholesky(curvature, (int)size)) {
            cutout_fail(context, CUTOUT_ERROR_DOMAIN, "x, weights and prior_sds span too many orders of magnitude");
            return;
        }
        invert_transpose(curvature, size, laplace->factor);
        double whitened[MOST] = {0}, step[MOST] = {0};
        for (size_t i = 0; i < size; i++)
            add_multiple(whitened, at.gradient[i], laplace->factor + i * size, size);
        for (size_t i = 0; i < size; i++)
            step[i] = cutout_dot(laplace->factor + i * size, whitened, size);
        if (cutout_dot(whitened, whitened, size) < near_enough_squared || !advance(laplace, step, at.value))
            return;
    }
}

bool cutout_ordinal_laplace(cutout_context *context, const cutout_ordinal_data *data,
                            const cutout_ordinal_fit_settings *settings, ordinal_laplace *laplace) {
    const size_t size = (size_t)data->predictors + (size_t)data->classes - 1;
    *laplace = (ordinal_laplace){.data = data, .size = size};
    laplace->centre = cutout_allocate(context, size, sizeof(double));
    laplace->class_weights = cutout_allocate(context, (size_t)data->classes, sizeof(double));
    laplace->prior_rows = cutout_allocate(context, size * size, sizeof(double));
    laplace->prior_targets = cutout_allocate(context, size, sizeof(double));
    laplace->mode = cutout_allocate(context, size, sizeof(double));
    laplace->factor = cutout_allocate(context, size * size, sizeof(double));
    double *matrix = cutout_allocate(context, size * size, sizeof *matrix);
    if (!matrix)
        return false;
    summarise(laplace);
    if (laplace->total_weight == 0)
        cutout_fail(context, CUTOUT_ERROR_DOMAIN, "weights are all 0");
    else if (settings->prior_sds)
        set_given_prior(laplace, settings->prior_means, settings->prior_sds);
    else
        set_weak_prior(context, laplace, matrix);
    if (!cutout_failed(context))
        find_mode(context, &settings->progress, laplace, matrix);
    free(matrix);
    return !cutout_failed(context);
}

void cutout_ordinal_laplace_free(ordinal_laplace *laplace) {
    free(laplace->centre);
    free(laplace->class_weights);
    free(laplace->prior_rows);
    free(laplace->prior_targets);
    free(laplace->mode);
    free(laplace->factor);
}
