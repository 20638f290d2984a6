// Writing results. Any thread may call these.
#ifndef APP_IMAGE_WRITE_H
#define APP_IMAGE_WRITE_H

#include "base/file.h"
#include "image/picture.h"

typedef enum file_format {
    FORMAT_PNG,
    FORMAT_JPEG, // what is transparent turns white
    FORMAT_WEBP,
    FORMAT_TIFF,
    FORMAT_COCO, // {"size": [height, width], "counts": "..."} of where grey or alpha is 128 or more
    FORMAT_SVG,  // the outline of the same
} file_format;

// By a path's extension, where none, as in "-", is PNG. The error lists the known ones.
bool format_from_path(const char *path, file_format *format, app_error *error);

// The usual extension, without its dot.
const char *format_extension(file_format format);

typedef struct encoding {
    file_format format;
    int quality; // of JPEG and WebP, 1 to 100; 0: 95 for JPEG, and lossless WebP
} encoding;

// Fills `file`, which need not be initialised and is empty after a failure. A picture that only borrows its pixels,
// `&(picture){.image = view}`, will do, with any stride.
bool picture_encode(const picture *result, encoding how, byte_array *file, app_error *error);

// Encodes as the path's extension says, at the default quality, and calls file_write().
bool picture_write(const char *path, const picture *result, const write_policy *policy, app_error *error);

// The "counts" of COCO's compressed run-length encoding, as zero-terminated text, not yet escaped for JSON.
bool coco_counts(const cutout_image *mask, byte_array *counts, app_error *error);

#endif
