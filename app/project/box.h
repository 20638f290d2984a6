// Rectangles of pixels. One without width or height is empty.
#ifndef APP_PROJECT_BOX_H
#define APP_PROJECT_BOX_H

#include <cutout/image.h>

cutout_box box_of_image(const cutout_image *image);
cutout_box box_union(cutout_box one, cutout_box other);
cutout_box box_intersection(cutout_box one, cutout_box other);

// With a border on all sides, unless it is empty.
cutout_box box_grown(cutout_box box, int border);

#endif
