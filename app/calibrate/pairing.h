// Finding a photo's mask in a folder, whether it is called NAME.png or, as `batch` writes it, NAME.mask.png.
#ifndef APP_CALIBRATE_PAIRING_H
#define APP_CALIBRATE_PAIRING_H

#include "batch/folder.h"
#include "image/picture.h"

// The name of the photo that a mask's relative path stands for. The caller frees it.
char *mask_owner(const char *relative);

// Sets `*path` to the photo's mask, or to null if it has none. Of several kinds of result, the first of `suffixes`
// wins. Fails if two files differ in their extension alone.
bool mask_find(const listing *masks, const char *name, const char *const *suffixes, const char **path,
               app_error *error);

// Orders for mask_find(): a mask is best for scoring, and a matte is best as the truth.
extern const char *const hard_masks_first[], *const mattes_first[];

// listing_read(), which also fails for a sub-folder that cannot be read.
bool listing_read_whole(const char *folder, const input_set *avoid, listing *found, app_error *error);

// Reads a mask that must have the size of `like`, which messages call `role`.
bool mask_read_like(const char *path, const picture *like, const char *role, size_t max_pixels, picture *mask,
                    app_error *error);

#endif
