// One solve, and the steps that it goes through. segment.c puts them in order.
//
// The decisions are made on a draft of about 60,000 pixels: first for its regions, then for its pixels. Finer levels
// of the photo then only move the edge and restore thin parts.
#ifndef CUTOUT_SEGMENT_SOLVER_H
#define CUTOUT_SEGMENT_SOLVER_H

#include "gmm/mixture.h"
#include "segment/photo.h"
#include "segment/shared.h"

enum { MAX_LEVELS = 32, SEARCH_ROUND = 2 };

// The first rounds score regions, the rest pixels. A band leaves nothing to search for, and gains more from its pixels.
static inline int region_rounds(cutout_hint_kind kind) {
    return kind == CUTOUT_HINT_BAND ? SEARCH_ROUND : SEARCH_ROUND + 1;
}

// Level k is the photo halved k times.
typedef struct level {
    plane_size size;
    cutout_buffer *pixels, *labels;
} level;

typedef struct draft {
    plane_size size; // multiples of TILE, with no padding
    cutout_box view; // the part of the photo that it shows
    int source;      // the level that it was sampled from
    cutout_buffer *pixels, *planes;
    cutout_buffer *labels;      // those that the rounds go by
    cutout_buffer *corrections; // all labels, if the rounds leave some out
    cutout_buffer *owners;      // each pixel's region
    cutout_buffer *sides;       // labels for the pixels that the last round was sure of
    cutout_buffer *mask;
    doubt_tally doubt;                    // in the mask
    cutout_gmm *colours, *placed_colours; // a pair of mixtures each
} draft;

typedef struct cutout_solver {
    cutout_photo *photo;
    cutout_context *context;
    cutout_program *program;
    level levels[MAX_LEVELS]; // colours last as long as the photo, labels for one solve

    cutout_hint_kind kind;
    cutout_box undecided;  // bounds the undecided pixels; empty if there are none
    bool is_rectangle;     // the labels are a box, give or take corrections
    bool is_corrected;     // some labels may be corrections, which act only where they are
    bool lacks_background; // strokes mark the subject alone, so the photo's frame stands in for the other side
    bool has_prior;
    const cutout_hint_model *model;

    draft draft;
    struct region_graph *graph;
    float middle;        // of the last round's thresholds in the profile
    float thresholds[2]; // measured from there, like the draft's scores
    float cut_level;     // the score from which the cut prefers foreground

    int result; // the level that the photo's mask is on; -1 if there is none
} solver;

static inline cutout_grid rows_of_plane(const solver *s, plane_size size) {
    return cutout_grid_rows(s->context, size.width, size.height, 1);
}

// A few items with much to do each. Groups of one spread them over all of a GPU.
static inline cutout_grid spread_out(size_t count) {
    return (cutout_grid){.items = {count}, .group = {1}};
}

// One team, as in kernels/segment/team.cl, for each of `count`.
static inline cutout_grid teams_of(const solver *s, const char *kernel, size_t count) {
    size_t members = cutout_context_device(s->context)->is_cpu ? 1 : LARGEST_TEAM;
    while (members > cutout_kernel_max_group(s->program, kernel))
        members /= 2;
    return (cutout_grid){.items = {members * count}, .group = {members}};
}

static inline bool has_foreground(const solver *s) {
    return s->kind == CUTOUT_HINT_STROKES || s->kind == CUTOUT_HINT_BAND;
}

static inline float middle_of(const float thresholds[2]) {
    return (thresholds[0] + thresholds[1]) / 2;
}

// photo.c
void cutout_forget_solve(cutout_photo *photo);
cutout_status cutout_check_solved(const cutout_photo *photo, cutout_error *error);

// levels.c
const level *cutout_level(solver *s, int index);
void cutout_forget_labels(solver *s);
grid_map cutout_map_to_draft(const draft *d, int level_index);

// hints.c: sets the photo's labels, `kind`, `undecided`, `is_rectangle` and `is_corrected`.
void cutout_read_hints(solver *s, const cutout_hints *hints);

// draft.c
void cutout_make_draft(solver *s, const cutout_image *prior);
void cutout_discard_draft(draft *d);

// pixel_rounds.c. `observed`, if given, takes a plane for each cue.
void cutout_paint_regions(solver *s);
void cutout_pixel_round(solver *s, int round, cutout_buffer *observed);
void cutout_sweep_fields(solver *s, const field_costs *costs, int field_count, int passes, cutout_buffer *fields);
cutout_buffer *cutout_scratch_fields(solver *s);

// corrections.c: applying them moves the draft's scores, after which it is decided again.
void cutout_set_corrections_aside(solver *s);
void cutout_apply_corrections(solver *s);

// tile_cut.c: decides the pixels of `mask` that are LABEL_UNDECIDED.
typedef struct tile_cut {
    plane_size size;
    const cutout_buffer *pixels;
    const cutout_buffer *expected; // pieces that this neither expects nor touches are dropped
    const int *tiles;
    int tile_count;
    const cutout_buffer *tile_list, *evidence; // `tiles` on the device, and their pixels' log-odds
    float smoothness, contrast;
} tile_cut;
void cutout_cut_tiles(solver *s, const tile_cut *cut, cutout_buffer *mask);

// decide.c: sets the draft's mask and its doubt.
void cutout_decide_draft(solver *s);

// confidence.c
void cutout_confidence_features(const solver *s, float features[CUTOUT_MAX_CUES]);
float cutout_confidence(const solver *s);

// histogram.c: counts the pixels that `labels` leaves undecided and `classes` does not.
void cutout_count_scores(solver *s, const cutout_buffer *classes, const cutout_buffer *labels, bool with_mixed,
                         cutout_score_histogram *histogram);

// update.c: moves `thresholds` to the means of their posterior, given labels that the scores did not see.
void cutout_update_from_labels(solver *s, const cutout_segment_settings *settings, cutout_threshold posterior[2]);
static const float threshold_sd = 0.5F; // how much the thresholds differ from photo to photo

// refine.c: sets the photo's mask on a level.
void cutout_refine(solver *s, int level_index, const cutout_progress *progress);

// rounds.c: a round's cues; and the first `rounds` rounds whole.
void cutout_prepare_round(solver *s, int round);
void cutout_run_rounds(solver *s, int rounds, const cutout_progress *progress);

// segment.c: the start of a solve, up to its rounds. False if there is nothing to solve.
bool cutout_begin_solve(cutout_photo *photo, const cutout_hints *hints, const cutout_segment_settings *settings);

#endif
