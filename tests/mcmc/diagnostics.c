// The diagnostics, against closed forms, sums done by hand, and SciPy's ranks and quantiles.
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

enum { LONG = 200000 };

// Two chains of two independent AR(1) series with unit variance, for free().
static double *autoregress(double first, double second, cutout_draws *draws) {
    const double coefficients[] = {first, second};
    double *values = calloc((size_t)2 * LONG, 2 * sizeof *values), x[2] = {0};
    uint64_t seed = 11;
    for (int i = 0; i < 4 * LONG; i++) {
        const double r = coefficients[i % 2];
        values[i] = x[i % 2] = r * x[i % 2] + sqrt(1 - r * r) * next_normal(&seed);
    }
    *draws = (cutout_draws){values, 2, LONG, 2};
    return values;
}

static double efficiency(double r) {
    return (1 - r) / (1 + r);
}

static void ar1_has_its_known_autocorrelation_and_ess(void **state) {
    (void)state;
    static const double coefficients[] = {0.8, -0.3};
    cutout_draws draws;
    double *values = autoregress(coefficients[0], coefficients[1], &draws), found[5];
    for (int i = 0; i < 2; i++) {
        const double r = coefficients[i], ess = 2 * LONG * efficiency(r);
        assert_ok(cutout_autocorrelation(&draws, i, 5, found, &test_error));
        for (int lag = 0; lag < 5; lag++)
            assert_near(found[lag], pow(r, lag), 0.01);
        assert_ok(cutout_autocorrelation_time(&draws, i, found, &test_error));
        assert_near(*found * efficiency(r), 1, 0.05);
        assert_ok(cutout_ess(&draws, i, found, &test_error));
        assert_near(*found / ess, 1, 0.05);
        for (int kind = 0; kind < 6; kind++) {
            const cutout_batching batching = {kind / 2, kind % 2};
            assert_ok(cutout_batch_ess(&draws, i, batching, found, &test_error));
            assert_near(*found / ess, 1, 0.15);
            assert_ok(cutout_mcse(&draws, i, batching, found, &test_error));
            assert_near(*found * sqrt(ess), 1, 0.08);
        }
    }
    free(values);
}

// Mixing the parameters linearly changes neither determinant's share.
static void multivariate_ess_is_the_geometric_mean(void **state) {
    (void)state;
    cutout_draws draws;
    double *values = autoregress(0.8, 0, &draws), plain = 0, mixed = 0;
    assert_ok(cutout_multivariate_ess(&draws, (cutout_batching){0}, &plain, &test_error));
    assert_near(plain / (2 * LONG * sqrt(efficiency(0.8))), 1, 0.1);
    for (int i = 0; i < 4 * LONG; i += 2)
        values[i + 1] = 5 + 3 * values[i] + values[i + 1] / 10;
    assert_ok(cutout_multivariate_ess(&draws, (cutout_batching){0}, &mixed, &test_error));
    assert_near(mixed / plain, 1, 1e-6);
    free(values);
}

static void the_autocorrelation_sum_stops_at_its_lag_limit(void **state) {
    (void)state;
    static double apart[2 * 6000];
    for (int i = 0; i < 6000; i++)
        apart[6000 + i] = 1;
    double tau = 0;
    assert_ok(cutout_autocorrelation_time(&(cutout_draws){apart, 2, 6000, 1}, 0, &tau, &test_error));
    assert_near(tau, -1 + 2 * (1000 - 999 * 500 / 6000.0), 1e-6);
    assert_ok(cutout_autocorrelation_time(&(cutout_draws){apart + 6000 - 12, 2, 12, 1}, 0, &tau, &test_error));
    assert_near(tau, -1 + 2 * (12 + 11 + 10 + 9) / 12.0, 1e-12);
}

// 1 to 9 have the batch means 2, 5, 8 or, overlapping, 2 to 8. In twos: 1.5, 3.5, 5.5, 7.5; in fours: 2.5, 6.5.
static void batch_means_match_sums_by_hand(void **state) {
    (void)state;
    const cutout_draws draws = {(const double[]){1, 2, 3, 4, 5, 6, 7, 8, 9}, 1, 9, 1};
    const struct {
        cutout_batching batching;
        double sigma;
    } cases[] = {{{CUTOUT_BATCH_SQUARE_ROOT, false}, 3 * 18 / 2.0},
                 {{CUTOUT_BATCH_SQUARE_ROOT, true}, 9 * 3 * 28 / (6 * 7.0)},
                 {{CUTOUT_BATCH_CUBE_ROOT, false}, 2 * 21 / 3.0},
                 {{CUTOUT_BATCH_SCANNED, false}, 4 * 8.5}};
    for (int i = 0; i < 4; i++) {
        double mcse = 0;
        assert_ok(cutout_mcse(&draws, 0, cases[i].batching, &mcse, &test_error));
        assert_near(mcse, sqrt(cases[i].sigma / 9), 1e-12);
    }
}

static void the_minimum_ess_is_the_known_one(void **state) {
    (void)state;
    static const int known[][2] = {{1, 6146}, {2, 7529}, {3, 8123}, {10, 8831}};
    for (int i = 0; i < 4; i++) {
        double ess = 0, precision = 0;
        assert_ok(cutout_minimum_ess(known[i][0], 0.05, 0.05, &ess, &test_error));
        assert_near(ess, known[i][1], 0.5);
        assert_ok(cutout_ess_precision(known[i][0], 0.05, ess, &precision, &test_error));
        assert_near(precision, 0.05, 1e-12);
    }
}

// The first has ties and an odd length; the second has chains that differ in spread alone.
static void rhat_matches_scipys_ranks(void **state) {
    (void)state;
    static const double shifted[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 13, 5, 8, 9, 7, 9, 3, 2, 3};
    static const double spread[] = {1, -1, 2, -2, 0, 1, -1, 0, 9, -8, 7, -9, 8, -7, 6, -6};
    double rhat = 0;
    assert_ok(cutout_split_rhat(&(cutout_draws){shifted, 2, 9, 1}, 0, &rhat, &test_error));
    assert_near(rhat, 1.2916315567, 1e-8);
    assert_ok(cutout_split_rhat(&(cutout_draws){spread, 2, 8, 1}, 0, &rhat, &test_error));
    assert_near(rhat, 2.4596883488, 1e-8);
}

static void an_estimate_describes_a_normal(void **state) {
    (void)state;
    cutout_draws draws;
    double *values = autoregress(0.5, 0, &draws);
    cutout_estimate found;
    assert_ok(cutout_estimate_parameter(&draws, 0, &found, &test_error));
    assert_near(found.mean, 0, 0.012);
    assert_near(found.sd, 1, 0.01);
    assert_near(found.low, -1.96, 0.02);
    assert_near(found.median, 0, 0.015);
    assert_near(found.high, 1.96, 0.02);
    assert_near(found.rhat, 1, 0.001);
    assert_near(found.mcse, sqrt(3.0 / (2 * LONG)), 1e-4);
    free(values);
}

static void a_stuck_chain_never_looks_converged(void **state) {
    (void)state;
    const cutout_draws draws = {(const double[]){0.1, 0.1, 0.1, 0.1, 0.1, 0.1}, 1, 6, 1};
    cutout_estimate found;
    assert_ok(cutout_estimate_parameter(&draws, 0, &found, &test_error));
    assert_true(isinf(found.rhat) && found.ess == 0 && found.sd == 0 && found.mean == 0.1);
    assert_ok(cutout_batch_ess(&draws, 0, (cutout_batching){0}, &found.ess, &test_error));
    assert_true(found.ess == 0);
}

static void bad_draws_are_refused(void **state) {
    (void)state;
    const double values[] = {1, 2, 3, 5, 8, 1, 4, 2, NAN};
    const cutout_status bad = CUTOUT_ERROR_ARGUMENT;
    double out = 0;
    assert_refused(cutout_ess(&(cutout_draws){values, 1, 3, 1}, 0, &out, &test_error), bad, "draws.count");
    assert_refused(cutout_ess(&(cutout_draws){values, 1, 4, 1}, 1, &out, &test_error), bad, "parameter");
    assert_refused(cutout_ess(&(cutout_draws){values, 1, 9, 1}, 0, &out, &test_error), CUTOUT_ERROR_DOMAIN, "finite");
    assert_refused(cutout_split_rhat(NULL, 0, &out, &test_error), bad, "draws is null");
    assert_refused(cutout_autocorrelation(&(cutout_draws){values, 1, 4, 1}, 0, 5, &out, &test_error), bad, "lags");
    assert_refused(cutout_multivariate_ess(&(cutout_draws){values, 1, 4, 2}, (cutout_batching){0}, &out, &test_error),
                   bad, "too few batches");
    assert_refused(cutout_minimum_ess(1, 1, 0.05, &out, &test_error), bad, "alpha");
    assert_refused(cutout_minimum_ess(1, 0.05, -1, &out, &test_error), bad, "precision");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ar1_has_its_known_autocorrelation_and_ess),
        cmocka_unit_test(multivariate_ess_is_the_geometric_mean),
        cmocka_unit_test(the_autocorrelation_sum_stops_at_its_lag_limit),
        cmocka_unit_test(batch_means_match_sums_by_hand),
        cmocka_unit_test(the_minimum_ess_is_the_known_one),
        cmocka_unit_test(rhat_matches_scipys_ranks),
        cmocka_unit_test(an_estimate_describes_a_normal),
        cmocka_unit_test(a_stuck_chain_never_looks_converged),
        cmocka_unit_test(bad_draws_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
