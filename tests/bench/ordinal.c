// bench-ordinal times the log-probability with its gradients, and posterior fits, on generated data.
#include "bench/support/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CLASSES = 7, PREDICTORS = 40 };

// ordinal.py and ordinal_stan.cpp make the same data.
static const double cuts[CLASSES - 1] = {-2.5, -1.5, -0.5, 0.5, 1.5, 2.5};

static double spread(size_t index, double step) {
    return fmod((double)index * step, 1);
}

typedef struct job {
    cutout_context *context;
    cutout_ordinal_model model;
    cutout_ordinal_outcomes outcomes;
    cutout_ordinal_gradients gradients;
    double value, d_cuts[CLASSES - 1];
} job;

static void evaluate(void *user) {
    job *j = user;
    bench_require(
        cutout_ordinal_log_probability(j->context, &j->model, &j->outcomes, &j->value, &j->gradients, &bench_error));
}

static void time_evaluation(job *j, const char *where, size_t rows) {
    const double seconds = bench_seconds(j->context, evaluate, j, 0.3);
    printf("{\"name\": \"%s\", \"device\": \"%s\", \"rows\": %zu, \"seconds\": %g, \"value\": %.15g}\n", where,
           cutout_context_device(j->context)->name, rows, seconds, j->value);
}

static void time_gradients(cutout_context *context, size_t rows) {
    double *lambda = calloc(2 * rows, sizeof *lambda);
    int32_t *y = calloc(rows, sizeof *y);
    if (!lambda || !y)
        exit(EXIT_FAILURE);
    for (size_t i = 0; i < rows; i++) {
        lambda[i] = 8 * spread(i, 0.7548776662466927) - 4;
        y[i] = 1 + (int32_t)((i * i % 1000003) % CLASSES);
    }
    job j = {context,
             {CLASSES, {.host = cuts, .count = CLASSES - 1}, .lambda = {.host = lambda, .count = rows}},
             {.y = {.host = y, .count = rows}},
             .gradients = {.cuts.host = j.d_cuts, .lambda.host = lambda + rows}};
    time_evaluation(&j, "host", rows);

    cutout_buffer *buffers[] = {cutout_buffer_upload(context, lambda, rows * sizeof *lambda),
                                cutout_buffer_upload(context, y, rows * sizeof *y),
                                cutout_buffer_create(context, rows * sizeof *lambda)};
    j.model.lambda = (cutout_ordinal_input){.device = buffers[0], .count = rows};
    j.outcomes.y = (cutout_ordinal_input){.device = buffers[1], .count = rows};
    j.gradients.lambda = (cutout_ordinal_output){.device = buffers[2]};
    time_evaluation(&j, "device", rows);
    for (int i = 0; i < 3; i++)
        cutout_buffer_destroy(buffers[i]);
    free(lambda);
    free(y);
}

typedef struct fit_job {
    cutout_context *context;
    cutout_ordinal_data data;
    cutout_ordinal_posterior posterior;
} fit_job;

static void fit(void *user) {
    fit_job *j = user;
    bench_require(cutout_ordinal_fit(j->context, &j->data, NULL, &j->posterior, &bench_error));
}

// The predictors share a part, which makes them correlate by 0.96, and their scales differ.
static void time_fit(cutout_context *context, size_t rows) {
    double *x = calloc(rows * PREDICTORS, sizeof *x), beta[PREDICTORS];
    int32_t *y = calloc(rows, sizeof *y);
    if (!x || !y)
        exit(EXIT_FAILURE);
    for (int j = 0; j < PREDICTORS; j++)
        beta[j] = (j % 3 - 0.8) / (1 + j * j);
    for (size_t i = 0; i < rows; i++) {
        const double common = drand48() - 0.5;
        for (int j = 0; j < PREDICTORS; j++)
            x[i * PREDICTORS + j] = (1 + j * j) * (common + 0.2 * (drand48() - 0.5));
    }
    const cutout_ordinal_model model = {CLASSES,
                                        {.host = cuts, .count = CLASSES - 1},
                                        .x = {.host = x, .count = rows * PREDICTORS},
                                        .beta = {.host = beta, .count = PREDICTORS}};
    bench_require(cutout_ordinal_draw(context, &model, 1, (cutout_ordinal_output){.host = y}, &bench_error));

    cutout_estimate estimates[PREDICTORS + CLASSES - 1];
    fit_job j = {context, {rows, PREDICTORS, CLASSES, x, y, NULL}, {.estimates = estimates}};
    const double seconds = bench_seconds(context, fit, &j, 0);
    double rhat = 0, ess = INFINITY;
    for (int i = 0; i < PREDICTORS + CLASSES - 1; i++) {
        rhat = fmax(rhat, estimates[i].rhat);
        ess = fmin(ess, estimates[i].ess);
    }
    printf("{\"name\": \"fit\", \"rows\": %zu, \"seconds\": %g, \"rhat\": %g, \"ess\": %g}\n", rows, seconds, rhat,
           ess);
    free(x);
    free(y);
}

int main(void) {
    cutout_context *context = bench_context();
    for (size_t rows = 1000; rows <= 10000000; rows *= 100)
        time_gradients(context, rows);
    time_fit(context, 1000);
    time_fit(context, 100000);
    cutout_context_destroy(context);
    return 0;
}
