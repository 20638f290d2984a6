// A caller's own model over thousands of problems: example-mcmc [PROBLEMS]
//
// Each problem is a sample whose count rate decays, with Poisson counts of mean exp(level - rate x time). The program
// simulates them, fits each, and fails unless the chains converge and the 95% intervals cover the true rates as often
// as they should.
#include <cutout/cutout.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LEVEL, RATE, PARAMETERS };
enum { TIMES = 32, CHAINS = 2, DRAWS = 400 };

static const char decay[] = "real log_prior(const real *x, const problem_data *data) {\n"
                            "    return x[1] > 0 ? -x[0] * x[0] / 200 : -INFINITY;\n"
                            "}\n"
                            "realv log_likelihood(const real *x, const problem_data *data, long i) {\n"
                            "    const realv log_mean = x[0] - x[1] * loadv(data->time + i);\n"
                            "    return convert_realv(loadv(data->count + i)) * log_mean - exp(log_mean);\n"
                            "}\n";

typedef struct experiment {
    size_t problems;
    double times[TIMES];
    double *rates;   // [problem]
    int32_t *counts; // [problem][time]
    double *samples; // [problem][chain][draw][parameter]
} experiment;

static int32_t draw_poisson(double mean, unsigned short seed[3]) {
    int32_t count = 0;
    double product = erand48(seed);
    for (; product > exp(-mean); count++)
        product *= erand48(seed);
    return count;
}

static void simulate(experiment *lab) {
    unsigned short seed[3] = {1, 2, 3};
    for (int i = 0; i < TIMES; i++)
        lab->times[i] = (double)i / TIMES;
    for (size_t problem = 0; problem < lab->problems; problem++) {
        const double level = 2 + erand48(seed), rate = 1 + 2 * erand48(seed);
        lab->rates[problem] = rate;
        for (int i = 0; i < TIMES; i++)
            lab->counts[problem * TIMES + i] = draw_poisson(exp(level - rate * lab->times[i]), seed);
    }
}

static void print_line(void *stream, const char *line) {
    fprintf(stream, "%s\n", line);
}

static cutout_status fit(cutout_context *context, const experiment *lab, cutout_error *error) {
    const cutout_mcmc_data data[] = {
        {.name = "time", .type = CUTOUT_MCMC_REAL, .values = lab->times, .length = TIMES},
        {.name = "count", .type = CUTOUT_MCMC_INT, .values = lab->counts, .length = TIMES, .per_problem = true},
    };
    const cutout_mcmc_model model = {.source = decay,
                                     .parameters = PARAMETERS,
                                     .problems = lab->problems,
                                     .observations = TIMES,
                                     .data = data,
                                     .data_count = 2,
                                     .vectorised = true};
    cutout_mcmc_settings settings = cutout_mcmc_defaults();
    settings.precision = CUTOUT_MCMC_SINGLE;
    settings.chains = CHAINS;
    settings.moves = CUTOUT_MCMC_JOINT; // the level and the rate are correlated
    settings.start = (const double[PARAMETERS]){2, 1};
    settings.burn_in = 400;
    settings.skip = 2;
    settings.log = print_line;
    settings.log_user = stderr;

    cutout_mcmc *sampler = NULL;
    cutout_status status = cutout_mcmc_create(context, &model, &settings, &sampler, error);
    if (status == CUTOUT_OK)
        status = cutout_mcmc_sample(sampler, DRAWS, &(cutout_mcmc_output){.samples = lab->samples}, error);
    cutout_mcmc_destroy(sampler);
    return status;
}

static bool report(const experiment *lab) {
    const double problems = (double)lab->problems;
    double covered = 0, converged = 0;
    printf("problem  true rate   mean     95%% interval  R-hat  ESS\n");
    for (size_t problem = 0; problem < lab->problems; problem++) {
        const cutout_draws draws = {lab->samples + problem * CHAINS * DRAWS * PARAMETERS, CHAINS, DRAWS, PARAMETERS};
        cutout_estimate rate;
        if (cutout_estimate_parameter(&draws, RATE, &rate, NULL) != CUTOUT_OK)
            return false;
        covered += rate.low < lab->rates[problem] && lab->rates[problem] < rate.high;
        converged += rate.rhat < 1.05;
        if (problem < 5)
            printf("%7zu %10.3f %6.3f  %6.3f to %5.3f  %5.3f %4.0f\n", problem, lab->rates[problem], rate.mean,
                   rate.low, rate.high, rate.rhat, rate.ess);
    }
    printf("%zu problems: %.1f%% have an R-hat below 1.05, and %.1f%% of the intervals hold the true rate\n",
           lab->problems, 100 * converged / problems, 100 * covered / problems);
    return converged > 0.98 * problems - 1 && fabs(covered / problems - 0.95) < 0.01 + 4 * sqrt(0.05 / problems);
}

int main(int argc, char **argv) {
    cutout_prepare_process();
    char *rest = "";
    const long problems = argc > 1 ? strtol(argv[1], &rest, 10) : 2000;
    if (argc > 2 || *rest || problems < 1) {
        fprintf(stderr, "usage: example-mcmc [PROBLEMS]\n");
        return 2;
    }
    experiment lab = {.problems = (size_t)problems};
    lab.rates = calloc(lab.problems, sizeof *lab.rates);
    lab.counts = calloc(lab.problems, sizeof *lab.counts * TIMES);
    lab.samples = calloc(lab.problems, sizeof *lab.samples * CHAINS * DRAWS * PARAMETERS);
    cutout_error error = {CUTOUT_ERROR_MEMORY, "out of memory"};
    cutout_context *context = NULL;
    bool fitted = lab.rates && lab.counts && lab.samples && cutout_context_create(NULL, &context, &error) == CUTOUT_OK;
    if (fitted) {
        simulate(&lab);
        fitted = fit(context, &lab, &error) == CUTOUT_OK;
    }
    if (!fitted)
        fprintf(stderr, "example-mcmc: %s\n", error.message);
    const bool passed = fitted && report(&lab);
    cutout_context_destroy(context);
    free(lab.rates);
    free(lab.counts);
    free(lab.samples);
    return passed ? 0 : 1;
}
