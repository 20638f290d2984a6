// How well a mask matches the truth.
#ifndef APP_CALIBRATE_SCORE_H
#define APP_CALIBRATE_SCORE_H

#include "base/error.h"

#include <cutout/image.h>

// Percentages. Two empty masks match perfectly.
typedef struct mask_score {
    double iou;
    double error;    // wrong pixels, of those that the trimap leaves undecided
    double boundary; // the F-score of the outlines, which match within 0.8% of the diagonal
} mask_score;

// The images are grey and of one size; `trimap` may be null. The subject is from 128 up in the mask and above 128 in
// the truth, where 128 is not scored.
bool score_mask(const cutout_image *mask, const cutout_image *truth, const cutout_image *trimap, mask_score *score,
                app_error *error);

#endif
