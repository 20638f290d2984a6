// Posterior fits beside integrals over a grid. All have one predictor and three classes, and so share their programs.
#include "ordinal/cases.h"

enum { PARAMETERS = 3, CLASSES = 3, ROWS = 12 };

static const double x[ROWS] = {0.2, 1.1, 1.9, 2.4, 0.7, 3.1, 2.2, 1.4, 3.6, 0.1, 2.9, 1.7};
static const int32_t y[ROWS] = {1, 1, 2, 3, 2, 3, 1, 3, 3, 1, 2, 1};
static const double weights[ROWS] = {1, 0.5, 2, 1, 0, 1.5, 1, 0.25, 1, 3, 1, 1};
static const double prior_means[PARAMETERS] = {0.5, 0, 1}, prior_sds[PARAMETERS] = {0.7, 1.5, 2};

static cutout_ordinal_fit_settings with_priors(void) {
    cutout_ordinal_fit_settings settings = cutout_ordinal_fit_defaults();
    settings.prior_means = prior_means;
    settings.prior_sds = prior_sds;
    settings.draws = 5000;
    return settings;
}

static double density(const cutout_ordinal_data *data, const double point[PARAMETERS]) {
    double log_density = 0;
    for (int j = 0; j < PARAMETERS; j++)
        log_density -= pow((point[j] - prior_means[j]) / prior_sds[j], 2) / 2;
    for (size_t i = 0; i < data->rows; i++)
        log_density += data->weights[i] * log((double)chance_of(point + 1, CLASSES, data->y[i], point[0] * data->x[i]));
    return exp(log_density);
}

// The midpoint rule over beta, the first cut and the root of the gap, whose Jacobian is not the sampler's.
static void integrate(const cutout_ordinal_data *data, double means[PARAMETERS], double sds[PARAMETERS]) {
    enum { STEPS = 30 };
    double mass = 0, sums[PARAMETERS] = {0}, squares[PARAMETERS] = {0};
    for (int cell = 0; cell < STEPS * STEPS * STEPS; cell++) {
        const int along[] = {cell % STEPS, cell / STEPS % STEPS, cell / STEPS / STEPS};
        const double root = 3 * (along[2] + 0.5) / STEPS, cut = -4 + 12 * (along[1] + 0.5) / STEPS;
        const double point[PARAMETERS] = {-2 + 6 * (along[0] + 0.5) / STEPS, cut, cut + root * root};
        const double share = density(data, point) * root;
        mass += share;
        for (int j = 0; j < PARAMETERS; j++) {
            sums[j] += share * point[j];
            squares[j] += share * point[j] * point[j];
        }
    }
    for (int j = 0; j < PARAMETERS; j++) {
        means[j] = sums[j] / mass;
        sds[j] = sqrt(squares[j] / mass - means[j] * means[j]);
    }
}

static void fit(cutout_context *context, const cutout_ordinal_data *data, const cutout_ordinal_fit_settings *settings,
                cutout_estimate estimates[PARAMETERS]) {
    cutout_ordinal_posterior posterior = {.estimates = estimates};
    assert_ok(cutout_ordinal_fit(context, data, settings, &posterior, &test_error));
    assert_true(posterior.converged);
}

static void check_against_integral(cutout_context *context, const int32_t *outcomes) {
    const cutout_ordinal_data data = {ROWS, 1, CLASSES, x, outcomes, weights};
    const cutout_ordinal_fit_settings settings = with_priors();
    cutout_estimate estimates[PARAMETERS];
    double means[PARAMETERS], sds[PARAMETERS];
    fit(context, &data, &settings, estimates);
    integrate(&data, means, sds);
    for (int j = 0; j < PARAMETERS; j++) {
        assert_near(estimates[j].mean, means[j], 0.04 * sds[j]);
        assert_near(estimates[j].sd, sds[j], 0.04 * sds[j]);
    }
}

static void a_skewed_posterior_has_the_integrals_moments(void **state) {
    check_against_integral(*state, y);
}

static void a_class_may_be_empty(void **state) {
    check_against_integral(*state, (const int32_t[ROWS]){1, 1, 3, 3, 1, 3, 1, 3, 3, 1, 3, 1});
    check_against_integral(*state, (const int32_t[ROWS]){1, 1, 2, 2, 1, 2, 1, 2, 2, 1, 2, 1});
}

static void a_device_without_doubles_fits_too(void **state) {
    (void)state;
    cutout_context *context = open_without_doubles();
    check_against_integral(context, y);
    cutout_context_destroy(context);
}

static void weak_priors_ignore_the_predictors_units(void **state) {
    double seconds[ROWS];
    for (int i = 0; i < ROWS; i++)
        seconds[i] = 1.7e9 + 3600 * x[i];
    cutout_estimate plain[PARAMETERS], moved[PARAMETERS];
    fit(*state, &(cutout_ordinal_data){ROWS, 1, CLASSES, x, y, NULL}, NULL, plain);
    fit(*state, &(cutout_ordinal_data){ROWS, 1, CLASSES, seconds, y, NULL}, NULL, moved);
    assert_near(3600 * moved[0].mean, plain[0].mean, 0.1 * plain[0].sd);
    assert_near(3600 * moved[0].sd, plain[0].sd, 0.1 * plain[0].sd);
}

static void separated_classes_still_converge(void **state) {
    int32_t separated[ROWS];
    for (int i = 0; i < ROWS; i++)
        separated[i] = 1 + (x[i] > 1) + (x[i] > 2.5);
    cutout_estimate estimates[PARAMETERS];
    fit(*state, &(cutout_ordinal_data){ROWS, 1, CLASSES, x, separated, NULL}, NULL, estimates);
    assert_true(estimates[0].low > 1);
}

// Counts in the model's own proportions, too large for floats to resolve.
static void counts_as_weights_pin_the_parameters_down(void **state) {
    const double truth[PARAMETERS] = {0.8, -0.5, 1}, places[] = {0, 0, 0, 2, 2, 2};
    const int32_t classes[] = {1, 2, 3, 1, 2, 3};
    const double people = cutout_context_device(*state)->has_doubles ? 1e10 : 1e5;
    double counts[CUTOUT_COUNT(places)];
    for (size_t i = 0; i < CUTOUT_COUNT(places); i++)
        counts[i] = people * (double)chance_of(truth + 1, CLASSES, classes[i], truth[0] * places[i]);
    cutout_estimate estimates[PARAMETERS];
    fit(*state, &(cutout_ordinal_data){CUTOUT_COUNT(places), 1, CLASSES, places, classes, counts}, NULL, estimates);
    for (int j = 0; j < PARAMETERS; j++) {
        assert_near(estimates[j].mean, truth[j], 0.15 * estimates[j].sd);
        assert_near(estimates[j].sd * sqrt(people), 2, 1);
    }
}

static void draws_are_seeded_and_in_order(void **state) {
    enum { DRAWS = 20, VALUES = 4 * DRAWS * PARAMETERS };
    const cutout_ordinal_data data = {ROWS, 1, CLASSES, x, y, NULL};
    cutout_ordinal_fit_settings settings = with_priors();
    settings.draws = DRAWS;
    settings.most_sweeps = 2;
    cutout_estimate estimates[PARAMETERS];
    double draws[3][VALUES];
    for (int run = 0; run < 3; run++) {
        settings.seed = run / 2;
        cutout_ordinal_posterior posterior = {estimates, draws[run], true};
        assert_ok(cutout_ordinal_fit(*state, &data, &settings, &posterior, &test_error));
        assert_false(posterior.converged);
    }
    assert_memory_equal(draws[0], draws[1], sizeof draws[0]);
    assert_memory_not_equal(draws[0], draws[2], sizeof draws[0]);
    double mean = 0;
    for (int i = 0; i < VALUES; i += PARAMETERS) {
        assert_true(draws[2][i + 1] < draws[2][i + 2]);
        mean += draws[2][i] * PARAMETERS / VALUES;
    }
    assert_near(mean, estimates[0].mean, 1e-12);
}

typedef struct watcher {
    double stop_at, last;
} watcher;

static bool watch(void *user, double done) {
    watcher *seen = user;
    assert_true(done >= seen->last && done <= 1);
    seen->last = done;
    return done < seen->stop_at;
}

static cutout_status try_fit(void **state, cutout_ordinal_data data, cutout_ordinal_fit_settings settings) {
    cutout_estimate estimates[PARAMETERS];
    return cutout_ordinal_fit(*state, &data, &settings, &(cutout_ordinal_posterior){.estimates = estimates},
                              &test_error);
}

// The search for the mode reports 0.
static void a_fit_can_be_cancelled_before_and_while_it_samples(void **state) {
    for (int samples = 0; samples < 2; samples++) {
        watcher seen = {.stop_at = samples ? 0.5 : 0};
        cutout_ordinal_fit_settings settings = with_priors();
        settings.progress = (cutout_progress){watch, &seen};
        assert_refused(try_fit(state, (cutout_ordinal_data){ROWS, 1, CLASSES, x, y, NULL}, settings),
                       CUTOUT_ERROR_CANCELLED, "");
        assert_true(samples ? seen.last < 1 : seen.last == 0);
    }
}

static void bad_data_and_priors_are_named(void **state) {
    const cutout_status argument = CUTOUT_ERROR_ARGUMENT, domain = CUTOUT_ERROR_DOMAIN;
    const double flawed[] = {1, NAN, 0}, constant[] = {0.1, 0.1, 0.1};
    cutout_ordinal_fit_settings settings = cutout_ordinal_fit_defaults();
    assert_refused(try_fit(state, (cutout_ordinal_data){0, 1, 3, x, y, NULL}, settings), argument, "rows");
    assert_refused(try_fit(state, (cutout_ordinal_data){3, 1, 1, x, y, NULL}, settings), argument, "classes");
    assert_refused(try_fit(state, (cutout_ordinal_data){3, 300, 3, x, y, NULL}, settings), argument, "300 predictors");
    assert_refused(try_fit(state, (cutout_ordinal_data){ROWS, 1, 2, x, y, NULL}, settings), domain, "y[3] is 3");
    assert_refused(try_fit(state, (cutout_ordinal_data){3, 1, 3, flawed, y, NULL}, settings), domain, "x[1]");
    assert_refused(try_fit(state, (cutout_ordinal_data){3, 1, 3, x, y, flawed}, settings), domain, "weights[1]");
    assert_refused(try_fit(state, (cutout_ordinal_data){2, 1, 3, x, y, (double[]){0, 0}}, settings), domain,
                   "weights are all 0");
    assert_refused(try_fit(state, (cutout_ordinal_data){3, 1, 3, constant, y, NULL}, settings), domain, "predictor 1");
    settings.prior_sds = (const double[]){1, 1, 0};
    assert_refused(try_fit(state, (cutout_ordinal_data){3, 1, 3, x, y, NULL}, settings), argument, "prior_means");
    settings.prior_means = prior_means;
    assert_refused(try_fit(state, (cutout_ordinal_data){3, 1, 3, x, y, NULL}, settings), domain, "prior_sds[2]");
}

// Such a fit would run to its longest, and then say that it has not converged.
static void tests_that_no_fit_can_pass_are_refused(void **state) {
    const cutout_ordinal_data data = {ROWS, 1, CLASSES, x, y, NULL};
    cutout_ordinal_fit_settings settings = cutout_ordinal_fit_defaults();
    settings.least_ess = NAN;
    assert_refused(try_fit(state, data, settings), CUTOUT_ERROR_ARGUMENT, "least_ess");
    settings.most_rhat = 0;
    assert_refused(try_fit(state, data, settings), CUTOUT_ERROR_ARGUMENT, "most_rhat");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skewed_posterior_has_the_integrals_moments),
        cmocka_unit_test(a_class_may_be_empty),
        cmocka_unit_test(a_device_without_doubles_fits_too),
        cmocka_unit_test(weak_priors_ignore_the_predictors_units),
        cmocka_unit_test(separated_classes_still_converge),
        cmocka_unit_test(counts_as_weights_pin_the_parameters_down),
        cmocka_unit_test(draws_are_seeded_and_in_order),
        cmocka_unit_test(a_fit_can_be_cancelled_before_and_while_it_samples),
        cmocka_unit_test(bad_data_and_priors_are_named),
        cmocka_unit_test(tests_that_no_fit_can_pass_are_refused),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
