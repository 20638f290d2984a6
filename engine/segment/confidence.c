// How far the draft's mask can be trusted: a regression of its overlap with the truth on signs of doubt.
#include "segment/regions.h"

void cutout_confidence_features(const solver *s, float features[CUTOUT_MAX_CUES]) {
    const doubt_tally all = s->draft.doubt;
    features[CONFIDENCE_CONSTANT] = 1;
    features[CONFIDENCE_EXPECTED_OVERLAP] =
        log_odds((all.foreground - 1 - all.false_alarms) / (all.foreground + all.missed), 0.005F);
    features[CONFIDENCE_AGREEMENT] = log_odds(s->graph->agreement, 0.02F);
    features[CONFIDENCE_OUTLINE_CONTRAST] = all.outline_contrast / all.outline;
    features[CONFIDENCE_RAGGEDNESS] = logf(all.outline / sqrtf(all.foreground));
    features[CONFIDENCE_COLOUR_DISAGREEMENT] = logf(all.disagreement / all.area + 0.01F);
    features[CONFIDENCE_AREA] = logf(all.foreground / (float)area_of(s->draft.size));
}

float cutout_confidence(const solver *s) {
    float features[CUTOUT_MAX_CUES];
    cutout_confidence_features(s, features);
    return sigmoid(weighted_sum(s->model->confidence, features, CONFIDENCE_FEATURES));
}
