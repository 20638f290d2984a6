// What a solve leaves: previews, the probability, the histogram and the thresholds; and the rows for fitting.
#include "segment/scene.h"

#include <math.h>
#include <stdlib.h>

static const cutout_hints boxed = {.box = &figure_box};

static void assert_consistent(const result *solved) {
    const unsigned char *mask = solved->mask.pixels, *probability = solved->probability.pixels;
    for (size_t i = 0; i < bytes_of(&solved->mask); i++)
        assert_int_equal(mask[i], probability[i] >= 128 ? 255 : 0);
    assert_at_least(solved->summary.confidence, 0);
    assert_at_most(solved->summary.confidence, 1);
}

static double mean_of(const cutout_image *grey) {
    double sum = 0;
    for (size_t i = 0; i < bytes_of(grey); i++)
        sum += ((const unsigned char *)grey->pixels)[i];
    return sum / 255 / (double)bytes_of(grey);
}

static void the_probability_agrees_with_the_mask_and_the_truth(void **state) {
    scene figure = make_figure(*state);
    const cutout_image band = band_trimap(&figure, 10), truth = band_trimap(&figure, 0);
    const cutout_hints hints[] = {{0}, boxed, {.trimap = &band}};
    for (int i = 0; i < 3; i++) {
        result solved = solve(figure.photo, hints[i], NULL);
        assert_consistent(&solved);
        double brier = 0;
        for (int y = 0; y < truth.height; y++)
            for (int x = 0; x < truth.width; x++)
                brier += pow((*pixel_at(&solved.probability, x, y) - *pixel_at(&truth, x, y)) / 255.0, 2);
        assert_at_most(brier / (double)bytes_of(&truth), 0.01);
        assert_at_least(solved.summary.confidence, 0.7);
        free_result(&solved);
    }
    free(band.pixels);
    free(truth.pixels);
    free_scene(&figure);
}

static void an_empty_box_earns_less_confidence(void **state) {
    scene figure = make_figure(*state), empty = make_scene(*state, 321, 241, NULL, 0);
    cutout_summary with_subject, without;
    assert_ok(cutout_segment(figure.photo, &boxed, NULL, &with_subject, &test_error));
    assert_ok(cutout_segment(empty.photo, &boxed, NULL, &without, &test_error));
    assert_at_most(without.confidence, with_subject.confidence - 0.1);
    free_scene(&figure);
    free_scene(&empty);
}

static void assert_previews(const scene *given, cutout_hints hints) {
    static const struct {
        int pixels, width, step;
    } previews[] = {{2000000, 1283, 1}, {300000, 642, 2}, {80000, 321, 4}, {5000, 81, 16}};
    cutout_segment_settings settings = cutout_segment_defaults();
    for (int i = 0; i < 4; i++) {
        const int step = previews[i].step;
        settings.preview_pixels = previews[i].pixels;
        result preview = solve(given->photo, hints, &settings);
        assert_int_equal(preview.summary.width, previews[i].width);
        assert_int_equal(preview.summary.height, 960 / step);
        assert_consistent(&preview);
        for (int y = 0; y < preview.mask.height; y++) {
            for (int x = 0; x < preview.mask.width - 1; x++) {
                const float depth = depth_at(given, x * step + step / 2, y * step + step / 2);
                if (fabsf(depth) > (float)step)
                    assert_int_equal(*pixel_at(&preview.mask, x, y), depth > 0 ? 255 : 0);
            }
        }
        assert_near(mean_of(&preview.mask), M_PI * 300 * 300 / (1283 * 960), 0.01);
        free_result(&preview);
    }
}

static const shape ball = {600, 500, 600, 500, 300, false};

static void previews_show_the_subject_at_a_smaller_size(void **state) {
    scene made = make_scene(*state, 1283, 960, &ball, 1);
    assert_previews(&made, (cutout_hints){.box = &(cutout_box){270, 170, 660, 660}});
    free_scene(&made);
}

static void previews_of_a_finished_mask_are_black_and_white(void **state) {
    scene made = make_scene(*state, 1283, 960, &ball, 1);
    const cutout_image truth = band_trimap(&made, 0);
    assert_previews(&made, (cutout_hints){.trimap = &truth});
    free(truth.pixels);
    free_scene(&made);
}

static double class_total(const cutout_score_histogram *histogram, int outcome, double *mean_score) {
    double total = 0, sum = 0;
    for (int bin = 0; bin < CUTOUT_SCORE_BINS; bin++) {
        const double score =
            histogram->lowest + (histogram->highest - histogram->lowest) * (bin + 0.5) / CUTOUT_SCORE_BINS;
        total += histogram->counts[outcome][bin];
        sum += histogram->counts[outcome][bin] * score;
    }
    *mean_score = sum / total;
    return total;
}

static void the_histogram_counts_the_undecided_pixels_by_class(void **state) {
    scene figure = make_figure(*state);
    result solved = solve(figure.photo, boxed, NULL);
    cutout_score_histogram histogram;
    assert_ok(cutout_photo_histogram(figure.photo, &histogram, &test_error));
    double totals[3], means[3];
    for (int outcome = 0; outcome < 3; outcome++)
        totals[outcome] = class_total(&histogram, outcome, &means[outcome]);
    assert_near((totals[2] + totals[1] / 2) / (totals[0] + totals[1] + totals[2]),
                mean_of(&solved.mask) * 321 * 241 / (figure_box.width * figure_box.height), 0.02);
    assert_true(means[0] < means[1] && means[1] < means[2]);
    assert_true(means[0] < solved.summary.thresholds[0].mean && solved.summary.thresholds[1].mean < means[2]);
    free_result(&solved);
    free_scene(&figure);
}

static void the_histogram_is_empty_when_nothing_is_undecided(void **state) {
    scene figure = make_figure(*state);
    const cutout_image truth = band_trimap(&figure, 0);
    cutout_score_histogram histogram;
    assert_ok(cutout_segment(figure.photo, &(cutout_hints){.trimap = &truth}, NULL, NULL, &test_error));
    assert_ok(cutout_photo_histogram(figure.photo, &histogram, &test_error));
    assert_true(histogram.lowest < histogram.highest);
    assert_memory_equal(histogram.counts, (float[3][CUTOUT_SCORE_BINS]){{0}}, sizeof histogram.counts);
    free(truth.pixels);
    free_scene(&figure);
}

static void given_thresholds_replace_the_update_and_move_the_result(void **state) {
    scene figure = make_figure(*state);
    const float pairs[][2] = {{-40, -39}, {-2, -1}, {1, 2}, {39, 40}};
    cutout_segment_settings settings = cutout_segment_defaults();
    settings.update = CUTOUT_UPDATE_ALWAYS;
    double shares[4];
    for (int i = 0; i < 4; i++) {
        settings.thresholds = pairs[i];
        result solved = solve(figure.photo, boxed, &settings);
        assert_consistent(&solved);
        assert_false(solved.summary.updated);
        assert_near(solved.summary.thresholds[0].mean, pairs[i][0], 1e-5);
        assert_near(solved.summary.thresholds[1].high, pairs[i][1], 1e-5);
        shares[i] = mean_of(&solved.probability);
        assert_true(i == 0 || shares[i] < shares[i - 1]);
        free_result(&solved);
    }
    assert_at_most(shares[3], 0.01);
    free_scene(&figure);
}

static void without_the_update_the_thresholds_are_the_profiles(void **state) {
    scene figure = make_figure(*state);
    cutout_profile profile = *cutout_builtin_profile();
    float *own = profile.models[CUTOUT_HINT_BOX].rounds[CUTOUT_ROUNDS - 1].thresholds;
    own[0] = -0.75F;
    own[1] = 1.5F;
    const cutout_segment_settings settings = {.profile = &profile, .update = CUTOUT_UPDATE_NEVER};
    cutout_summary summary;
    assert_ok(cutout_segment(figure.photo, &boxed, &settings, &summary, &test_error));
    assert_false(summary.updated);
    for (int i = 0; i < 2; i++) {
        assert_near(summary.thresholds[i].mean, own[i], 1e-6);
        assert_true(summary.thresholds[i].low < own[i] && own[i] < summary.thresholds[i].high);
        assert_near(summary.thresholds[i].rhat + summary.thresholds[i].ess, 0, 0);
    }
    free_scene(&figure);
}

static void assert_converged(const cutout_summary *summary) {
    assert_true(summary->updated);
    assert_true(summary->thresholds[0].mean < summary->thresholds[1].mean);
    for (const cutout_threshold *cut = summary->thresholds; cut < summary->thresholds + 2; cut++) {
        assert_true(cut->low < cut->mean && cut->mean < cut->high);
        assert_near((cut->high - cut->low) / cut->sd, 2 * 1.96, 0.5);
        assert_near(cut->rhat, 1, 0.05);
        assert_at_least(cut->ess, 100);
    }
}

static void the_update_converges_and_follows_its_seed(void **state) {
    scene figure = make_figure(*state);
    const cutout_image band = band_trimap(&figure, 10), strokes = new_image(321, 241, CUTOUT_GREY, CUTOUT_UNDECIDED);
    paint(&strokes, line(120, 150, 190, 130, 6), 255);
    paint(&strokes, line(30, 40, 40, 200, 6), 0);
    const cutout_hints hints[] = {{0}, boxed, {.trimap = &band}, {.trimap = &strokes}};
    for (int i = 0; i < 4; i++) {
        cutout_segment_settings settings = {.update = CUTOUT_UPDATE_ALWAYS, .seed = 5};
        result first = solve(figure.photo, hints[i], &settings);
        assert_converged(&first.summary);
        assert_consistent(&first);
        assert_int_equal(count_wrong(&figure, &first.mask, 1), 0);
        assert_same_result(&first, solve(figure.photo, hints[i], &settings));

        settings.seed++;
        cutout_summary other;
        assert_ok(cutout_segment(figure.photo, &hints[i], &settings, &other, &test_error));
        assert_true(other.thresholds[0].mean != first.summary.thresholds[0].mean);
        assert_near(other.thresholds[0].mean, first.summary.thresholds[0].mean, first.summary.thresholds[0].sd / 2);
        free_result(&first);
    }
    free(band.pixels);
    free(strokes.pixels);
    free_scene(&figure);
}

// The last thresholds are raised until labelled foreground scores below them.
static void the_update_pulls_wrong_thresholds_back(void **state) {
    scene figure = make_figure(*state);
    const cutout_image band = band_trimap(&figure, 10);
    cutout_profile profile = *cutout_builtin_profile();
    float *wrong = profile.models[CUTOUT_HINT_BAND].rounds[CUTOUT_ROUNDS - 1].thresholds;
    wrong[0] += 10;
    wrong[1] += 10;
    const cutout_segment_settings settings = {.profile = &profile, .update = CUTOUT_UPDATE_ALWAYS};
    cutout_summary summary;
    assert_ok(cutout_segment(figure.photo, &(cutout_hints){.trimap = &band}, &settings, &summary, &test_error));
    assert_converged(&summary);
    assert_at_most(summary.thresholds[0].mean + summary.thresholds[1].mean, wrong[0] + wrong[1] - 1);
    free(band.pixels);
    free_scene(&figure);
}

// Returns the share of rows that are foreground. The round's own weights must tell them from the rest.
static double check_rows(const cutout_observations *rows, int round) {
    const cutout_regression *regression = &cutout_builtin_profile()->models[rows->kind].rounds[round];
    double counts[4] = {0}, agreeing = 0;
    for (size_t row = 0; row < rows->count; row++) {
        double score = -(regression->thresholds[0] + regression->thresholds[1]) / 2;
        for (int i = 0; i < rows->cue_count; i++)
            score += regression->weights[i] * rows->cues[row * rows->cue_count + i];
        assert_true(isfinite(score));
        assert_in_range(rows->outcomes[row], 1, 3);
        counts[rows->outcomes[row]]++;
        agreeing += rows->outcomes[row] == (score > 0 ? 3 : 1);
    }
    assert_at_least(counts[2], 1);
    assert_at_least(agreeing / (counts[1] + counts[3]), 0.9);
    return (counts[3] + counts[2] / 2) / (double)rows->count;
}

static double share_in_band(const cutout_image *truth, const cutout_image *band) {
    double undecided = 0, foreground = 0;
    for (int y = 0; y < band->height; y++) {
        for (int x = 0; x < band->width; x++) {
            const bool open = cutout_image_row(band, y)[x] == CUTOUT_UNDECIDED;
            undecided += open;
            foreground += open && cutout_image_row(truth, y)[x] == 255;
        }
    }
    return foreground / undecided;
}

static void observations_sample_each_rounds_cues_evenly(void **state) {
    enum { ROWS = 2000 };
    static float cues[ROWS * CUTOUT_MAX_CUES];
    static int32_t outcomes[ROWS];
    scene figure = make_figure(*state);
    const cutout_image truth = band_trimap(&figure, 0), band = band_trimap(&figure, 10);
    const cutout_hints hints[] = {{0}, boxed, {.trimap = &band}, {.trimap = &truth}};
    const cutout_hint_kind kinds[] = {CUTOUT_HINT_NONE, CUTOUT_HINT_BOX, CUTOUT_HINT_BAND};
    const double shares[] = {mean_of(&truth), mean_of(&truth) * 321 * 241 / (figure_box.width * figure_box.height),
                             share_in_band(&truth, &band)};
    cutout_observations rows = {.capacity = ROWS, .cues = cues, .outcomes = outcomes};
    for (int i = 0; i < 3; i++) {
        for (int round = 0; round < CUTOUT_ROUNDS; round++) {
            assert_ok(cutout_observe(figure.photo, &hints[i], NULL, round, &truth, &rows, &test_error));
            assert_int_equal(rows.kind, kinds[i]);
            assert_in_range(rows.count, ROWS - ROWS / 50, ROWS);
            assert_non_null(cutout_cue_name(rows.kind, round, rows.cue_count - 1));
            assert_null(cutout_cue_name(rows.kind, round, rows.cue_count));
            assert_near(check_rows(&rows, round), shares[i], 0.03);
        }
    }
    assert_ok(cutout_observe(figure.photo, &hints[3], NULL, 0, &truth, &rows, &test_error));
    assert_int_equal(rows.count, 0);
    free(truth.pixels);
    free(band.pixels);
    free_scene(&figure);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_probability_agrees_with_the_mask_and_the_truth),
        cmocka_unit_test(an_empty_box_earns_less_confidence),
        cmocka_unit_test(previews_show_the_subject_at_a_smaller_size),
        cmocka_unit_test(previews_of_a_finished_mask_are_black_and_white),
        cmocka_unit_test(the_histogram_counts_the_undecided_pixels_by_class),
        cmocka_unit_test(the_histogram_is_empty_when_nothing_is_undecided),
        cmocka_unit_test(given_thresholds_replace_the_update_and_move_the_result),
        cmocka_unit_test(without_the_update_the_thresholds_are_the_profiles),
        cmocka_unit_test(the_update_converges_and_follows_its_seed),
        cmocka_unit_test(the_update_pulls_wrong_thresholds_back),
        cmocka_unit_test(observations_sample_each_rounds_cues_evenly),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
