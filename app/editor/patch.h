// A preview of the cut, laid over the last full result until the next one comes, so that the rest of it stays sharp.
#ifndef APP_EDITOR_PATCH_H
#define APP_EDITOR_PATCH_H

#include "editor/layer.h"

// Starts as {0}.
typedef struct patch {
    layer mask;
    layer weight;      // white where the preview differs from that result's own
    cutout_box bounds; // round that, in the photo's pixels
} patch;

// From the preview that went with the last result, which may be empty, and a new one. Free it also after a failure.
bool patch_create(patch *made, const cutout_image *before, const picture *now, bool inverted, cutout_box area,
                  app_error *error);

void patch_free(patch *unwanted);

#endif
