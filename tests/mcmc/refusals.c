// Bad models, settings and starts get a message that names the cause.
#include "models.h"

#include <math.h>

// Expects `given` to be refused, then makes it a sound walk again.
static void refuse(cutout_context *context, trial *given, cutout_status status, const char *words) {
    cutout_mcmc *sampler = NULL;
    assert_refused(cutout_mcmc_create(context, &given->model, &given->settings, &sampler, &test_error), status, words);
    assert_null(sampler);
    walk(given);
}

#define REFUSE_AS(status, field, value, words) (given.field = (value), refuse(*state, &given, status, words))
#define REFUSE(field, value, words) REFUSE_AS(CUTOUT_ERROR_ARGUMENT, field, value, words)

static void a_bad_model_is_refused(void **state) {
    trial given;
    walk(&given);
    REFUSE(model.source, NULL, "model.source");
    REFUSE(model.parameters, 0, "model.parameters");
    REFUSE(model.parameters, CUTOUT_MCMC_MAX_PARAMETERS + 1, "model.parameters");
    REFUSE(model.problems, 0, "model.problems");
    REFUSE(model.derived, -1, "model.derived");
    REFUSE(model.data, NULL, "model.data");
    REFUSE(model.data_count, CUTOUT_MCMC_MAX_DATA + 1, "model.data_count");
    REFUSE(data[1].name, "two words", "data[1].name");
    REFUSE(data[1].name, "sd", "data[1].name is taken");
    REFUSE(data[2].values, NULL, "data[2].values");
    REFUSE(data[3].length, SIZE_MAX, "data[3].length");
    REFUSE_AS(CUTOUT_ERROR_DOMAIN, period, -1, "model.periods[0]");
}

static void bad_settings_are_refused(void **state) {
    static const double nan = NAN, zeros[2] = {0};
    trial given;
    walk(&given);
    REFUSE(settings.chains, 0, "settings.chains");
    REFUSE(settings.burn_in, -1, "settings.burn_in");
    REFUSE(settings.skip, -1, "settings.skip");
    REFUSE_AS(CUTOUT_ERROR_DOMAIN, settings.start, &nan, "settings.start[0]");
    given.settings.start = zeros;
    REFUSE(settings.start_count, 2, "settings.start_count");
    REFUSE_AS(CUTOUT_ERROR_DOMAIN, settings.scales, zeros, "settings.scales[0]");
    REFUSE_AS(CUTOUT_ERROR_DOMAIN, settings.epsilons, zeros, "settings.epsilons[0]");
    REFUSE(settings.batch_sweeps, 0, "settings.batch_sweeps");
    REFUSE(settings.target, 1, "settings.target");
    REFUSE(settings.independence, 0.5, "settings.independence");
    REFUSE(settings.damping, 0, "settings.damping");
    REFUSE(settings.covariance, zeros, "needs joint moves");
    given.settings.moves = CUTOUT_MCMC_JOINT;
    REFUSE(settings.covariance, zeros, "positive definite");
    REFUSE(settings.more_context_count, 1, "settings.more_contexts");
    given.settings.more_context_count = 1;
    REFUSE(settings.more_contexts, (cutout_context *[]){*state}, "repeated");
    given.settings.fractions = zeros;
    REFUSE(settings.split, CUTOUT_MCMC_BY_FRACTIONS, "settings.fractions");
    REFUSE(settings.batch_problems, 0, "settings.batch_problems");
    REFUSE(settings.team_size, 3, "settings.team_size");
}

static void doubles_need_a_device_that_has_them(void **state) {
    (void)state;
    cutout_context *context = open_without_doubles();
    trial given;
    walk(&given);
    given.settings.precision = CUTOUT_MCMC_DOUBLE;
    refuse(context, &given, CUTOUT_ERROR_UNSUPPORTED, "settings.precision");
    cutout_context_destroy(context);
}

static void a_build_error_gives_the_callers_line(void **state) {
    trial given;
    walk(&given);
    given.model.source = "#include \"compute/math.cl\"\n"
                         "real log_prior(const real *x, const problem_data *data) {\n"
                         "    return nonsense;\n"
                         "}\n";
    refuse(*state, &given, CUTOUT_ERROR_BUILD, "model:3:");
}

static void proposals_that_would_bias_the_draws_are_refused(void **state) {
    trial given;
    scripted(&given, DRIFT);
    given.model.hooks.log_proposal = false;
    refuse(*state, &given, CUTOUT_ERROR_BUILD, "needs_hooks_log_proposal");
    given.settings.moves = CUTOUT_MCMC_JOINT;
    REFUSE(model.hooks.fold, true, "model.hooks.fold");
}

static void bad_calls_are_refused(void **state) {
    trial given;
    walk(&given);
    cutout_mcmc *sampler = start_trial(*state, &given);
    cutout_mcmc_parameter chain;
    assert_refused(cutout_mcmc_sample(sampler, -1, NULL, &test_error), CUTOUT_ERROR_ARGUMENT, "draws is -1");
    assert_refused(cutout_mcmc_sample(sampler, INT64_MAX, NULL, &test_error), CUTOUT_ERROR_ARGUMENT, "too many");
    assert_refused(cutout_mcmc_chain(sampler, 0, 1, &chain, &test_error), CUTOUT_ERROR_ARGUMENT, "no chain 1");
    cutout_mcmc_destroy(sampler);
}

static void a_hopeless_start_names_its_problem(void **state) {
    double offsets[9] = {[6] = NAN, [7] = NAN};
    trial given;
    walk(&given);
    given.model.problems = 9;
    given.settings.batch_problems = 4;
    given.data[OFFSET] = (cutout_mcmc_data){"offset", CUTOUT_MCMC_REAL, offsets, 0, true};
    cutout_mcmc *sampler = start_trial(*state, &given);
    assert_refused(cutout_mcmc_sample(sampler, 5, NULL, &test_error), CUTOUT_ERROR_DOMAIN, "problem 6 is NaN");
    offsets[6] = 0;
    offsets[7] = -INFINITY;
    assert_refused(cutout_mcmc_sample(sampler, 5, NULL, &test_error), CUTOUT_ERROR_DOMAIN, "problem 7 is still -inf");
    assert_int_equal(cutout_mcmc_sweeps(sampler), 0);
    cutout_mcmc_destroy(sampler);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_model_is_refused),
        cmocka_unit_test(bad_settings_are_refused),
        cmocka_unit_test(doubles_need_a_device_that_has_them),
        cmocka_unit_test(a_build_error_gives_the_callers_line),
        cmocka_unit_test(proposals_that_would_bias_the_draws_are_refused),
        cmocka_unit_test(bad_calls_are_refused),
        cmocka_unit_test(a_hopeless_start_names_its_problem),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
