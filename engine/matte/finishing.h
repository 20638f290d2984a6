// What a photo keeps between cutout_photo_finish() and cutout_render().
#ifndef CUTOUT_MATTE_FINISHING_H
#define CUTOUT_MATTE_FINISHING_H

#include "matte/plane.h"

#include <cutout/matte.h>

// The buffers are made when first needed, and kept while the options that they depend on stay the same.
typedef struct cutout_finishing {
    cutout_finish options;
    cutout_frame frame;
    cutout_buffer *mask, *labels; // without stray pieces and holes
    cutout_buffer *matte;         // before invert, grow and feather
    cutout_buffer *cutout;        // before the frame and the backdrop
} cutout_finishing;

// The photo's finishing, with default options if none were chosen. Null, with the failure recorded, if it is unsolved.
cutout_finishing *cutout_finishing_of(cutout_photo *photo);

// Planes of the photo's size, which last at least as long as scratch.
plane cutout_finished_mask(cutout_photo *photo);

typedef struct finished_alpha {
    plane shown;
    plane mixed; // the share of the subject in the photo's colours: shrinking and feathering do not change it
} finished_alpha;

finished_alpha cutout_finished_alpha(cutout_photo *photo);

plane cutout_finished_cutout(cutout_photo *photo);

#endif
