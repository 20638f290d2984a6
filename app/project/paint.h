// Turns marks into pixels: the photo's own for the engine, or the screen's for showing them.
#ifndef APP_PROJECT_PAINT_H
#define APP_PROJECT_PAINT_H

#include "base/error.h"
#include "project/marks.h"

// Where a photo lies on a grid of pixels: its point (u, v) is at (x + scale u, y + scale v).
typedef struct placement {
    double x, y, scale;
} placement;

typedef struct paint_target {
    cutout_image labels, edges; // a trimap and edge marks, of one size; one without pixels is left out
    placement photo;
    cutout_box clip; // the part to paint, within the images
    bool without_lasso;
} paint_target;

// Makes the clipped part undecided, with no edge marks.
void paint_clear(const paint_target *target);

// Paints the drawing over what is there. Fails only for lack of memory.
bool paint_marks(const paint_target *target, const mark *newest, app_error *error);

#endif
