// What the fitting scripts need from inside a solve. They load this, with the engine, as a shared library.
#include "lessons.h"

#include <string.h>

const int mirrored[] = {
    sizeof(cutout_hint_model),
    sizeof(lesson),
    sizeof(cutout_image),
    sizeof(cutout_hints),
    sizeof(cutout_segment_settings),
    sizeof(cutout_observations),
    sizeof(cutout_error),
    CUTOUT_HINT_KINDS,
    SEARCH_ROUND,
    CUTOUT_UPDATE_ALWAYS,
};

static void keep_layout(solver *s, lesson *out) {
    const draft *d = &s->draft;
    out->view = d->view;
    out->width = d->size.width;
    out->height = d->size.height;
    cutout_buffer_read(d->owners, 0, sizeof(int32_t) * area_of(d->size), out->owners);
    cutout_buffer_read(d->labels, 0, area_of(d->size), out->labels);
}

static void learn_boundary(solver *s, lesson *out) {
    cutout_find_regions(s);
    cutout_judge_borders(s, out->features);
    out->rows = s->graph->border_count;
    for (int i = 0; i < out->rows; i++) {
        const border *edge = &s->graph->borders[i];
        memcpy(out->borders[i], (int[]){edge->a, edge->b, (int)edge->length}, sizeof out->borders[i]);
    }
}

cutout_status take_lesson(cutout_photo *photo, const cutout_hints *hints, const cutout_segment_settings *settings,
                          lesson_subject subject, lesson *out, cutout_error *error) {
    solver *s = photo->solver;
    out->rows = 0;
    if (!cutout_begin_solve(photo, hints, settings))
        return cutout_conclude(s->context, error);
    if (subject == LESSON_BOUNDARY) {
        learn_boundary(s, out);
    } else if (subject == LESSON_SEARCH) {
        cutout_run_rounds(s, SEARCH_ROUND, NULL);
        cutout_search(s, out->features, out->sides[0]);
        out->rows = HYPOTHESES;
    } else {
        cutout_run_rounds(s, CUTOUT_ROUNDS, NULL);
        cutout_decide_draft(s);
        cutout_confidence_features(s, out->features);
        out->rows = 1;
    }
    keep_layout(s, out);
    cutout_scratch_rewind(s->context, 0);
    return cutout_conclude(s->context, error);
}
