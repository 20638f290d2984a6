// Reading PNG, JPEG, WebP, TIFF and BMP, told apart by content. Any thread may call these.
#ifndef APP_IMAGE_READ_H
#define APP_IMAGE_READ_H

#include "image/picture.h"

// Wherever a `max_pixels` is asked for, 0 means this. Messages call the limit --max-pixels.
enum { DEFAULT_MAX_PIXELS = 250000000 };

// Gives an upright CUTOUT_RGBA picture, or {0} after a failure. "-" is standard input.
bool picture_read(const char *path, size_t max_pixels, picture *photo, app_error *error);

// The same from a file's content; `name` is for messages.
bool picture_decode(const byte_array *file, const char *name, size_t max_pixels, picture *photo, app_error *error);

// Reads only the header, and gives the upright size.
bool picture_measure(const byte_array *file, const char *name, size_t max_pixels, int *width, int *height,
                     app_error *error);

// Whether a file met in a folder is meant as a photo: it is not hidden, and its extension or else its content is that
// of a picture. Damaged photos, HEIC and raw files count, so that they are reported and not passed over.
bool is_picture_file(const char *path);

#endif
