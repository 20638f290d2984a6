// How photos and priors weigh in a round's fit, on rows drawn from a known model.
#include "calibrate/regression.h"
#include "image/samples.h"
#include "ordinal/cases.h"

#include <stdlib.h>

enum { MOST_ROWS = 4000 };

static const double thresholds[] = {-0.5, 0.5};

// One cue, with the sd `spread`.
static void add_photo(regression_rows *rows, size_t count, double weight, double spread) {
    float cues[MOST_ROWS];
    int32_t outcomes[MOST_ROWS];
    uint64_t seed = (uint64_t)rows->photos;
    for (size_t i = 0; i < count; i++) {
        cues[i] = (float)(spread * next_normal(&seed));
        outcomes[i] = draw_class(thresholds, 3, weight * cues[i], &seed);
    }
    const cutout_observations photo = {.count = count, .cue_count = 1, .cues = cues, .outcomes = outcomes};
    assert_done(regression_add_photo(rows, &photo, &last_error));
}

// Starts from a weight of 3, and frees the rows.
static cutout_estimate fit_weight(void **state, regression_rows *rows, bool weak_prior, cutout_regression *fitted) {
    regression_fit fit = {0};
    *fitted = (cutout_regression){{3}, {-1, 1}};
    assert_done(
        regression_update(*state, rows, (regression_settings){weak_prior, .draws = 1000}, fitted, &fit, &last_error));
    assert_true(fit.converged);
    free(fit.draws);
    regression_rows_free(rows);
    return fit.estimates[0];
}

static void a_weak_prior_finds_the_model_and_the_profile_holds_it_back(void **state) {
    cutout_regression fitted[2];
    for (int weak = 0; weak < 2; weak++) {
        regression_rows rows = {0};
        for (int photo = 0; photo < 5; photo++)
            add_photo(&rows, MOST_ROWS, 1.5, 1);
        fit_weight(state, &rows, weak, &fitted[weak]);
    }
    assert_near(fitted[true].weights[0], 1.5, 0.06);
    assert_near(fitted[true].thresholds[0], thresholds[0], 0.06);
    assert_near(fitted[true].thresholds[1], thresholds[1], 0.06);
    assert_near(fitted[false].weights[0], 2.25, 0.5);
}

// Photos that say the opposite cancel whatever their sizes, and more pixels bring no more certainty.
static void every_photo_counts_the_same(void **state) {
    cutout_regression fitted;
    cutout_estimate estimates[2];
    for (int i = 0; i < 2; i++) {
        regression_rows rows = {0};
        add_photo(&rows, MOST_ROWS, 2, 1);
        add_photo(&rows, i ? MOST_ROWS : 500, -2, 1);
        estimates[i] = fit_weight(state, &rows, true, &fitted);
        assert_near(estimates[i].mean, 0, 0.15);
    }
    assert_near(estimates[0].sd / estimates[1].sd, 1, 0.1);
    assert_near(estimates[0].sd, 0.09, 0.03);
}

static void a_cue_that_never_varies_keeps_its_weight(void **state) {
    regression_rows rows = {0};
    cutout_regression fitted;
    add_photo(&rows, MOST_ROWS, 1, 0);
    fit_weight(state, &rows, true, &fitted);
    assert_near(fitted.weights[0], 3, 0);
    assert_near(fitted.thresholds[1], thresholds[1], 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_weak_prior_finds_the_model_and_the_profile_holds_it_back),
        cmocka_unit_test(every_photo_counts_the_same),
        cmocka_unit_test(a_cue_that_never_varies_keeps_its_weight),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
