// The colour of each of the canvas's pixels, in each view. Colours are 0xRRGGBB.
#ifndef APP_EDITOR_SHADE_H
#define APP_EDITOR_SHADE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum view_mode {
    VIEW_OVERLAY,
    VIEW_CHECKERBOARD,
    VIEW_SOLID,
    VIEW_ALPHA,
    VIEW_UNCERTAINTY,
    VIEW_ORIGINAL,
} view_mode;

enum { SURROUND_COLOUR = 0x16181d, KEEP_COLOUR = 0x2fd673, REMOVE_COLOUR = 0xff4d5e, EDGE_COLOUR = 0xb48cff };

typedef struct shading {
    view_mode mode;
    uint32_t solid; // the colour of VIEW_SOLID
    int unit;       // screen pixels to a line's width
    bool opaque;    // the photo is, so no ground shows through it
} shading;

// One row of the canvas's planes, `width` pixels long, to be shaded from `first` up to `end`.
typedef struct canvas_row {
    int y, width, first, end;
    uint32_t *output;
    const unsigned char *photo;          // premultiplied RGBA
    const unsigned char *extra;          // the same of the cutout, or the grey probability; null: not there yet
    const unsigned char *weight;         // of the preview
    const unsigned char *cover;          // the alpha with the preview laid over it...
    const unsigned char *above, *below;  // ...and the same a unit away
    const unsigned char *labels, *edges; // null: no hints
} canvas_row;

void shade_row(const shading *style, const canvas_row *row);

#endif
