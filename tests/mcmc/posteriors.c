// The draws follow the target, whatever proposes them.
#include "models.h"

#include <math.h>
#include <stdlib.h>

enum { CHAINS = 16, DRAWS = 10000 };

static cutout_estimate estimate_of(const double *samples, const trial *given, int draws, int parameter) {
    const cutout_draws view = {samples, given->settings.chains, (size_t)draws, given->model.parameters};
    cutout_estimate estimate;
    assert_ok(cutout_estimate_parameter(&view, parameter, &estimate, &test_error));
    return estimate;
}

static void check_moments(cutout_context *context, trial *given, double mean, double variance) {
    given->settings.chains = CHAINS;
    given->settings.burn_in = 200;
    given->settings.skip = 2;
    double *samples = run_trial(context, given, DRAWS);
    const cutout_estimate found = estimate_of(samples, given, DRAWS, 0);
    assert_near(found.mean, mean, 0.025 * sqrt(variance));
    assert_near(found.sd * found.sd, variance, 0.04 * variance);
    free(samples);
}

static void asymmetric_proposals_are_corrected(void **state) {
    trial given;
    scripted(&given, DRIFT);
    check_moments(*state, &given, 0, 1);
    scripted(&given, LOG_WALK);
    given.settings.scales = (const double[]){0.8};
    check_moments(*state, &given, 3, 3);
    given.settings.moves = CUTOUT_MCMC_JOINT;
    check_moments(*state, &given, 3, 3);
}

static void proposals_are_folded_into_range(void **state) {
    trial given;
    scripted(&given, REFLECT);
    given.settings.scales = (const double[]){2};
    check_moments(*state, &given, 1, 1);
}

static void a_wrapped_walk_stays_on_its_circle(void **state) {
    trial given;
    walk(&given);
    given.sd = INFINITY;
    given.period = 3;
    given.settings.adaptation = CUTOUT_MCMC_FIXED;
    check_moments(*state, &given, 1.5, 0.75);
}

static void a_tiny_prior_is_inside_the_support(void **state) {
    trial given;
    walk(&given);
    given.offset = -800;
    check_moments(*state, &given, 0, 1);
}

static void the_acceptance_rate_is_the_known_one(void **state) {
    trial given;
    walk(&given);
    given.settings.adaptation = CUTOUT_MCMC_FIXED;
    given.settings.scales = (const double[]){2.4};
    cutout_mcmc *sampler = start_trial(*state, &given);
    const cutout_mcmc_parameter chain = advance(sampler, 400000);
    assert_near((double)chain.accepted / (double)chain.tried, 0.442284, 0.004);
    assert_near(chain.scale, 2.4, 1e-6);
    cutout_mcmc_destroy(sampler);
}

// The likelihood is NaN where the prior is zero, which would make this start an error.
static void a_zero_prior_skips_the_likelihood(void **state) {
    trial given;
    walk(&given);
    given.limit = 1;
    given.model.observations = 1;
    given.settings.start = (const double[]){1.5};
    given.settings.burn_in = 200;
    double *samples = run_trial(*state, &given, 1000);
    for (int i = 0; i < 1000; i++)
        assert_near(samples[i], 0, 1);
    free(samples);
}

static void each_problem_gets_its_own_posterior(void **state) {
    enum { PROBLEMS = 7, COUNT = 9 };
    double y[PROBLEMS][COUNT], sds[PROBLEMS], sums[PROBLEMS] = {0};
    uint64_t seed = 1;
    for (int problem = 0; problem < PROBLEMS; problem++) {
        sds[problem] = 0.2 + problem;
        for (int i = 0; i < COUNT; i++)
            sums[problem] += y[problem][i] = problem + next_normal(&seed);
    }
    trial given;
    walk(&given);
    given.model.problems = PROBLEMS;
    given.model.observations = COUNT;
    given.data[SD] = (cutout_mcmc_data){"sd", CUTOUT_MCMC_REAL, sds, 0, true};
    given.data[Y] = (cutout_mcmc_data){"y", CUTOUT_MCMC_REAL, y, COUNT, true};
    given.settings.burn_in = 300;
    given.settings.team_size = 1;
    for (int rule = CUTOUT_MCMC_SCALING; rule <= CUTOUT_MCMC_FIXED; rule++) {
        given.settings.adaptation = rule;
        double *samples = run_trial(*state, &given, DRAWS);
        for (size_t problem = 0; problem < PROBLEMS; problem++) {
            const double precision = COUNT + pow(sds[problem], -2);
            const cutout_estimate found = estimate_of(samples + problem * DRAWS, &given, DRAWS, 0);
            assert_near(found.mean, sums[problem] / precision, 5 * found.mcse);
            assert_near(found.sd * sqrt(precision), 1, 0.1);
        }
        free(samples);
    }
}

// Returns the smallest effective sample size.
static double check_correlated(cutout_context *context, const trial *given, int draws) {
    const int parameters = given->model.parameters;
    double *samples = run_trial(context, given, draws), least = INFINITY;
    for (int i = 0; i < parameters; i++) {
        const cutout_estimate found = estimate_of(samples, given, draws, i);
        assert_near(found.mean, 0, 5 * found.mcse);
        assert_near(found.sd / correlated_sd(i, parameters), 1, 5 / sqrt(found.ess));
        least = fmin(least, found.ess);
    }
    free(samples);
    return least;
}

static void joint_moves_learn_a_covariance_from_afar(void **state) {
    trial given;
    correlated(&given, 3);
    given.settings.chains = 4;
    given.settings.burn_in = 4000;
    given.settings.start = (const double[]){1, 0, 0};
    const double joint = check_correlated(*state, &given, DRAWS);
    given.settings.independence = 0.9;
    assert_true(check_correlated(*state, &given, DRAWS) > 4 * joint);
    given.settings.independence = 0;
    given.settings.moves = CUTOUT_MCMC_SHUFFLED;
    const double single = check_correlated(*state, &given, DRAWS);
    assert_true(joint > 0.07 * 4 * DRAWS);
    assert_true(joint > 4 * single);
}

// The start lies 30 sds out: neither the centre nor the covariance may remember the way from there.
static void a_rough_covariance_survives_a_distant_start(void **state) {
    trial given;
    correlated(&given, 3);
    given.settings.chains = CHAINS;
    given.settings.burn_in = 1000;
    given.settings.start = (const double[]){0.3, 0, 0};
    given.settings.covariance = (const double[]){1e-4, 0, 0, 0, 1, 0, 0, 0, 1e4};
    given.settings.covariance_weight = 10;
    given.settings.independence = 0.9;
    assert_true(check_correlated(*state, &given, 1000) > 0.25 * CHAINS * 1000);
}

// The first steps are all rejected, and a step of sqrt(epsilon) would not change a float of 1000.
static void joint_moves_free_a_chain_that_has_not_moved(void **state) {
    trial given;
    walk(&given);
    given.sd = INFINITY;
    given.y = 1000;
    given.model.observations = 1;
    given.settings.start = &given.y;
    given.settings.scales = (const double[]){1e9};
    given.settings.batch_sweeps = 200;
    given.settings.moves = CUTOUT_MCMC_JOINT;
    given.settings.precision = CUTOUT_MCMC_SINGLE;
    double *samples = run_trial(*state, &given, 2 * DRAWS);
    assert_near(estimate_of(samples + DRAWS, &given, DRAWS, 0).sd, 1, 0.1);
    free(samples);
}

// This many parameters keep their matrices in global memory.
static void a_starting_covariance_needs_no_burn_in(void **state) {
    enum { SIDE = 14 };
    double covariance[SIDE][SIDE];
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            covariance[i][j] = correlated_sd(i, SIDE) * correlated_sd(j, SIDE) * pow(0.95, abs(i - j));
    trial given;
    correlated(&given, SIDE);
    given.settings.chains = 4;
    given.settings.covariance = covariance[0];
    assert_true(check_correlated(*state, &given, DRAWS) > 0.2 / SIDE * 4 * DRAWS);
    given.settings.adaptation = CUTOUT_MCMC_FIXED;
    assert_true(check_correlated(*state, &given, DRAWS) > 0.2 / SIDE * 4 * DRAWS);
}

// 2^24 + 3 terms of -1, where a plain float stops counting.
static void check_long_sum(cutout_context *context) {
    trial given;
    walk(&given);
    given.model = (cutout_mcmc_model){
        .source = "real log_prior(const real *x, const problem_data *data) { return 0; }\n"
                  "real log_likelihood(const real *x, const problem_data *data, long i) { return -1; }",
        .parameters = 1,
        .problems = 1,
        .observations = (1 << 24) + 3};
    given.settings.precision = CUTOUT_MCMC_SINGLE;
    cutout_mcmc *sampler = start_trial(context, &given);
    double likelihood = 0;
    assert_ok(cutout_mcmc_sample(sampler, 1, &(cutout_mcmc_output){.log_likelihoods = &likelihood}, &test_error));
    assert_near(likelihood, -16777219, 0);
    cutout_mcmc_destroy(sampler);
}

static void long_sums_are_exact_with_and_without_doubles(void **state) {
    check_long_sum(*state);
    cutout_context *context = open_without_doubles();
    check_long_sum(context);
    cutout_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(asymmetric_proposals_are_corrected),
        cmocka_unit_test(proposals_are_folded_into_range),
        cmocka_unit_test(a_wrapped_walk_stays_on_its_circle),
        cmocka_unit_test(a_tiny_prior_is_inside_the_support),
        cmocka_unit_test(the_acceptance_rate_is_the_known_one),
        cmocka_unit_test(a_zero_prior_skips_the_likelihood),
        cmocka_unit_test(each_problem_gets_its_own_posterior),
        cmocka_unit_test(joint_moves_learn_a_covariance_from_afar),
        cmocka_unit_test(a_rough_covariance_survives_a_distant_start),
        cmocka_unit_test(joint_moves_free_a_chain_that_has_not_moved),
        cmocka_unit_test(a_starting_covariance_needs_no_burn_in),
        cmocka_unit_test(long_sums_are_exact_with_and_without_doubles),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
