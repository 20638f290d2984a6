// Every fitted number of the segmentation model. docs/model.md explains them.
#ifndef CUTOUT_PROFILE_H
#define CUTOUT_PROFILE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// What the hints amount to. Each kind has a model of its own.
typedef enum cutout_hint_kind {
    CUTOUT_HINT_NONE,    // nothing, or background strokes alone
    CUTOUT_HINT_BOX,     // background all round a region, with or without corrections inside
    CUTOUT_HINT_STROKES, // a few labelled pixels
    CUTOUT_HINT_BAND,    // both sides labelled, with an undecided band between
    CUTOUT_HINT_KINDS,
} cutout_hint_kind;

enum {
    CUTOUT_ROUNDS = 4,    // each round scores the photo, and its scores feed the cues of the next
    CUTOUT_MAX_CUES = 48, // no list of weights is longer
};

// An ordered-logistic model with the outcomes background < mixed < foreground.
typedef struct cutout_regression {
    float weights[CUTOUT_MAX_CUES]; // the score is the sum of weight x cue
    float thresholds[2];            // the cut points, increasing
} cutout_regression;

typedef struct cutout_hint_model {
    cutout_regression rounds[CUTOUT_ROUNDS]; // the last round gives the result
    float boundary[CUTOUT_MAX_CUES];         // says which borders between regions are the subject's outline
    float search[CUTOUT_MAX_CUES];           // scores the hypotheses about a box or an unhinted photo
    float confidence[CUTOUT_MAX_CUES];       // predicts the overlap with the true mask
} cutout_hint_model;

typedef struct cutout_profile {
    cutout_hint_model models[CUTOUT_HINT_KINDS];
} cutout_profile;

const cutout_profile *cutout_builtin_profile(void);

// "none", "box", "strokes" or "band".
const char *cutout_hint_kind_name(cutout_hint_kind kind);

// The names of the weights, in order; null past the last.
const char *cutout_cue_name(cutout_hint_kind kind, int round, int index);
const char *cutout_boundary_feature_name(int index);
const char *cutout_search_feature_name(int index);
const char *cutout_confidence_feature_name(int index);

#ifdef __cplusplus
}
#endif
#endif
