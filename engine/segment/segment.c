// The steps of a solve, in order.
#include "segment/solver.h"

#include <math.h>

cutout_segment_settings cutout_segment_defaults(void) {
    return (cutout_segment_settings){.update = CUTOUT_UPDATE_AUTO};
}

static bool are_finite(const float *values, int count) {
    for (int i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static bool are_thresholds(const float pair[2]) {
    return are_finite(pair, 2) && pair[0] < pair[1];
}

static bool is_usable(const cutout_hint_model *model) {
    for (const cutout_regression *round = model->rounds; round < model->rounds + CUTOUT_ROUNDS; round++)
        if (!are_finite(round->weights, CUTOUT_MAX_CUES) || !are_thresholds(round->thresholds))
            return false;
    return are_finite(model->boundary, CUTOUT_MAX_CUES) && are_finite(model->search, CUTOUT_MAX_CUES) &&
           are_finite(model->confidence, CUTOUT_MAX_CUES);
}

static void check_settings(cutout_context *context, const cutout_segment_settings *settings) {
    const float *thresholds = settings->thresholds;
    for (cutout_hint_kind kind = 0; settings->profile && kind < CUTOUT_HINT_KINDS; kind++)
        if (!is_usable(&settings->profile->models[kind]))
            cutout_fail(context, CUTOUT_ERROR_ARGUMENT,
                        "the profile's %s model must have finite numbers and increasing thresholds",
                        cutout_hint_kind_name(kind));
    if (thresholds && !are_thresholds(thresholds))
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "thresholds must be finite and increasing, not %g and %g",
                    thresholds[0], thresholds[1]);
    if ((unsigned)settings->update > CUTOUT_UPDATE_ALWAYS)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "update has the unknown value %d", (int)settings->update);
    if (settings->preview_pixels < 0)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "preview_pixels is negative");
}

bool cutout_begin_solve(cutout_photo *photo, const cutout_hints *hints, const cutout_segment_settings *settings) {
    const cutout_hints none = {0};
    solver *s = photo->solver;
    hints = hints ? hints : &none;
    cutout_forget_solve(photo);
    check_settings(s->context, settings);
    s->program = cutout_program_file(s->context, solver_kernels);

    cutout_begin_stage(s->context, "draft");
    cutout_read_hints(s, hints);
    s->model = &(settings->profile ? settings->profile : cutout_builtin_profile())->models[s->kind];

    const float *thresholds = s->model->rounds[CUTOUT_ROUNDS - 1].thresholds;
    s->middle = middle_of(thresholds);
    for (int i = 0; i < 2; i++)
        s->thresholds[i] = (settings->thresholds ? settings->thresholds : thresholds)[i] - s->middle;
    if (cutout_failed(s->context) || s->undecided.width == 0)
        return false;
    cutout_make_draft(s, hints->prior);
    if (s->is_corrected)
        cutout_set_corrections_aside(s);
    return !cutout_failed(s->context);
}

static int result_level(const cutout_photo *photo, int preview_pixels) {
    int index = 0;
    while (preview_pixels && (int64_t)(photo->width >> index) * (photo->height >> index) > 2 * (int64_t)preview_pixels)
        index++;
    return index;
}

static void solve(solver *s, const cutout_segment_settings *settings, int level_index, cutout_summary *summary) {
    summary->updated = !settings->thresholds && settings->update == CUTOUT_UPDATE_ALWAYS;
    if (summary->updated)
        cutout_update_from_labels(s, settings, summary->thresholds);
    cutout_run_rounds(s, CUTOUT_ROUNDS, &settings->progress);
    cutout_begin_stage(s->context, "cut");
    cutout_decide_draft(s);
    if (s->draft.corrections) {
        cutout_apply_corrections(s);
        cutout_decide_draft(s);
    }
    summary->confidence = cutout_confidence(s);
    cutout_begin_stage(s->context, "refine");
    cutout_refine(s, level_index, &settings->progress);
}

// With no draft, the posterior is the labels, and background where a preview merges opposite ones.
static void take_labels_as_mask(solver *s, int level_index) {
    const level *at = cutout_level(s, level_index);
    s->photo->mask = cutout_buffer_create(s->context, area_of(at->size));
    s->result = level_index;
    cutout_write_probability(s->photo, s->photo->mask);
}

cutout_status cutout_segment(cutout_photo *photo, const cutout_hints *hints, const cutout_segment_settings *settings,
                             cutout_summary *summary, cutout_error *error) {
    if (!photo)
        return null_argument("photo", error);
    const cutout_segment_settings defaults = cutout_segment_defaults();
    settings = settings ? settings : &defaults;
    solver *s = photo->solver;
    const size_t mark = cutout_scratch_mark(s->context);
    const int level_index = result_level(photo, settings->preview_pixels > 0 ? settings->preview_pixels : 0);
    cutout_summary found = {.confidence = 1};
    if (cutout_begin_solve(photo, hints, settings))
        solve(s, settings, level_index, &found);
    else
        take_labels_as_mask(s, level_index);
    cutout_scratch_rewind(s->context, mark);

    found.kind = s->kind;
    found.width = s->levels[level_index].size.width;
    found.height = s->levels[level_index].size.height;
    for (int i = 0; i < 2 && !found.updated; i++) {
        const float mean = s->middle + s->thresholds[i], sd = settings->thresholds ? 0 : threshold_sd;
        found.thresholds[i] =
            (cutout_threshold){.mean = mean, .sd = sd, .low = mean - 1.96F * sd, .high = mean + 1.96F * sd};
    }
    const cutout_status status = cutout_conclude(s->context, error);
    s->result = status == CUTOUT_OK ? level_index : -1;
    photo->solved = s->result == 0;
    if (status == CUTOUT_OK && summary)
        *summary = found;
    return status;
}
