// The rounds in order, and the fusing of the regions' cues.
#include "segment/regions.h"

#include <string.h>

// What a caller's soft mask is worth in a region round.
static const float prior_weight = 0.7F;

// Labels overrule the cues. A stroke or a band may label only a part of a region, which leaves more doubt than a box or
// a backdrop does.
static float score_with_label(const solver *s, int index, float score) {
    const float sure = LABELLED_SCORE, likely = 2, label = s->graph->places[index].label;
    if (!is_open(&s->graph->regions[index]))
        return label * sure;
    const float most_for_background = has_foreground(s) ? -likely : -5;
    return lesser(greater(score, label > 0 ? likely : -sure), label < 0 ? most_for_background : sure);
}

static void fuse_regions(solver *s, int round) {
    region_graph *graph = s->graph;
    const cutout_regression *regression = &s->model->rounds[round];
    for (int i = 0; i < graph->count; i++)
        graph->score[i] = prior_weight * graph->regions[i].prior - middle_of(regression->thresholds);
    for (int index = 0, cue; (cue = cutout_cue_at(s->kind, round, index)) >= 0; index++)
        for (int i = 0; i < graph->count; i++)
            graph->score[i] += regression->weights[index] * graph->cues[cue][i];
    for (int i = 0; i < graph->count; i++)
        graph->score[i] = score_with_label(s, i, graph->score[i]);
}

void cutout_prepare_round(solver *s, int round) {
    region_graph *graph = s->graph;
    if (round == 0) {
        cutout_begin_stage(s->context, "regions");
        cutout_find_regions(s);
        cutout_place_regions(s);
        cutout_upload_points(s);
        cutout_judge_borders(s, NULL);
        cutout_hint_cues(s);
        memset(graph->search, 0, sizeof graph->search);
        graph->agreement = 0.5F;
    } else if (round < region_rounds(s->kind)) {
        if (round == SEARCH_ROUND) {
            cutout_begin_stage(s->context, "search");
            cutout_search(s, NULL, NULL);
            cutout_begin_stage(s->context, "regions");
        }
        cutout_context_cues(s);
    } else if (round == region_rounds(s->kind)) {
        cutout_begin_stage(s->context, "pixels");
        cutout_paint_regions(s);
    }
}

void cutout_run_rounds(solver *s, int rounds, const cutout_progress *progress) {
    for (int round = 0; round < rounds && cutout_proceed(s->context, progress, 0.5 * round / CUTOUT_ROUNDS); round++) {
        cutout_prepare_round(s, round);
        if (round < region_rounds(s->kind))
            fuse_regions(s, round);
        else
            cutout_pixel_round(s, round, NULL);
    }
}
