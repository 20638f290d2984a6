// A picture laid over the photo, kept at halved sizes too so that showing it costs the same at any zoom.
#ifndef APP_EDITOR_LAYER_H
#define APP_EDITOR_LAYER_H

#include "image/picture.h"

enum { MAX_LEVELS = 16 };

// Starts as {0}, which shows nothing. Colours are premultiplied by alpha, in the first level's colour space.
typedef struct layer {
    picture levels[MAX_LEVELS];
    int count;
    cutout_box area; // what it is stretched over, in the photo's pixels
    bool opaque;     // it is RGBA, and hides all that lies under it
    bool coarse;     // its pixels are not worth seeing, so they are smoothed at any zoom
    bool borrowed;   // the first level is a picture that another owns
} layer;

// Takes over a grey or RGBA picture, also on failure.
bool layer_create(layer *made, picture *source, cutout_box area, app_error *error);

// An opaque photo is borrowed, and any other copied.
bool layer_of_photo(layer *made, const picture *photo, app_error *error);

// Converts what was sampled from the layer for the screen, which is far less work than converting the layer.
bool layer_samples_to_srgb(const layer *source, const cutout_image *samples, app_error *error);

void layer_free(layer *unwanted);

#endif
