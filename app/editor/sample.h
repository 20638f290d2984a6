// A layer as a view shows it.
#ifndef APP_EDITOR_SAMPLE_H
#define APP_EDITOR_SAMPLE_H

#include "editor/layer.h"
#include "editor/view.h"

// Fills a part of an image of the view's size and the layer's format, with zero where the layer does not reach. Fails
// only for lack of memory.
bool sample_layer(const layer *source, const view *seen, cutout_box part, const cutout_image *image);

#endif
