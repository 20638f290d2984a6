// Work items that share a chain's observations, against a plain sum. Many proposals have a zero prior, so that teams
// which skip the likelihood meet teams which do not at the barriers.
#include "models.h"

#include <math.h>

enum { PROBLEMS = 3, CHAINS = 2, DRAWS = 6, ALL_DRAWS = PROBLEMS * CHAINS * DRAWS };

// A group has 256 items at most, and each takes up to 16 observations at a time.
enum { FEW = 45, OVER_A_GROUP = 256 * 16 + FEW };

static const char line[] = "enum { TEAM, TEAMS, GROUPS }; // names that the sampler leaves to its models\n"
                           "void derive(real *x, const problem_data *data) { x[2] = x[1] / data->divisor; }\n"
                           "real log_prior(const real *x, const problem_data *data) {\n"
                           "    return x[0] < 0 ? -INFINITY : -x[0];\n"
                           "}\n"
                           "realv log_likelihood(const real *x, const problem_data *data, long i) {\n"
                           "    const realv miss = loadv(data->y + i) - x[0] - x[2] * loadv(data->t + i);\n"
                           "    return -miss * miss / convert_realv(loadv(data->spread + i));\n"
                           "}\n";

typedef struct points {
    size_t count;
    double y[PROBLEMS * OVER_A_GROUP];
    float t[OVER_A_GROUP];
    unsigned char spread[OVER_A_GROUP];
    int64_t divisor[PROBLEMS];
} points;

static void make_points(points *made, size_t count) {
    uint64_t seed = 3;
    made->count = count;
    for (size_t i = 0; i < count; i++) {
        made->t[i] = (float)next_normal(&seed);
        made->spread[i] = (unsigned char)(200 + i % FEW);
        for (int problem = 0; problem < PROBLEMS; problem++) {
            made->y[problem * count + i] = next_normal(&seed);
            made->divisor[problem] = 2 + problem;
        }
    }
}

static double plain_likelihood(const points *given, int problem, const double x[2]) {
    double sum = 0;
    for (size_t i = 0; i < given->count; i++)
        sum -=
            pow(given->y[problem * given->count + i] - x[0] - x[1] / (double)given->divisor[problem] * given->t[i], 2) /
            given->spread[i];
    return sum;
}

static void check_team(cutout_context *context, int team_size, size_t count, cutout_mcmc_moves moves) {
    static points given;
    make_points(&given, count);
    const cutout_mcmc_data data[] = {
        {"y", CUTOUT_MCMC_REAL, given.y, count, true},
        {"t", CUTOUT_MCMC_FLOAT, given.t, count, false},
        {"spread", CUTOUT_MCMC_UCHAR, given.spread, count, false},
        {"divisor", CUTOUT_MCMC_LONG, given.divisor, 0, true},
    };
    trial fit = {.model = {line, NULL, 2, PROBLEMS, count, data, 4, .vectorised = true, .derived = 1},
                 .settings = cutout_mcmc_defaults()};
    fit.settings.chains = CHAINS;
    fit.settings.burn_in = 2;
    fit.settings.precision = CUTOUT_MCMC_SINGLE;
    fit.settings.team_size = team_size;
    fit.settings.moves = moves;
    const double scale = sqrt(FEW / (double)count); // the posterior narrows as much
    fit.settings.scales = (const double[]){scale, scale};
    fit.settings.covariance = moves == CUTOUT_MCMC_JOINT ? (const double[]){0.5, 0, 0, 0.5} : NULL;

    double samples[ALL_DRAWS][2], likelihoods[ALL_DRAWS], priors[ALL_DRAWS];
    cutout_mcmc *sampler = start_trial(context, &fit);
    assert_ok(cutout_mcmc_sample(sampler, DRAWS, &(cutout_mcmc_output){samples[0], likelihoods, priors}, &test_error));
    cutout_mcmc_destroy(sampler);
    int moved = 0;
    for (int i = 0; i < ALL_DRAWS; i++) {
        assert_near(likelihoods[i], plain_likelihood(&given, i / (CHAINS * DRAWS), samples[i]),
                    1e-5 * (double)count / FEW);
        assert_near(priors[i], -samples[i][0], 0);
        assert_true(samples[i][0] >= 0);
        moved += i > 0 && samples[i][0] != samples[i - 1][0];
    }
    assert_in_range(moved, PROBLEMS * CHAINS + 1, ALL_DRAWS - 4);
}

static void one_item_takes_all_observations(void **state) {
    check_team(*state, 1, FEW, CUTOUT_MCMC_IN_ORDER);
}

static void a_large_team_has_idle_members(void **state) {
    check_team(*state, 32, FEW, CUTOUT_MCMC_JOINT);
}

static void a_team_may_span_groups(void **state) {
    check_team(*state, 512, OVER_A_GROUP, CUTOUT_MCMC_SHUFFLED);
}

static void small_teams_share_a_group_without_doubles(void **state) {
    (void)state;
    cutout_context *context = open_without_doubles();
    check_team(context, 2, FEW, CUTOUT_MCMC_SHUFFLED);
    cutout_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_item_takes_all_observations),
        cmocka_unit_test(a_large_team_has_idle_members),
        cmocka_unit_test(a_team_may_span_groups),
        cmocka_unit_test(small_teams_share_a_group_without_doubles),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
