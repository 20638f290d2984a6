// The pictures of the open photo, which the solver makes and the scene shows.
#ifndef APP_EDITOR_SHOWN_H
#define APP_EDITOR_SHOWN_H

#include "editor/patch.h"

// What a view needs besides the photo and its alpha.
typedef enum extra { EXTRA_NONE, EXTRA_CUTOUT, EXTRA_PROBABILITY } extra;

typedef struct result {
    layer alpha; // before cropping
    layer extra;
    extra extra_kind;
    cutout_box frame; // what the saved picture covers, in the photo's pixels
} result;

void result_free(result *unwanted);

// Starts as {0}. A version changes with what it follows.
typedef struct shown {
    layer photo;
    result result;
    patch preview;
    unsigned photo_version, result_version, preview_version;
} shown;

// These take over their argument. A result ends the preview.
void shown_set_photo(shown *self, layer photo);
void shown_set_preview(shown *self, patch preview);
void shown_set_result(shown *self, result full);

void shown_clear(shown *self);

#endif
