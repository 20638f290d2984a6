// Decodes a photo on a thread of its own, so that a folder's next one is ready when it is asked for.
#ifndef APP_EDITOR_READING_H
#define APP_EDITOR_READING_H

#include "editor/background.h"
#include "editor/layer.h"

// Starts as {0}.
typedef struct reading {
    const char *path; // null: none is under way or waiting
    size_t max_pixels;
    errand errand;
    picture photo;
    layer shown;
    app_error error;
} reading;

// Drops any other photo. The path is borrowed.
void reading_start(reading *self, const char *path, size_t max_pixels);

// Waits, and moves out the photo as it is stored and as the screen shows it.
bool reading_take(reading *self, picture *photo, layer *shown, app_error *error);

void reading_free(reading *unwanted);

#endif
