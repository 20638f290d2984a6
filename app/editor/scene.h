// Composes what the canvas shows, at the screen's resolution, and redoes only what has changed.
#ifndef APP_EDITOR_SCENE_H
#define APP_EDITOR_SCENE_H

#include "editor/shade.h"
#include "editor/shown.h"
#include "editor/view.h"

typedef struct scene_settings {
    view view;
    view_mode mode;
    uint32_t solid; // the colour of VIEW_SOLID
    int unit;       // screen pixels to a line's width
    const mark *marks;
    const mark *stroke; // one still being drawn, which follows `marks`; may be null
} scene_settings;

enum {
    PLANE_OUTPUT, // these three have four bytes a pixel
    PLANE_PHOTO,
    PLANE_EXTRA,
    PLANE_ALPHA,
    PLANE_MASK,
    PLANE_WEIGHT,
    PLANE_COVER, // the alpha with the preview's mask laid over it
    PLANE_LABELS,
    PLANE_EDGES,
    PLANES
};

// Starts as {0}. The output plane holds 0xRRGGBB words.
typedef struct scene {
    picture planes[PLANES];
    scene_settings settings;                  // what the planes show
    cutout_box stroke_bounds, preview_bounds; // in the photo's pixels
    unsigned photo_version, result_version, preview_version;
} scene;

extra extra_of_mode(view_mode mode);

// `changed` is the part of the output that was composed anew.
bool scene_update(scene *self, const shown *pictures, const scene_settings *settings, cutout_box *changed,
                  app_error *error);

void scene_free(scene *self);

#endif
