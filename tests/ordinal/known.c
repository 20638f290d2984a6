// Answers computed to 60 digits, and the refusals.
#include "ordinal/cases.h"

typedef struct known_case {
    int classes;
    cutout_ordinal_input y, lambda, cuts;
    double log_p;
    cutout_ordinal_input d_lambda, d_cuts;
} known_case;

static void assert_all_near(const double *values, cutout_ordinal_input expected, double tolerance) {
    for (size_t i = 0; i < expected.count; i++) {
        const double wanted = ((const double *)expected.host)[i];
        assert_near(values[i], wanted, tolerance * fmax(1, fabs(wanted)));
    }
}

static void check_case(cutout_context *context, const known_case *known, bool in_floats) {
    const double tolerance = in_floats || !cutout_context_device(context)->has_doubles ? 3e-6 : 2e-14;
    const cutout_ordinal_model model = {known->classes, known->cuts, known->lambda, .in_floats = in_floats};
    double log_p = NAN, alone = NAN, d_lambda[4], d_cuts[12];
    const cutout_ordinal_outcomes outcomes = {.y = known->y};
    const cutout_ordinal_gradients gradients = {.cuts.host = d_cuts, .lambda.host = d_lambda};
    assert_ok(cutout_ordinal_log_probability(context, &model, &outcomes, &log_p, &gradients, &test_error));
    assert_ok(cutout_ordinal_log_probability(context, &model, &outcomes, &alone, NULL, &test_error));
    assert_all_near(&log_p, REALS(known->log_p), tolerance);
    assert_near(alone, log_p, 0);
    assert_all_near(d_lambda, known->d_lambda, tolerance);
    assert_all_near(d_cuts, known->d_cuts, tolerance);
}

static void values_and_gradients_are_the_known_ones(void **state) {
    const cutout_ordinal_input y = CLASSES(1, 2, 3, 4), lambda = REALS(-2.95, -1.68, 0.96, 2.68);
    const known_case cases[] = {
        {4, CLASSES(1), REALS(-1.32), REALS(-0.95, -0.10, 0.95), -0.525162949730635, REALS(-0.40854102156722),
         REALS(0.40854102156722, 0, 0)},
        {4, y, lambda, REALS(-2.68, -1.53, 0.46), -3.18600232948363,
         REALS(-0.432907095034546, -0.193628733286255, -0.545897133850042, 0.0979688042975539),
         REALS(-0.299384935778303, 0.6910188226123, 0.682830271039293)},
        {4, y, lambda, REALS(-3.62, -2.89, -1.57), -6.29875293667739,
         REALS(-0.661503159202952, -0.644651092531256, -0.905382008878854, 0.0140636270432455),
         REALS(-0.394307508232632, 1.3151170652951, 1.27666307650735)},
        {4, y, lambda, REALS(-2.68, -1.53, 0.46, -3.62, -2.89, -1.57, -1.21, -0.83, 1.87, -0.14, 1.53, 3.87),
         -4.84793751666794, REALS(-0.432907095034546, -0.644651092531256, -0.143927113767638, 0.766741064228543),
         REALS(0.432907095034546, 0, 0, -1.05581066743558, 1.70046175996684, 0, 0, -0.215120225537197,
               0.359047339304835, 0, 0, -0.766741064228543)},
        {5, CLASSES(2, 1, 5), REALS(0.3, 2, 1.1), REALS(-0.4, 0.1, 0.3, 4.5), -8.05374167041305,
         REALS(-0.218021769480644, -0.916827303506078, 0.96770453530155),
         REALS(-0.956479006862554, 2.09132807984928, 0, -0.96770453530155)},
        {3, CLASSES(2), REALS(800), REALS(-1, 1), -799.145413457869, REALS(-1),
         REALS(-0.156517642749666, 1.15651764274967)},
        {3, CLASSES(1), REALS(800), REALS(-1, 1), -801, REALS(-1), REALS(1, 0)},
        {3, CLASSES(2), REALS(1000), REALS(0, 1e-12), -1027.63102111593, REALS(-1),
         REALS(-999999999999.5, 1000000000000.5)},
        // The last three again with cuts for each row, whose gap terms the kernel works out; one y serves two rows.
        {3, CLASSES(2), REALS(800, 1000), REALS(-1, 1, 0, 1e-12), -799.145413457869 - 1027.63102111593, REALS(-1, -1),
         REALS(-0.156517642749666, 1.15651764274967, -999999999999.5, 1000000000000.5)},
        {3, CLASSES(1), REALS(800, 800), REALS(-1, 1, -1, 1), -1602, REALS(-1, -1), REALS(1, 0, 1, 0)},
    };
    for (size_t i = 0; i < CUTOUT_COUNT(cases); i++) {
        check_case(*state, &cases[i], false);
        check_case(*state, &cases[i], true);
    }
}

static cutout_status evaluate(void **state, int classes, cutout_ordinal_input y, cutout_ordinal_input lambda,
                              cutout_ordinal_input cuts, double *log_p) {
    const cutout_ordinal_model model = {.classes = classes, .cuts = cuts, .lambda = lambda};
    return cutout_ordinal_log_probability(*state, &model, &(cutout_ordinal_outcomes){.y = y}, log_p, NULL, &test_error);
}

static const cutout_ordinal_input none = {0};

static void a_near_certainty_keeps_its_digits(void **state) {
    double log_p = NAN;
    assert_ok(evaluate(state, 2, CLASSES(1), REALS(-50), REALS(0), &log_p));
    assert_near(log_p / -exp(-50), 1, 1e-5);
}

static void no_rows_or_one_class_give_zero(void **state) {
    double log_p = NAN, d_cuts[2] = {NAN, NAN}, d_lambda[2] = {NAN, NAN};
    const cutout_ordinal_gradients gradients = {.cuts.host = d_cuts, .lambda.host = d_lambda};
    const cutout_ordinal_model empty = {.classes = 3, .cuts = REALS(0, 1)};
    assert_ok(cutout_ordinal_log_probability(*state, &empty, &(cutout_ordinal_outcomes){0}, &log_p, &gradients, NULL));
    assert_true(log_p == 0 && d_cuts[0] == 0 && d_cuts[1] == 0);

    log_p = NAN;
    const cutout_ordinal_model certain = {.classes = 1, .lambda = REALS(3, -4)};
    const cutout_ordinal_outcomes ones = {.y = CLASSES(1, 1)};
    assert_ok(cutout_ordinal_log_probability(*state, &certain, &ones, &log_p, &gradients, &test_error));
    assert_true(log_p == 0 && d_lambda[0] == 0 && d_lambda[1] == 0);
}

static void values_out_of_range_are_named(void **state) {
    const cutout_status domain = CUTOUT_ERROR_DOMAIN;
    const cutout_ordinal_input two = REALS(0, 0), cuts = REALS(-1, 1), ones = CLASSES(1, 1);
    double log_p = 7;
    assert_refused(evaluate(state, 3, CLASSES(1, 0), two, cuts, &log_p), domain, "y[1] is 0, but must be from 1 to 3");
    assert_refused(evaluate(state, 3, CLASSES(4, 1), two, cuts, &log_p), domain, "y[0] is 4");
    assert_refused(evaluate(state, 1, CLASSES(2), REALS(0), none, &log_p), domain,
                   "y[0] is 2, but must be from 1 to 1");
    assert_refused(evaluate(state, 1, CLASSES(1), REALS(NAN), none, &log_p), domain, "lambda[0]");
    assert_refused(evaluate(state, 3, CLASSES(9), none, cuts, &log_p), domain, "y[0] is 9");
    assert_refused(evaluate(state, 3, none, none, REALS(1, 0), &log_p), domain, "cuts[1]");
    assert_refused(evaluate(state, 3, ones, REALS(0, -INFINITY), cuts, &log_p), domain, "lambda[1] is -inf");
    assert_refused(evaluate(state, 2, ones, two, REALS(NAN), &log_p), domain, "cuts[0]");
    assert_refused(evaluate(state, 2, ones, two, REALS(INFINITY), &log_p), domain, "cuts[0] is inf");
    assert_refused(evaluate(state, 2, ones, two, REALS(0, INFINITY), &log_p), domain, "cuts[1] is inf");
    assert_refused(evaluate(state, 2, ones, two, REALS(-INFINITY, 0), &log_p), domain, "cuts[0] is -inf");
    // No outcome touches the cuts at fault.
    assert_refused(evaluate(state, 4, ones, two, REALS(0, 1, 1), &log_p), domain, "cuts[2] is 1, but must be above");
    assert_refused(evaluate(state, 4, ones, two, REALS(0, 1, 2, 0, 3, 2), &log_p), domain, "cuts[5] is 2");
    assert_near(log_p, 7, 0);

    const cutout_ordinal_model model = {.classes = 3, .cuts = cuts, .lambda = two};
    const cutout_ordinal_outcomes negative = {ones, REALS(1, -1)};
    assert_refused(cutout_ordinal_log_probability(*state, &model, &negative, &log_p, NULL, &test_error), domain,
                   "weights[1] is -1");
}

static cutout_status regress(void **state, cutout_ordinal_input x, cutout_ordinal_input beta, bool in_floats) {
    const cutout_ordinal_model model = {3, REALS(-1, 1), .x = x, .beta = beta, .in_floats = in_floats};
    const cutout_ordinal_outcomes outcomes = {.y = CLASSES(1, 2)};
    double log_p = 0;
    return cutout_ordinal_log_probability(*state, &model, &outcomes, &log_p, NULL, &test_error);
}

static void the_regression_checks_its_inputs(void **state) {
    assert_refused(regress(state, REALS(1, INFINITY), REALS(0), false), CUTOUT_ERROR_DOMAIN, "x[1] is inf");
    assert_refused(regress(state, REALS(1, 2), REALS(NAN), false), CUTOUT_ERROR_DOMAIN, "beta[0]");
    assert_refused(regress(state, REALS(1, 1e30), REALS(1e30), true), CUTOUT_ERROR_DOMAIN, "x times beta");
    assert_refused(regress(state, REALS(3e38, 3e38), REALS(1), true), CUTOUT_ERROR_DOMAIN, "range or precision");
    assert_refused(regress(state, REALS(1, 2, 3), REALS(1, 2), false), CUTOUT_ERROR_ARGUMENT, "x has 3 elements");
    assert_refused(regress(state, REALS(1, 2, 3), REALS(1), false), CUTOUT_ERROR_ARGUMENT, "for 3 rows of x");
}

static void sizes_that_do_not_conform_are_named(void **state) {
    const cutout_status argument = CUTOUT_ERROR_ARGUMENT;
    const cutout_ordinal_input three = REALS(0, 0, 0), one = CLASSES(1);
    double log_p = 0;
    assert_refused(evaluate(state, 2, CLASSES(1, 1), three, REALS(0), &log_p), argument, "y has 2 elements for 3");
    assert_refused(evaluate(state, 3, one, three, REALS(0, 1, 0, 1), &log_p), argument, "cuts has 4 elements");
    assert_refused(evaluate(state, 0, one, three, none, &log_p), argument, "classes is 0");
    assert_refused(evaluate(state, 2, one, on_host(NULL, 3), REALS(0), &log_p), argument, "lambda is null");
    assert_refused(evaluate(state, 2, one, three, REALS(0), NULL), argument, "log_probability is null");

    cutout_buffer *small = cutout_buffer_create(*state, 8);
    const cutout_ordinal_input too_many = {.device = small, .count = 3};
    assert_refused(evaluate(state, 2, one, too_many, REALS(0), &log_p), argument, "lambda has a count of 3");
    const cutout_ordinal_model model = {.classes = 2, .cuts = REALS(0), .lambda = three};
    assert_refused(cutout_ordinal_log_probability(*state, &model, &(cutout_ordinal_outcomes){.y = one}, &log_p,
                                                  &(cutout_ordinal_gradients){.lambda.device = small}, &test_error),
                   argument, "gradients.lambda needs a buffer");
    cutout_buffer_destroy(small);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_gradients_are_the_known_ones),
        cmocka_unit_test(a_near_certainty_keeps_its_digits),
        cmocka_unit_test(no_rows_or_one_class_give_zero),
        cmocka_unit_test(values_out_of_range_are_named),
        cmocka_unit_test(the_regression_checks_its_inputs),
        cmocka_unit_test(sizes_that_do_not_conform_are_named),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
