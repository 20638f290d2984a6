// bench-mcmc DATA DRAWS PROBLEMS BURN_IN COUNT SKIP TEAM fits the regressions that mcmc.py wrote to the file DATA, and
// writes the draws to the file DRAWS. With no arguments it times the update of a photo's thresholds.
#include "bench/support/bench.h"

#include "segment/thresholds.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 100, COLUMNS = 4, PARAMETERS = 6, BINS = 64 };

// A problem's columns are three predictors and the outcome, 0 to 3. x holds three slopes, the first cut and two log
// gaps; derived from them are the three cuts and the two inner classes' gap terms.
static const char regression[] =
    "#define ORDINAL_REAL floatv\n"
    "#include \"ordinal/logistic.h\"\n"
    "void derive(real *x, const problem_data *data) {\n"
    "    const float2 gaps = exp((float2)(x[4], x[5])), terms = log(1 - exp(-gaps));\n"
    "    x[6] = x[3], x[7] = x[6] + gaps.x, x[8] = x[7] + gaps.y, x[9] = terms.x, x[10] = terms.y;\n"
    "}\n"
    "real log_prior(const real *x, const problem_data *data) {\n"
    "    real squares = 0;\n"
    "    for (int i = 0; i < 3; i++) squares += x[i] * x[i] + x[6 + i] * x[6 + i];\n"
    "    return x[4] + x[5] - squares / 50;\n"
    "}\n"
    "static inline floatv pick(floatv y, float a, float b, float c, float d) {\n"
    "    return y < 2 ? (y < 1 ? (floatv)a : (floatv)b) : (y < 3 ? (floatv)c : (floatv)d);\n"
    "}\n"
    "realv log_likelihood(const real *x, const problem_data *data, long i) {\n"
    "    global const float *row = data->table + i;\n"
    "    const long n = data->observations;\n"
    "    const floatv lambda = x[0] * loadv(row) + x[1] * loadv(row + n) + x[2] * loadv(row + 2 * n);\n"
    "    const floatv y = loadv(row + 3 * n);\n"
    "    const floatv low = pick(y, -INFINITY, x[6], x[7], x[8]), high = pick(y, x[6], x[7], x[8], INFINITY);\n"
    "    return ordinal_tails_at(lambda, low, high).log_p + pick(y, 0, x[9], x[10], 0);\n"
    "}\n";

typedef struct job {
    cutout_context *context;
    cutout_mcmc_model model;
    cutout_mcmc_settings settings;
    cutout_mcmc_output output;
    int64_t draws;
    threshold_evidence evidence;
} job;

static void fit(void *user) {
    const job *j = user;
    cutout_mcmc *sampler = NULL;
    bench_require(cutout_mcmc_create(j->context, &j->model, &j->settings, &sampler, &bench_error));
    bench_require(cutout_mcmc_sample(sampler, j->draws, &j->output, &bench_error));
    cutout_mcmc_destroy(sampler);
}

static void update(void *user) {
    const job *j = user;
    cutout_threshold thresholds[2];
    cutout_update_thresholds(j->context, &j->evidence, thresholds);
}

static void time_update(cutout_context *context) {
    float scores[BINS], background[BINS], foreground[BINS];
    for (int bin = 0; bin < BINS; bin++) {
        scores[bin] = (float)bin / 4 - 8;
        foreground[bin] = 1000 / (1 + expf(-scores[bin]));
        background[bin] = 1000 - foreground[bin];
    }
    job j = {context, .evidence = {BINS, scores, {background, NULL, foreground}, 100, {-1, 1}, {1, 1}, 0}};
    bench_report(context, "threshold update", bench_seconds(context, update, &j, 0.2));
}

static bool transfer(const char *path, bool writing, void *bytes, size_t size) {
    FILE *file = bytes ? fopen(path, writing ? "wb" : "rb") : NULL;
    if (!file)
        return false;
    const bool moved = (writing ? fwrite(bytes, size, 1, file) : fread(bytes, size, 1, file)) == 1;
    return fclose(file) == 0 && moved;
}

static bool time_fit(cutout_context *context, char **argv) {
    job j = {.context = context};
    const size_t problems = strtoul(argv[3], NULL, 10), table_bytes = problems * ROWS * COLUMNS * sizeof(float);
    j.settings = cutout_mcmc_defaults();
    j.settings.chains = 1;
    j.settings.precision = CUTOUT_MCMC_SINGLE;
    j.settings.moves = CUTOUT_MCMC_JOINT;
    j.settings.independence = 0.9;
    double guess[PARAMETERS][PARAMETERS] = {{0}};
    for (int i = 0; i < PARAMETERS; i++)
        guess[i][i] = 0.5 * 0.5; // MOT starts from the same scales
    j.settings.covariance = guess[0];
    j.settings.covariance_weight = 10;
    j.settings.burn_in = strtol(argv[4], NULL, 10);
    j.draws = strtol(argv[5], NULL, 10);
    j.settings.skip = strtol(argv[6], NULL, 10);
    j.settings.team_size = (int)strtol(argv[7], NULL, 10);
    const size_t sample_bytes = problems * (size_t)j.draws * PARAMETERS * sizeof(double);
    float *table = malloc(table_bytes);
    j.output.samples = malloc(sample_bytes);
    const cutout_mcmc_data data = {"table", CUTOUT_MCMC_FLOAT, table, (size_t)ROWS * COLUMNS, true};
    j.model = (cutout_mcmc_model){regression, NULL, PARAMETERS, problems, ROWS, &data, 1, true, .derived = 5};
    bool done = j.output.samples && transfer(argv[1], false, table, table_bytes);
    if (done) {
        bench_report(context, "fit", bench_seconds(context, fit, &j, 0.2));
        done = transfer(argv[2], true, j.output.samples, sample_bytes);
    }
    free(j.output.samples);
    free(table);
    return done;
}

int main(int argc, char **argv) {
    cutout_context *context = bench_context();
    if (argc == 1)
        time_update(context);
    const bool done = argc == 1 || (argc == 8 && time_fit(context, argv));
    if (!done)
        fputs("usage: bench-mcmc [DATA DRAWS PROBLEMS BURN_IN COUNT SKIP TEAM]\n", stderr);
    cutout_context_destroy(context);
    return done ? 0 : 2;
}
