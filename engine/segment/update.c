// The per-photo update of the thresholds.
//
// Half of the labels, in a chequerboard, are hidden along with all corrections, and the rounds are run without them.
// The scores of the hidden pixels, binned by label, are then observations that no mixture or other cue has seen.
#include "segment/solver.h"
#include "segment/thresholds.h"

// Neighbours are far from independent: this many pixels count as one observation, and a side as this many at most.
static const float pixels_per_observation = 16, most_observations = 30;

// These rounds can be cancelled, but the share done only starts to grow with the real ones.
static bool report_no_progress(void *user, double done) {
    (void)done;
    const cutout_progress *progress = user;
    return !progress->report || progress->report(progress->user, 0);
}

static void score_hidden_labels(solver *s, cutout_progress progress, cutout_score_histogram *histogram) {
    draft *d = &s->draft;
    const size_t mark = cutout_scratch_mark(s->context);
    cutout_buffer *labels = d->labels, *hidden = cutout_scratch(s->context, area_of(d->size));
    d->labels = cutout_scratch(s->context, area_of(d->size));
    CUTOUT_LAUNCH(cutout_program_file(s->context, "segment/histogram.cl"), "hide_labels", rows_of_plane(s, d->size),
                  ARG_STRUCT(d->size), cutout_arg_buffer(labels),
                  cutout_arg_buffer(d->corrections ? d->corrections : labels), cutout_arg_buffer(d->labels),
                  cutout_arg_buffer(hidden));
    cutout_run_rounds(s, CUTOUT_ROUNDS, &(cutout_progress){report_no_progress, &progress});
    cutout_count_scores(s, hidden, d->labels, false, histogram);
    d->labels = labels;
    d->colours->has_parameters = d->placed_colours->has_parameters = false;
    cutout_scratch_rewind(s->context, mark);
}

// How much of each side people label says nothing about the photo, so neither side may outweigh the other by it.
static void temper(float counts[CUTOUT_SCORE_BINS]) {
    float pixels = 0;
    for (int bin = 0; bin < CUTOUT_SCORE_BINS; bin++)
        pixels += counts[bin];
    for (int bin = 0; bin < CUTOUT_SCORE_BINS; bin++)
        counts[bin] /= pixels_per_observation + pixels / most_observations;
}

void cutout_update_from_labels(solver *s, const cutout_segment_settings *settings, cutout_threshold posterior[2]) {
    cutout_score_histogram histogram;
    score_hidden_labels(s, settings->progress, &histogram);
    cutout_begin_stage(s->context, "thresholds");
    float scores[CUTOUT_SCORE_BINS];
    for (int bin = 0; bin < CUTOUT_SCORE_BINS; bin++)
        scores[bin] =
            histogram.lowest + (histogram.highest - histogram.lowest) * ((float)bin + 0.5F) / CUTOUT_SCORE_BINS;
    temper(histogram.counts[0]);
    temper(histogram.counts[2]);
    const threshold_evidence evidence = {
        .bins = CUTOUT_SCORE_BINS,
        .scores = scores,
        .counts = {histogram.counts[0], NULL, histogram.counts[2]},
        .effective_count = 2 * most_observations,
        .prior_means = {s->middle + s->thresholds[0], s->middle + s->thresholds[1]},
        .prior_sds = {threshold_sd, threshold_sd},
        .seed = settings->seed,
    };
    if (!cutout_update_thresholds(s->context, &evidence, posterior))
        return;
    for (int i = 0; i < 2; i++)
        s->thresholds[i] = posterior[i].mean - s->middle;
}
