// Soft edges and finished pictures from a solved photo.
#ifndef CUTOUT_MATTE_H
#define CUTOUT_MATTE_H

#include <cutout/segment.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cutout_edge {
    CUTOUT_EDGE_AUTO, // solve alpha where the classes mix: a band that is narrow on hard edges, wide on hair and blur
    CUTOUT_EDGE_HARD, // alpha is the mask
    CUTOUT_EDGE_FULL, // solve alpha in the whole undecided area; in a wide band if a class has next to no labels
} cutout_edge;

typedef enum cutout_backdrop {
    CUTOUT_BACKDROP_NONE, // transparent
    CUTOUT_BACKDROP_COLOUR,
    CUTOUT_BACKDROP_PICTURE, // scaled to cover the result
    CUTOUT_BACKDROP_BLUR,    // the photo's own background, blurred
} cutout_backdrop;

// Limits, in pixels: of grow, feather and blur; of the margin; of a canvas's sides.
enum { CUTOUT_MAX_RADIUS = 1000, CUTOUT_MAX_MARGIN = 10000, CUTOUT_MAX_CANVAS = 30000 };

// Applied in the order of the fields. Lengths are in pixels. All zero is the default.
typedef struct cutout_finish {
    bool keep_largest; // drop all pieces but the largest; pixels that touch at a corner are one piece
    bool fill_holes;   // keep the background that does not reach the photo's border
    cutout_edge edge;
    const cutout_image *edge_marks;  // grey, of the photo's size: from 128 up, solve alpha here too
    bool invert;                     // keep the background instead
    int grow;                        // move the edge outwards, or inwards if negative; the photo's border is no edge
    float feather;                   // blur alpha, with a standard deviation of half this; masks stay hard
    bool crop;                       // to the pixels whose alpha is 8 or more; to the whole photo if there are none
    int margin;                      // left round the subject by crop and canvas; it may reach beyond the photo
    int canvas_width, canvas_height; // a fixed size with the subject centred, scaled down to fit; 0: none
    cutout_backdrop backdrop;
    unsigned char colour[3];     // RGB, for CUTOUT_BACKDROP_COLOUR
    const cutout_image *picture; // for CUTOUT_BACKDROP_PICTURE
    float blur;                  // for CUTOUT_BACKDROP_BLUR, measured like feather; 0: 2% of the longer side
    cutout_progress progress;    // of matting, in whichever call needs it; the photo stays usable if cancelled
} cutout_finish;

// Where the results lie.
typedef struct cutout_frame {
    int width, height;      // of the results
    cutout_box source;      // the part of the photo that they show...
    cutout_box destination; // ...and where in them it is
} cutout_frame;

// Chooses how the last solve is finished, and says how large the results are. `finish` may be null; its images must
// live until the last cutout_render() that follows. Matting is put off until a result or the crop needs it,
// and is not repeated while only the options after `edge_marks` change and there are no marks. `frame` may be null.
cutout_status cutout_photo_finish(cutout_photo *photo, const cutout_finish *finish, cutout_frame *frame,
                                  cutout_error *error);

typedef enum cutout_output {
    CUTOUT_OUTPUT_CUTOUT, // RGBA or BGRA with estimated foreground colours; RGB or BGR lie on the backdrop, or white
    CUTOUT_OUTPUT_MASK,   // grey, 0 or 255
    CUTOUT_OUTPUT_ALPHA,  // grey
    CUTOUT_OUTPUT_PROBABILITY, // grey
} cutout_output;

// Fills an image of the frame's size. Fully transparent pixels are black.
cutout_status cutout_render(cutout_photo *photo, cutout_output output, const cutout_image *image, cutout_error *error);

#ifdef __cplusplus
}
#endif
#endif
