// A picture laid over the photo, kept at halved sizes too so that showing it costs the same at any zoom.
#ifndef APP_EDITOR_LAYER_H
#define APP_EDITOR_LAYER_H

#include "editor/view.h"

enum { MAX_LEVELS = 16 };

// Starts as {0}, which shows nothing. Colours are sRGB, premultiplied by alpha.
typedef struct layer {
    picture levels[MAX_LEVELS];
    int count;
    cutout_box area; // what it is stretched over, in the photo's pixels
    bool opaque;     // it is RGBA, and hides all that lies under it
    bool coarse;     // its pixels are not worth seeing, so they are smoothed at any zoom
} layer;

// Takes over a grey or RGBA picture, also on failure.
bool layer_create(layer *made, picture *source, cutout_box area, app_error *error);

void layer_free(layer *unwanted);

// Fills a part of an image of the view's size and the layer's format. It is zero where the layer does not reach.
bool layer_sample(const layer *source, const view *seen, cutout_box part, const cutout_image *image, app_error *error);

#endif
