// What a sweep does, and how scales and moments follow from it.
#include "models.h"

#include <math.h>
#include <stdlib.h>

static void assert_ratio(double value, double expected) {
    assert_near(value / expected, 1, 1e-5);
}

// A flat prior accepts every move, and a support of one point none.
static cutout_mcmc *start_extreme(cutout_context *context, trial *given, bool accepting, cutout_mcmc_adaptation rule) {
    given->sd = INFINITY;
    given->limit = accepting ? INFINITY : 0;
    given->settings.adaptation = rule;
    return start_trial(context, given);
}

static void scaling_takes_shrinking_steps_within_its_bounds(void **state) {
    for (int sign = -1; sign <= 1; sign += 2) {
        trial given;
        walk(&given);
        cutout_mcmc *sampler = start_extreme(*state, &given, sign > 0, CUTOUT_MCMC_SCALING);
        assert_ratio(advance(sampler, 49).scale, 1);
        assert_ratio(advance(sampler, 1).scale, exp(sign));
        assert_ratio(advance(sampler, 50).scale, exp(sign * (1 + 1 / sqrt(2))));
        assert_ratio(advance(sampler, 20000).scale, sign > 0 ? 1e3 : 1e-15);
        cutout_mcmc_destroy(sampler);
    }
}

static void scaling_follows_its_settings(void **state) {
    trial given;
    walk(&given);
    given.settings.damping = 4;
    given.settings.batch_sweeps = 20;
    given.settings.target = 0.2;
    cutout_mcmc *sampler = start_trial(*state, &given);
    assert_ratio(advance(sampler, 20).scale, exp(0.5));
    assert_near((double)advance(sampler, 99980).accepted / 1e5, 0.2, 0.04);
    cutout_mcmc_destroy(sampler);
}

static void fsl_shrinks_a_stuck_chain_until_the_burn_in_ends(void **state) {
    trial given;
    walk(&given);
    given.settings.burn_in = 50;
    cutout_mcmc *sampler = start_extreme(*state, &given, false, CUTOUT_MCMC_FSL);
    assert_ratio(advance(sampler, 0).scale, 1 / sqrt(51));
    assert_ratio(advance(sampler, 500).scale, 1 / sqrt(51));
    cutout_mcmc_destroy(sampler);
    given.settings.burn_in = 2000;
    sampler = start_trial(*state, &given);
    assert_ratio(advance(sampler, 0).scale, 1e-15);
    cutout_mcmc_destroy(sampler);
}

static void fsl_counts_each_batch_afresh(void **state) {
    int even_batches = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        trial given;
        scripted(&given, COIN);
        given.settings.adaptation = CUTOUT_MCMC_FSL;
        given.settings.seed = seed;
        double expected = 1, before = 0;
        for (given.settings.burn_in = 50; given.settings.burn_in <= 100; given.settings.burn_in += 50) {
            cutout_mcmc *sampler = start_trial(*state, &given);
            const cutout_mcmc_parameter chain = advance(sampler, 0);
            const double accepted = chain.position - before;
            expected *= accepted == 25 ? 1 : sqrt((accepted + 1) / (51 - accepted));
            even_batches += accepted == 25;
            before = chain.position;
            assert_near((double)chain.accepted, chain.position, 0);
            assert_ratio(chain.scale, expected);
            cutout_mcmc_destroy(sampler);
        }
    }
    assert_true(even_batches > 0);
}

static void scam_follows_the_spread_after_100_sweeps(void **state) {
    trial given;
    scripted(&given, COUNT_UP);
    given.settings.adaptation = CUTOUT_MCMC_SCAM;
    given.settings.epsilons = (const double[]){2};
    cutout_mcmc *sampler = start_trial(*state, &given);
    assert_ratio(advance(sampler, 100).scale, 1);
    assert_ratio(advance(sampler, 1).scale, 2.4 * (sqrt(101 * 102 / 12.0) + 2));
    assert_ratio(advance(sampler, 1).scale, 2.4 * (sqrt(102 * 103 / 12.0) + 2));
    cutout_mcmc_destroy(sampler);
}

static void scam_leaves_a_chain_that_has_not_moved(void **state) {
    trial given;
    walk(&given);
    cutout_mcmc *sampler = start_extreme(*state, &given, false, CUTOUT_MCMC_SCAM);
    assert_ratio(advance(sampler, 300).scale, 1);
    cutout_mcmc_destroy(sampler);
}

static void the_variance_of_1_2_3_is_1(void **state) {
    trial given;
    scripted(&given, COUNT_UP);
    cutout_mcmc *sampler = start_trial(*state, &given);
    assert_near(advance(sampler, 1).variance, 0, 0);
    assert_ratio(advance(sampler, 1).variance, 0.5);
    const cutout_mcmc_parameter chain = advance(sampler, 1);
    assert_ratio(chain.mean, 2);
    assert_ratio(chain.variance, 1);
    cutout_mcmc_destroy(sampler);
}

static void only_draws_are_thinned_and_the_last_is_the_position(void **state) {
    trial given;
    scripted(&given, COUNT_UP);
    given.settings.burn_in = 7;
    given.settings.skip = 2;
    cutout_mcmc *sampler = start_trial(*state, &given);
    double *samples = draw_from(sampler, &given, 3);
    assert_memory_equal(samples, ((double[]){10, 13, 16}), 3 * sizeof *samples);
    assert_int_equal(cutout_mcmc_sweeps(sampler), 16);
    assert_near(advance(sampler, 0).position, 16, 0);
    free(samples);
    cutout_mcmc_destroy(sampler);
}

static void chains_start_from_the_model_or_the_caller(void **state) {
    static const size_t counts[] = {0, 1, 2, 4};
    static const double expected[][4] = {{1, 1, 2, 2}, {11, 11, 11, 11}, {11, 11, 21, 21}, {11, 21, 31, 41}};
    double points[] = {10, 20, 30, 40};
    for (int i = 0; i < 4; i++) {
        trial given;
        scripted(&given, COUNT_UP);
        given.model.problems = 2;
        given.settings.chains = 2;
        given.settings.start = counts[i] ? points : NULL;
        given.settings.start_count = counts[i];
        double *samples = run_trial(*state, &given, 1);
        assert_memory_equal(samples, expected[i], sizeof expected[i]);
        assert_memory_equal(points, ((double[]){10, 20, 30, 40}), sizeof points);
        free(samples);
    }
}

// A sweep takes two words, to propose and to accept. Philox4x32's first block under a zero key is 6627e8d5 e169c58d
// bc57ac4c 9b00dbd8, so the second sweep shows that half a block outlives a call.
static void uniforms_use_every_word_at_full_precision(void **state) {
    trial given;
    scripted(&given, UNIFORMS);
    cutout_mcmc *sampler = start_trial(*state, &given);
    assert_near(advance(sampler, 1).position, 0x6627e8p-24, 0x1p-25);
    assert_near(advance(sampler, 1).position, 0xbc57acp-24, 0x1p-25);
    cutout_mcmc_destroy(sampler);
}

// Each move writes down its own turn, and adapt() what it was told.
static void take_turns(trial *made) {
    walk(made);
    made->model = (cutout_mcmc_model){
        .source = "real log_prior(const real *x, const problem_data *data) { return 0; }\n"
                  "real log_likelihood(const real *x, const problem_data *data, long i) { return 0; }\n"
                  "void propose(real *to, const real *from, int parameter, real scale, const problem_data *data,\n"
                  "             chain_stream *random) { to[parameter] = max(max(from[0], from[1]), from[2]) + 1; }\n"
                  "real adapt(const batch_record *batch, const problem_data *data) {\n"
                  "    return batch->scale + batch->parameter + 10 * batch->number + batch->accepted * batch->tried\n"
                  "           + batch->burning_in * batch->variance;\n"
                  "}\n",
        .parameters = 3,
        .problems = 1,
        .hooks = {.propose = true, .adapt = true}};
}

static void sweeps_go_in_order_or_in_every_order_alike(void **state) {
    enum { SWEEPS = 6000 };
    for (int shuffled = 0; shuffled < 2; shuffled++) {
        trial given;
        take_turns(&given);
        given.settings.moves = shuffled ? CUTOUT_MCMC_SHUFFLED : CUTOUT_MCMC_IN_ORDER;
        double *samples = run_trial(*state, &given, SWEEPS);
        int seen[9] = {0}; // by the turns of the first two parameters
        for (size_t sweep = 0; sweep < SWEEPS; sweep++) {
            const double *turns = samples + 3 * sweep, first = 3 * (double)sweep + 1;
            assert_near(turns[0] + turns[1] + turns[2], 3 * first + 3, 0);
            seen[(int)(3 * (turns[0] - first) + turns[1] - first)]++;
        }
        for (int pair = 0; pair < 9; pair++)
            assert_near(seen[pair], shuffled ? (pair % 4 ? 1000 : 0) : (pair == 1) * SWEEPS, 130);
        free(samples);
    }
}

static void the_model_can_bring_its_own_rule(void **state) {
    trial given;
    take_turns(&given);
    given.settings.batch_sweeps = 3;
    given.settings.burn_in = 3;
    cutout_mcmc *sampler = start_trial(*state, &given);
    cutout_mcmc_parameter chain[3];
    assert_ok(cutout_mcmc_sample(sampler, 3, NULL, &test_error));
    assert_ok(cutout_mcmc_chain(sampler, 0, 0, chain, &test_error));
    for (int i = 0; i < 3; i++)
        assert_ratio(chain[i].scale, 1 + (i + 10 + 9 + 9) + (i + 20 + 9));
    cutout_mcmc_destroy(sampler);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scaling_takes_shrinking_steps_within_its_bounds),
        cmocka_unit_test(scaling_follows_its_settings),
        cmocka_unit_test(fsl_shrinks_a_stuck_chain_until_the_burn_in_ends),
        cmocka_unit_test(fsl_counts_each_batch_afresh),
        cmocka_unit_test(scam_follows_the_spread_after_100_sweeps),
        cmocka_unit_test(scam_leaves_a_chain_that_has_not_moved),
        cmocka_unit_test(the_variance_of_1_2_3_is_1),
        cmocka_unit_test(only_draws_are_thinned_and_the_last_is_the_position),
        cmocka_unit_test(chains_start_from_the_model_or_the_caller),
        cmocka_unit_test(uniforms_use_every_word_at_full_precision),
        cmocka_unit_test(sweeps_go_in_order_or_in_every_order_alike),
        cmocka_unit_test(the_model_can_bring_its_own_rule),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
