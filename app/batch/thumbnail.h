// Small pictures of a photo and its result, for the contact sheet.
#ifndef APP_BATCH_THUMBNAIL_H
#define APP_BATCH_THUMBNAIL_H

#include "base/bytes.h"

#include <jansson.h>

// WebP files in sRGB. One that cannot be made is empty.
typedef struct thumbnails {
    const json_t *record;
    byte_array photo, result;
} thumbnails;

// Fills in the pictures of each record, on all cores.
void thumbnails_make(thumbnails *wanted, size_t count);

#endif
