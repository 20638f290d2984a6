// A COCO file of boxes in, and the same file with masks out. Each box is an item that writes a run-length encoded mask,
// so resuming and shards work as for photos; the masks are then gathered into the file.
#ifndef APP_BATCH_COCO_H
#define APP_BATCH_COCO_H

#include "batch/plan.h"

// Adds an item for each annotation with a box, crowds aside. `*document` is the caller's, and must outlive the plan.
bool coco_add_items(plan *photos, const byte_array *text, const char *name, const char *image_folder, json_t **document,
                    app_error *error);

// Gives the item's annotation the "segmentation" and "area" of the mask in a file.
bool coco_attach_mask(const item *photo, const char *path, app_error *error);

bool coco_encode(const json_t *document, byte_array *file, app_error *error);

#endif
