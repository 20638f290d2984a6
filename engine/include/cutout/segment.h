// Finding the subject of a photo.
#ifndef CUTOUT_SEGMENT_H
#define CUTOUT_SEGMENT_H

#include <cutout/photo.h>
#include <cutout/profile.h>

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Trimap values: up to BACKGROUND_MAX is background, from FOREGROUND_MIN is foreground, the rest is undecided.
enum { CUTOUT_BACKGROUND_MAX = 32, CUTOUT_UNDECIDED = 128, CUTOUT_FOREGROUND_MIN = 224 };

// All parts are optional, and they combine. Labelled pixels keep their label.
typedef struct cutout_hints {
    const cutout_image *trimap; // grey, of the photo's size
    const cutout_box *box;      // undecided pixels outside it are background; clipped to the photo
    const cutout_image *prior;  // a grey soft mask of any size, stretched over the photo
} cutout_hints;

typedef enum cutout_threshold_update {
    CUTOUT_UPDATE_AUTO, // for the kinds of hint that it helps: none, with the built-in model
    CUTOUT_UPDATE_NEVER,
    CUTOUT_UPDATE_ALWAYS,
} cutout_threshold_update;

typedef struct cutout_segment_settings {
    const cutout_profile *profile;  // null (default): the built-in one
    uint64_t seed;                  // of the threshold update; default 0
    cutout_threshold_update update; // whether the labels update the thresholds; default CUTOUT_UPDATE_AUTO
    const float *thresholds;        // two increasing values that replace the profile's and the update; default null
    int preview_pixels;             // stop refining at about this many pixels; default 0: full resolution
    cutout_progress progress;
} cutout_segment_settings;

cutout_segment_settings cutout_segment_defaults(void);

typedef struct cutout_threshold {
    float mean, sd;
    float low, high; // the central 95% interval; of the prior unless the threshold was updated
    float rhat, ess; // 0 unless the threshold was updated
} cutout_threshold;

typedef struct cutout_summary {
    cutout_hint_kind kind;
    float confidence; // 0 to 1: the expected overlap with the true mask
    bool updated;     // the labels updated the thresholds
    cutout_threshold thresholds[2];
    int width, height; // of the results: the photo's size, or less for a preview
} cutout_summary;

// Solves the photo. The result depends on the photo, hints, settings and device alone, never on earlier calls.
// `hints`, `settings` and `summary` may be null.
cutout_status cutout_segment(cutout_photo *photo, const cutout_hints *hints, const cutout_segment_settings *settings,
                             cutout_summary *summary, cutout_error *error);

// These fill a grey image of the summary's size from the last solve: with 0 or 255, and with 255 x P(foreground).
cutout_status cutout_photo_mask(cutout_photo *photo, const cutout_image *mask, cutout_error *error);
cutout_status cutout_photo_probability(cutout_photo *photo, const cutout_image *probability, cutout_error *error);

enum { CUTOUT_SCORE_BINS = 64 };

// The last round's scores, counted by the class of the result: background, mixed, foreground.
typedef struct cutout_score_histogram {
    float lowest, highest; // the outer edges of the bins; scores beyond them count in the end bins
    float counts[3][CUTOUT_SCORE_BINS];
} cutout_score_histogram;

cutout_status cutout_photo_histogram(cutout_photo *photo, cutout_score_histogram *histogram, cutout_error *error);

// Rows for fitting one round's regression. The caller provides the arrays.
typedef struct cutout_observations {
    size_t capacity; // rows that the arrays hold
    size_t count;    // rows written
    int cue_count;
    float *cues;       // capacity x CUTOUT_MAX_CUES floats, filled as count rows of cue_count
    int32_t *outcomes; // 1 background, 2 mixed, 3 foreground
    cutout_hint_kind kind;
} cutout_observations;

// Solves up to `round`, and samples that round's cues evenly from the undecided pixels, beside their outcomes in
// `truth`, a grey mask or matte of the photo's size. Mixed means an alpha from 0.1 to 0.9, or touching the other class.
cutout_status cutout_observe(cutout_photo *photo, const cutout_hints *hints, const cutout_segment_settings *settings,
                             int round, const cutout_image *truth, cutout_observations *observations,
                             cutout_error *error);

#ifdef __cplusplus
}
#endif
#endif
