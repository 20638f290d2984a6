// A small scene, and the library's main job on it.
#ifndef TESTS_LIBRARY_SCENE_H
#define TESTS_LIBRARY_SCENE_H

#include <cutout/cutout.h>

enum { SCENE_WIDTH = 75, SCENE_HEIGHT = 60, SCENE_STRIDE = 4 * SCENE_WIDTH + 7 };

// Rows for a picture of any format, with an odd stride.
typedef struct canvas {
    unsigned char rows[SCENE_HEIGHT][SCENE_STRIDE];
} canvas;

cutout_image view_of(canvas *pixels, cutout_format format);

// A red ball on noisy blue.
cutout_image paint_scene(canvas *pixels, cutout_format format);

// From a box to a finished cutout.
cutout_status cut_out_scene(cutout_context *context, const cutout_image *scene, const cutout_image *result,
                            cutout_error *error);

// Whether an RGBA result is opaque and red in the middle, and clear in a corner of the box.
bool shows_the_ball(const canvas *result);

#endif
