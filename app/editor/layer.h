// A picture laid over the photo, kept at halved sizes too so that showing it costs the same at any zoom.
#ifndef APP_EDITOR_LAYER_H
#define APP_EDITOR_LAYER_H

#include "image/picture.h"

enum { MAX_LEVELS = 16 };

// Starts as {0}, which shows nothing. Colours are sRGB, premultiplied by alpha.
typedef struct layer {
    picture levels[MAX_LEVELS];
    int count;
    cutout_box area; // what it is stretched over, in the photo's pixels
    bool opaque;     // it is RGBA, and hides all that lies under it
    bool coarse;     // its pixels are not worth seeing, so they are smoothed at any zoom
    bool borrowed;   // the first level is another picture's pixels
} layer;

// Takes over a grey or RGBA picture, also on failure.
bool layer_create(layer *made, picture *source, cutout_box area, app_error *error);

// Where the photo can be shown as it is, the layer borrows its pixels.
bool layer_of_photo(layer *made, const picture *photo, app_error *error);

void layer_free(layer *unwanted);

#endif
