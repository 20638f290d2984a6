// Generated photos whose true alpha and colours are known.
#ifndef TESTS_MATTE_SCENE_H
#define TESTS_MATTE_SCENE_H

#include "matte/plane.h"
#include "support/support.h"

#define FOR_EACH_PIXEL(image)                                                                                          \
    for (int y = 0; y < (image).height; y++)                                                                           \
        for (int x = 0; x < (image).width; x++)

// A subject's alpha at a point, clamped to 0 to 1. Pixels average 4x4 points.
typedef double shape(double x, double y);

typedef struct colour {
    double r, g, b;
} colour;

typedef colour paint(int x, int y);

colour plain_red(int x, int y);
colour plain_green(int x, int y);

typedef struct scene {
    cutout_image image; // RGBA
    cutout_image truth;
    cutout_photo *photo;
} scene;

// Zeroed, for free_image().
cutout_image new_image(int width, int height, cutout_format format);
void free_image(cutout_image image);
unsigned char *pixel_at(cutout_image image, int x, int y);

// `noise` is a standard deviation in levels.
scene make_scene(int width, int height, shape *subject, paint *fore, paint *back, double noise);
void free_scene(scene made);

// Known wherever the truth is pure for `slack` pixels all round.
cutout_image trimap_round(cutout_image truth, int slack);

// 255 from 128 up.
cutout_image hardened(cutout_image grey);

// The scene with a photo that is solved as exactly its hardened truth. Null labels leave everything undecided.
scene posed(cutout_context *context, scene made, const cutout_image *labels);

// Finishes and renders into a new image: grey, or RGBA for a cutout.
cutout_image render(cutout_photo *photo, cutout_finish finish, cutout_output output);

// A grey or RGBA image as a scratch plane, and a plane as a new image.
plane plane_of(cutout_context *context, cutout_image image);
cutout_image image_of(plane source);

// The sum of absolute differences of two grey images, in whole pixels.
double difference(cutout_image a, cutout_image b);

#endif
