// The threshold update, against the same posterior integrated on a grid.
#include "segment/thresholds.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

enum { BINS = 61, GRID = 120 };

typedef struct scene {
    float scores[BINS], counts[3][BINS];
    threshold_evidence evidence;
} scene;

static double sigmoid(double x) {
    return 1 / (1 + exp(-x));
}

static void probabilities(double score, double low, double high, double p[3]) {
    p[0] = sigmoid(low - score);
    p[2] = sigmoid(score - high);
    p[1] = sigmoid(high - score) - p[0];
}

// 1000 pixels in each bin, in the proportions that the true thresholds give.
static void make_scene(scene *made, double low, double high, bool with_mixed, float effective_count) {
    for (int bin = 0; bin < BINS; bin++) {
        double p[3];
        made->scores[bin] = (float)(bin - 30) / 3;
        probabilities(made->scores[bin], low, high, p);
        for (int outcome = 0; outcome < 3; outcome++)
            made->counts[outcome][bin] = outcome != 1 || with_mixed ? (float)(1000 * p[outcome]) : 0;
    }
    made->evidence = (threshold_evidence){
        BINS, made->scores, {made->counts[0], made->counts[1], made->counts[2]}, effective_count, {-1, 1}, {1, 1}, 7};
}

static double plain_log_posterior(const scene *given, const double cuts[2]) {
    const threshold_evidence *evidence = &given->evidence;
    double full = 0, labelled = 0, total = 0, mixed = 0;
    for (int bin = 0; bin < BINS; bin++) {
        double p[3];
        probabilities(given->scores[bin], cuts[0], cuts[1], p);
        for (int outcome = 0; outcome < 3; outcome++) {
            const double count = given->counts[outcome][bin];
            full += count * log(p[outcome]);
            labelled += count * log(p[0] + p[2]);
            total += count;
        }
        mixed += given->counts[1][bin];
    }
    double sum = (mixed > 0 ? full : full - labelled) * fmin(1, evidence->effective_count / total);
    for (int i = 0; i < 2; i++)
        sum -= pow((cuts[i] - evidence->prior_means[i]) / evidence->prior_sds[i], 2) / 2;
    return sum;
}

// The grid spans 7 of the reported standard deviations each way: were they wrong, its moments would differ.
static void check_against_grid(cutout_context *context, const scene *given) {
    cutout_threshold found[2];
    assert_true(cutout_update_thresholds(context, &given->evidence, found));
    const double peak = plain_log_posterior(given, (double[]){found[0].mean, found[1].mean});
    double mass = 0, first[2] = {0}, second[2] = {0}, inside[2] = {0};
    for (int cell = 0; cell < GRID * GRID; cell++) {
        const int places[2] = {cell / GRID, cell % GRID};
        double z[2], cuts[2];
        for (int i = 0; i < 2; i++) {
            z[i] = 14 * (places[i] + 0.5) / GRID - 7;
            cuts[i] = found[i].mean + z[i] * found[i].sd;
        }
        const double weight = cuts[0] + 1e-6 < cuts[1] ? exp(plain_log_posterior(given, cuts) - peak) : 0;
        mass += weight;
        for (int i = 0; i < 2; i++) {
            first[i] += weight * z[i];
            second[i] += weight * z[i] * z[i];
            inside[i] += cuts[i] > found[i].low && cuts[i] < found[i].high ? weight : 0;
        }
    }
    for (int i = 0; i < 2; i++) {
        assert_near(first[i] / mass, 0, 4 / sqrt(found[i].ess));
        assert_near(sqrt(second[i] / mass), 1, 0.12);
        assert_near(inside[i] / mass, 0.95, 0.03);
        assert_near(found[i].rhat, 1, 0.03);
        assert_true(found[i].ess > 300);
    }
}

static void three_classes_give_the_grids_posterior(void **state) {
    scene given;
    make_scene(&given, 0.5, 2, true, 200);
    check_against_grid(*state, &given);
    make_scene(&given, -6, -5.8, true, INFINITY);
    check_against_grid(*state, &given);
}

static void two_labels_give_the_grids_posterior(void **state) {
    scene given;
    make_scene(&given, 0.5, 2.5, false, 100);
    check_against_grid(*state, &given);
    make_scene(&given, 3, 5, false, 5000);
    given.evidence.prior_sds[0] = given.evidence.prior_sds[1] = 0.5F;
    check_against_grid(*state, &given);
    memset(given.counts[2], 0, sizeof given.counts[2]);
    given.evidence.effective_count = 50;
    check_against_grid(*state, &given);
}

static void no_labels_leave_the_prior(void **state) {
    scene given;
    make_scene(&given, 3, 4, false, 0);
    check_against_grid(*state, &given);
}

static void unlabelled_mixed_pixels_do_not_narrow_the_band(void **state) {
    scene given;
    cutout_threshold found[2];
    make_scene(&given, 0, 2, false, INFINITY);
    given.evidence.counts[1] = NULL;
    assert_true(cutout_update_thresholds(*state, &given.evidence, found));
    assert_near(found[0].mean, 0, 0.1);
    assert_near(found[1].mean, 2, 0.1);
}

static void the_seed_alone_decides_the_draws(void **state) {
    scene given;
    cutout_threshold found[3][2];
    make_scene(&given, 0, 1, false, 100);
    for (int i = 0; i < 3; i++) {
        given.evidence.seed = (uint64_t)i / 2;
        assert_true(cutout_update_thresholds(*state, &given.evidence, found[i]));
    }
    assert_memory_equal(found[0], found[1], sizeof found[0]);
    assert_memory_not_equal(found[0], found[2], sizeof found[0]);
}

static void bad_evidence_is_refused(void **state) {
    scene given;
    cutout_threshold found[2];
    make_scene(&given, 0, 1, false, 100);
    given.scores[3] = NAN;
    assert_false(cutout_update_thresholds(*state, &given.evidence, found));
    assert_refused(cutout_context_wait(*state, &test_error), CUTOUT_ERROR_DOMAIN, "finite scores");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_classes_give_the_grids_posterior),
        cmocka_unit_test(two_labels_give_the_grids_posterior),
        cmocka_unit_test(no_labels_leave_the_prior),
        cmocka_unit_test(unlabelled_mixed_pixels_do_not_narrow_the_band),
        cmocka_unit_test(the_seed_alone_decides_the_draws),
        cmocka_unit_test(bad_evidence_is_refused),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
