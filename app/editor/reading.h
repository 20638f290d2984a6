// Decoding photos, and a folder's next one ahead of time.
#ifndef APP_EDITOR_READING_H
#define APP_EDITOR_READING_H

#include "base/thread.h"
#include "editor/layer.h"

#include <sys/stat.h>

// A photo as it is stored, and as the screen shows it, which may borrow its pixels.
typedef struct decoded {
    picture photo;
    layer shown;
} decoded;

bool decoded_read(decoded *made, const char *path, size_t max_pixels, app_error *error);
void decoded_free(decoded *unwanted);

// Reads on a thread of its own. Starts as {0}.
typedef struct lookahead {
    const char *path; // null: none is under way or waiting
    struct stat file; // as it was before reading
    size_t max_pixels;
    errand errand;
    decoded result;
} lookahead;

// Drops any other photo. The path is borrowed.
void lookahead_start(lookahead *self, const char *path, size_t max_pixels);

// Waits for the photo and moves it out, if it is the one that was started, could be read, and has not changed since.
bool lookahead_take(lookahead *self, const char *path, decoded *taken);

void lookahead_free(lookahead *unwanted);

#endif
