// Which part of the photo the canvas shows. Canvas coordinates are screen pixels from its top left corner.
#ifndef APP_EDITOR_VIEW_H
#define APP_EDITOR_VIEW_H

#include "project/paint.h"

typedef struct view {
    int width, height; // of the canvas
    cutout_box extent; // what there is to see, in the photo's pixels
    placement photo;
    bool zoomed; // by the user; until then the extent is kept fitted
} view;

void view_resize(view *seen, int width, int height);
void view_set_extent(view *seen, cutout_box extent);
void view_fit(view *seen);

// What lies under (x, y) stays there.
void view_zoom(view *seen, double scale, double x, double y);

// Some of the extent always stays in sight.
void view_pan(view *seen, double right, double down);

// The photo's pixel under a point of the canvas.
mark_pair view_pixel(const view *seen, double x, double y);

// The canvas pixels that a box of the photo touches.
cutout_box view_box(const view *seen, cutout_box box);

bool views_match(const view *one, const view *other);

#endif
