#include "models.h"

#include <math.h>
#include <stdlib.h>

static const char walk_source[] =
    "real log_prior(const real *x, const problem_data *data) {\n"
    "    const real z = x[0] / data->sd;\n"
    "    return fabs(x[0]) > data->limit ? -INFINITY : data->offset - z * z / 2;\n"
    "}\n"
    "real log_likelihood(const real *x, const problem_data *data, long i) {\n"
    "    return fabs(x[0]) > data->limit ? NAN : -(data->y[i] - x[0]) * (data->y[i] - x[0]) / 2;\n"
    "}\n";

static const char scripted_source[] =
    "enum { DRIFT, LOG_WALK, REFLECT, COUNT_UP, COIN, UNIFORMS };\n"
    "void start(real *x, const problem_data *data, chain_stream *random) {\n"
    "    x[0] = data->script == LOG_WALK ? 3 : data->problem;\n"
    "}\n"
    "real log_prior(const real *x, const problem_data *data) {\n"
    "    if (data->script == DRIFT) return -x[0] * x[0] / 2;\n"
    "    if (data->script == LOG_WALK) return 2 * log(x[0]) - x[0];\n"
    "    if (data->script == REFLECT) return -x[0];\n"
    "    return x[0] < 0 ? -INFINITY : 0;\n"
    "}\n"
    "real log_likelihood(const real *x, const problem_data *data, long i) { return 0; }\n"
    "void propose(real *to, const real *from, int parameter, real scale, const problem_data *data,\n"
    "             chain_stream *random) {\n"
    "    const real noise = data->script <= REFLECT ? scale * draw_normal(random) : draw_uniform(random);\n"
    "    if (data->script == DRIFT) to[0] += 0.5f + noise;\n"
    "    if (data->script == LOG_WALK) to[0] *= exp(noise);\n"
    "    if (data->script == REFLECT) to[0] += noise;\n"
    "    if (data->script == COUNT_UP) to[0] += 1;\n"
    "    if (data->script == COIN) to[0] = noise < 0.5f ? -1 : from[0] + 1;\n"
    "    if (data->script == UNIFORMS) to[0] = noise;\n"
    "}\n"
    "void fold(real *x, const problem_data *data) {\n"
    "    if (data->script == REFLECT) x[0] = fabs(x[0]);\n"
    "}\n"
    "real log_proposal(const real *to, const real *from, int parameter, real scale, const problem_data *data) {\n"
    "    if (data->script > LOG_WALK) return 0;\n"
    "    const real z = (data->script == DRIFT ? to[0] - from[0] - 0.5f : log(to[0] / from[0])) / scale;\n"
    "    return -z * z / 2 - (data->script == DRIFT ? 0 : log(to[0]));\n"
    "}\n";

static const char correlated_source[] =
    "void derive(real *x, const problem_data *data) {\n"
    "    real sd = 0.01f;\n"
    "    for (int i = 0; i < PARAMETERS; i++, sd *= data->sd) x[PARAMETERS + i] = x[i] / sd;\n"
    "}\n"
    "real log_prior(const real *x, const problem_data *data) { return -x[PARAMETERS] * x[PARAMETERS] / 2; }\n"
    "real log_likelihood(const real *x, const problem_data *data, long i) {\n"
    "    const real surprise = x[PARAMETERS + i + 1] - 0.95f * x[PARAMETERS + i];\n"
    "    return -surprise * surprise / (2 * (1 - 0.95f * 0.95f));\n"
    "}\n";

static void begin(trial *made, const char *source, int data_count) {
    *made = (trial){.settings = cutout_mcmc_defaults(), .sd = 1, .limit = INFINITY};
    made->model = (cutout_mcmc_model){source, .parameters = 1, .problems = 1, .data = made->data, data_count};
    made->settings.chains = 1;
    made->settings.burn_in = 0;
    made->data[SD] = (cutout_mcmc_data){.name = "sd", .values = &made->sd};
}

void walk(trial *made) {
    begin(made, walk_source, Y + 1);
    made->data[LIMIT] = (cutout_mcmc_data){.name = "limit", .values = &made->limit};
    made->data[OFFSET] = (cutout_mcmc_data){.name = "offset", .values = &made->offset};
    made->data[Y] = (cutout_mcmc_data){.name = "y", .values = &made->y, .length = 1};
    made->model.periods = &made->period;
}

void scripted(trial *made, script which) {
    begin(made, scripted_source, 1);
    made->script = (int32_t)which;
    made->data[0] = (cutout_mcmc_data){.name = "script", .type = CUTOUT_MCMC_INT, .values = &made->script};
    made->model.hooks = (cutout_mcmc_hooks){.start = true, .propose = true, .log_proposal = true, .fold = true};
    made->settings.precision = CUTOUT_MCMC_SINGLE;
    made->settings.adaptation = CUTOUT_MCMC_FIXED;
}

double correlated_sd(int parameter, int parameters) {
    return 0.01 * pow(1e4, (double)parameter / (parameters - 1));
}

void correlated(trial *made, int parameters) {
    begin(made, correlated_source, 1);
    made->sd = correlated_sd(1, parameters) / correlated_sd(0, parameters);
    made->model.parameters = made->model.derived = parameters;
    made->model.observations = (size_t)parameters - 1;
    made->settings.moves = CUTOUT_MCMC_JOINT;
    made->settings.precision = CUTOUT_MCMC_SINGLE;
}

cutout_mcmc *start_trial(cutout_context *context, const trial *given) {
    cutout_mcmc *sampler = NULL;
    assert_ok(cutout_mcmc_create(context, &given->model, &given->settings, &sampler, &test_error));
    return sampler;
}

double *draw_from(cutout_mcmc *sampler, const trial *given, int draws) {
    const size_t chains = given->model.problems * (size_t)given->settings.chains;
    double *samples = calloc(chains * (size_t)draws, (size_t)given->model.parameters * sizeof *samples);
    assert_ok(cutout_mcmc_sample(sampler, draws, &(cutout_mcmc_output){.samples = samples}, &test_error));
    return samples;
}

double *run_trial(cutout_context *context, const trial *given, int draws) {
    cutout_mcmc *sampler = start_trial(context, given);
    double *samples = draw_from(sampler, given, draws);
    cutout_mcmc_destroy(sampler);
    return samples;
}

cutout_mcmc_parameter advance(cutout_mcmc *sampler, int draws) {
    cutout_mcmc_parameter state;
    assert_ok(cutout_mcmc_sample(sampler, draws, NULL, &test_error));
    assert_ok(cutout_mcmc_chain(sampler, 0, 0, &state, &test_error));
    return state;
}
