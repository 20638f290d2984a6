// A photo on the device, with everything that solving it leaves behind.
#ifndef CUTOUT_PHOTO_H
#define CUTOUT_PHOTO_H

#include <cutout/context.h>
#include <cutout/image.h>

#ifdef __cplusplus
extern "C" {
#endif

// Belongs to its context's thread. Keep it to solve again with other hints: unchanged work is not repeated.
typedef struct cutout_photo cutout_photo;

// Copies the image to the device. Pixels that are transparent in it stay transparent in every result.
cutout_status cutout_photo_create(cutout_context *context, const cutout_image *image, cutout_photo **photo,
                                  cutout_error *error);

// Accepts null.
void cutout_photo_destroy(cutout_photo *photo);

#ifdef __cplusplus
}
#endif
#endif
