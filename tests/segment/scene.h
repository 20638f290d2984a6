// Generated photos whose true outline is known exactly, and ways to solve and measure them.
#ifndef TESTS_SEGMENT_SCENE_H
#define TESTS_SEGMENT_SCENE_H

#include "support/support.h"

// The points within `radius` of a line. Pixel (x, y) has its centre at (x, y).
typedef struct shape {
    float x0, y0, x1, y1, radius;
    bool is_hole; // removes itself from the shapes before it
} shape;

shape disc(float x, float y, float radius);
shape hole(float x, float y, float radius);
shape line(float x0, float y0, float x1, float y1, float width);

// A line between two distances from a point. The angle is in turns.
shape ray(float x, float y, float angle, float from, float to, float width);

// A shaded, noisy, warm subject with anti-aliased edges, on a mottled, cool background.
typedef struct scene {
    cutout_image picture; // RGB
    signed char *depths;  // see depth_at()
    cutout_photo *photo;
} scene;

scene make_scene(cutout_context *context, int width, int height, const shape *shapes, size_t count);
void free_scene(scene *made);

// 321 x 241 pixels: a body with a head, all within `figure_box`.
scene make_figure(cutout_context *context);
extern const cutout_box figure_box;

// How far a pixel is inside the subject, negative outside, up to 15 pixels.
float depth_at(const scene *given, int x, int y);

// Images made here have no padding, and their `pixels` are for free().
cutout_image new_image(int width, int height, cutout_format format, int value);
cutout_image random_image(const int size[2], cutout_format format, uint64_t *seed);
size_t bytes_of(const cutout_image *image);
unsigned char *pixel_at(const cutout_image *image, int x, int y);
void paint(const cutout_image *grey, shape brush, int value);

// Trimaps: all undecided; black outside a box; and undecided within `reach` of the outline, which at 0 gives the true
// mask.
cutout_image blank_trimap(const scene *given);
cutout_image box_trimap(const scene *given, cutout_box box);
cutout_image band_trimap(const scene *given, float reach);

typedef struct result {
    cutout_summary summary;
    cutout_image mask, probability;
} result;

result solve(cutout_photo *photo, cutout_hints hints, const cutout_segment_settings *settings);
void free_result(result *solved);

// Asserts that two results are the same to the last bit, and frees the second.
void assert_same_result(const result *expected, result found);

// The intersection over union with the true mask.
double overlap(const scene *given, const cutout_image *mask);

// The wrong pixels that lie farther than `margin` from the true outline.
int count_wrong(const scene *given, const cutout_image *mask, float margin);

// The share of a shape's pixels that a mask holds.
double share_held(const cutout_image *mask, shape part);

#define assert_at_least(value, least) check_bounds(value, least, 1e300, #value, __FILE__, __LINE__)
#define assert_at_most(value, most) check_bounds(value, -1e300, most, #value, __FILE__, __LINE__)
void check_bounds(double value, double least, double most, const char *what, const char *file, int line);

#endif
