// Small pictures of the photos that a strip shows, read on a thread of their own.
#ifndef APP_EDITOR_THUMBNAILS_H
#define APP_EDITOR_THUMBNAILS_H

#include "editor/background.h"
#include "image/picture.h"

enum { THUMBNAIL_SLOTS = 64 };

typedef struct thumbnails thumbnails;

// The pictures fit a square of `side` pixels. Null if memory is short.
thumbnails *thumbnails_start(int side, size_t max_pixels, doorbell bell);

// Accepts null.
void thumbnails_stop(thumbnails *self);

// Has a photo read for a slot, in place of what it held. Null empties it. The path must outlive the thread.
void thumbnails_want(thumbnails *self, int slot, const char *photo);

// Moves out the slot's premultiplied picture, once, when it is ready. A damaged photo has none.
bool thumbnails_take(thumbnails *self, int slot, picture *small);

#endif
