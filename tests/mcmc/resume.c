// The draws depend on the model, the settings and the seed alone: not on calls, saving, batches or devices.
#include "models.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROBLEMS = 45, CHAINS = 2, DRAWS = 70, MAX_STATE = 1 << 16 };

typedef struct saved {
    unsigned char bytes[MAX_STATE];
    size_t size;
} saved;

static void save(const cutout_mcmc *sampler, saved *state) {
    state->size = cutout_mcmc_state_size(sampler);
    assert_ok(cutout_mcmc_save(sampler, state->bytes, sizeof state->bytes, &test_error));
}

static void check_pieces(cutout_context *context, trial *given) {
    static const int pieces[] = {0, 1, 13, 0, 29, 27};
    static saved state, final;
    const size_t row = (size_t)given->model.parameters * sizeof(double);
    given->settings.seed = 0x123456789abcdef;
    given->settings.burn_in = 33;
    given->settings.skip = 2;
    cutout_mcmc *sampler = start_trial(context, given);
    double *whole = draw_from(sampler, given, DRAWS);
    save(sampler, &final);
    cutout_mcmc_destroy(sampler);

    sampler = start_trial(context, given);
    given->settings.seed = 5;
    for (size_t piece = 0, done = 0; piece < sizeof pieces / sizeof *pieces; done += (size_t)pieces[piece++]) {
        double *part = draw_from(sampler, given, pieces[piece]);
        assert_memory_equal(part, (const char *)whole + done * row, (size_t)pieces[piece] * row);
        free(part);
        save(sampler, &state);
        cutout_mcmc_destroy(sampler);
        sampler = start_trial(context, given);
        assert_ok(cutout_mcmc_load(sampler, state.bytes, state.size, &test_error));
    }
    assert_memory_equal(state.bytes, final.bytes, final.size);
    cutout_mcmc_destroy(sampler);
    free(whole);
}

static void saved_pieces_equal_the_whole_bit_for_bit(void **state) {
    trial given;
    for (int rule = CUTOUT_MCMC_SCALING; rule <= CUTOUT_MCMC_FIXED; rule++) {
        walk(&given);
        given.settings.adaptation = rule;
        check_pieces(*state, &given);
    }
    scripted(&given, LOG_WALK);
    check_pieces(*state, &given);
    correlated(&given, 3);
    check_pieces(*state, &given);
    given.settings.independence = 0.5;
    check_pieces(*state, &given);
    correlated(&given, 3);
    given.settings.moves = CUTOUT_MCMC_SHUFFLED;
    check_pieces(*state, &given);
}

// The models have too few observations for the order of the sum to matter, but compilers may round in other ways.
static void check_across_groups(cutout_context *context, trial *given) {
    given->settings.burn_in = 120;
    given->settings.team_size = 1;
    double *alone = run_trial(context, given, DRAWS);
    given->settings.team_size = 512;
    double *together = run_trial(context, given, DRAWS);
    for (int i = 0; i < DRAWS * given->model.parameters; i++)
        assert_near(together[i], alone[i], 0.01 * (0.1 + fabs(alone[i])));
    free(alone);
    free(together);
    check_pieces(context, given);
}

static void a_team_that_spans_groups_makes_the_same_moves(void **state) {
    trial given;
    scripted(&given, LOG_WALK);
    check_across_groups(*state, &given);
    correlated(&given, 3);
    check_across_groups(*state, &given);
}

static void many_problems(trial *made) {
    static double sds[PROBLEMS];
    for (int i = 0; i < PROBLEMS; i++)
        sds[i] = 1 + i;
    walk(made);
    made->model.problems = PROBLEMS;
    made->settings.chains = CHAINS;
    made->data[SD] = (cutout_mcmc_data){"sd", CUTOUT_MCMC_REAL, sds, 0, true};
}

static void keep_line(void *log, const char *line) {
    const size_t used = strlen(log);
    snprintf((char *)log + used, MAX_STATE - used, "%s\n", line);
}

static void batches_and_devices_change_nothing(void **state) {
    static const char *const shares[] = {"\n15 problems go", "\n36 problems go", "\n2 problems go"};
    trial given;
    many_problems(&given);
    double *alone = run_trial(*state, &given, DRAWS);
    cutout_context *others[2] = {NULL};
    const cutout_context_settings settings = test_settings();
    assert_ok(cutout_context_fork(*state, &others[0], &test_error));
    assert_ok(cutout_context_create(&settings, &others[1], &test_error));
    given.settings.more_contexts = others;
    given.settings.more_context_count = 2;
    given.settings.fractions = (const double[]){0, 1, 4};
    given.settings.batch_problems = 4;
    given.settings.log = keep_line;
    for (int split = CUTOUT_MCMC_EVENLY; split <= CUTOUT_MCMC_BY_SPEED; split++) {
        char log[MAX_STATE] = "";
        given.settings.split = split;
        given.settings.log_user = log;
        double *shared = run_trial(*state, &given, DRAWS);
        assert_memory_equal(shared, alone, sizeof(double) * PROBLEMS * CHAINS * DRAWS);
        const char *named[] = {shares[split], cutout_context_device(*state)->name, "precision", "-DPARAMETERS=1",
                               "70 sweeps"};
        for (size_t i = 0; i < sizeof named / sizeof *named; i++)
            assert_non_null(strstr(log, named[i]));
        free(shared);
    }
    cutout_context_destroy(others[0]);
    cutout_context_destroy(others[1]);
    free(alone);
}

static void seeds_problems_and_chains_have_streams_of_their_own(void **state) {
    trial given;
    scripted(&given, UNIFORMS);
    given.model.problems = 2;
    given.settings.chains = 2;
    double firsts[12];
    for (size_t i = 0; i < 3; i++) {
        given.settings.seed = i == 2 ? UINT64_C(1) << 40 : i;
        double *samples = run_trial(*state, &given, 1);
        memcpy(firsts + 4 * i, samples, 4 * sizeof *samples);
        free(samples);
    }
    for (int i = 0; i < 12; i++)
        for (int j = 0; j < i; j++)
            assert_true(firsts[i] != firsts[j]);
}

typedef struct watcher {
    double first, last, stop_at;
} watcher;

static bool watch(void *user, double done) {
    watcher *seen = user;
    assert_true(done >= seen->last && done <= 1);
    seen->first = seen->first > 0 ? seen->first : done;
    seen->last = done;
    return done < seen->stop_at;
}

static void a_cancelled_call_moves_no_chain(void **state) {
    trial given;
    many_problems(&given);
    given.settings.batch_problems = 10;
    double *expected = run_trial(*state, &given, DRAWS);
    watcher seen = {.stop_at = 0.5};
    given.settings.progress = (cutout_progress){watch, &seen};
    cutout_mcmc *sampler = start_trial(*state, &given);
    assert_refused(cutout_mcmc_sample(sampler, DRAWS, NULL, &test_error), CUTOUT_ERROR_CANCELLED, "cancelled");
    assert_true(seen.last < 1);
    seen = (watcher){.stop_at = 2};
    double *samples = draw_from(sampler, &given, DRAWS);
    assert_memory_equal(samples, expected, sizeof(double) * PROBLEMS * CHAINS * DRAWS);
    assert_near(seen.last, 1, 0);
    cutout_mcmc_destroy(sampler);
    free(samples);
    free(expected);
}

static void an_endless_burn_in_is_cut_into_launches(void **state) {
    trial given;
    walk(&given);
    watcher seen = {.stop_at = 1e-9};
    given.settings.burn_in = INT64_C(1) << 40;
    given.settings.progress = (cutout_progress){watch, &seen};
    cutout_mcmc *sampler = start_trial(*state, &given);
    assert_refused(cutout_mcmc_sample(sampler, 1, NULL, &test_error), CUTOUT_ERROR_CANCELLED, "cancelled");
    assert_true(seen.first < seen.last && seen.last < 1e-4);
    cutout_mcmc_destroy(sampler);
}

static void read_sample(saved *state) {
    FILE *file = fopen(SAVED_STATE, "rb");
    assert_non_null(file);
    state->size = fread(state->bytes, 1, sizeof state->bytes, file);
    fclose(file);
}

// The sample is two chains of COUNT_UP after 2^32 + 5 sweeps, all accepted, standing at 5 and at 7.
static void version_1_opens_and_counts_past_32_bits(void **state) {
    static saved sample;
    read_sample(&sample);
    cutout_mcmc_state_info info;
    assert_ok(cutout_mcmc_inspect(sample.bytes, sample.size, &info, &test_error));
    assert_true(info.problems == 1 && info.chains == 2 && info.parameters == 1 && info.seed == 42);
    trial given;
    scripted(&given, COUNT_UP);
    given.settings.chains = 2;
    cutout_mcmc *sampler = start_trial(*state, &given);
    assert_ok(cutout_mcmc_load(sampler, sample.bytes, sample.size, &test_error));
    double *samples = draw_from(sampler, &given, 2);
    assert_memory_equal(samples, ((double[]){6, 7, 8, 9}), 4 * sizeof *samples);
    const cutout_mcmc_parameter chain = advance(sampler, 0);
    assert_true(chain.tried == (UINT64_C(1) << 32) + 7 && chain.accepted == chain.tried && chain.scale == 0.25);
    cutout_mcmc_destroy(sampler);
    free(samples);
}

static void damaged_newer_and_foreign_state_is_refused(void **state) {
    static saved sample;
    read_sample(&sample);
    cutout_mcmc_state_info info;
    for (size_t at = 0; at < sample.size; at++) {
        assert_int_not_equal(cutout_mcmc_inspect(sample.bytes, at, &info, NULL), CUTOUT_OK);
        sample.bytes[at] ^= 0x40;
        assert_int_not_equal(cutout_mcmc_inspect(sample.bytes, sample.size, &info, NULL), CUTOUT_OK);
        sample.bytes[at] ^= 0x40;
    }
    trial given;
    scripted(&given, COUNT_UP);
    cutout_mcmc *sampler = start_trial(*state, &given);
    assert_refused(cutout_mcmc_load(sampler, sample.bytes, sample.size, &test_error), CUTOUT_ERROR_ARGUMENT,
                   "has 1 problems x 2 chains");
    assert_refused(cutout_mcmc_load(sampler, sample.bytes, sample.size - 1, &test_error), CUTOUT_ERROR_ARGUMENT,
                   "cut short");
    sample.bytes[8] = 2;
    assert_refused(cutout_mcmc_load(sampler, sample.bytes, sample.size, &test_error), CUTOUT_ERROR_UNSUPPORTED,
                   "version 2");
    assert_refused(cutout_mcmc_save(sampler, sample.bytes, 10, &test_error), CUTOUT_ERROR_ARGUMENT, "size is 10");
    assert_near(advance(sampler, 1).position, 1, 0);
    cutout_mcmc_destroy(sampler);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_pieces_equal_the_whole_bit_for_bit),
        cmocka_unit_test(a_team_that_spans_groups_makes_the_same_moves),
        cmocka_unit_test(batches_and_devices_change_nothing),
        cmocka_unit_test(seeds_problems_and_chains_have_streams_of_their_own),
        cmocka_unit_test(a_cancelled_call_moves_no_chain),
        cmocka_unit_test(an_endless_burn_in_is_cut_into_launches),
        cmocka_unit_test(version_1_opens_and_counts_past_32_bits),
        cmocka_unit_test(damaged_newer_and_foreign_state_is_refused),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
