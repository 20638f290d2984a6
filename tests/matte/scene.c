#include "matte/scene.h"

#include <math.h>
#include <stdlib.h>

colour plain_red(int x, int y) {
    (void)x, (void)y;
    return (colour){220, 30, 30};
}

colour plain_green(int x, int y) {
    (void)x, (void)y;
    return (colour){20, 200, 40};
}

cutout_image new_image(int width, int height, cutout_format format) {
    void *pixels = calloc((size_t)width * (size_t)height, (size_t)cutout_format_size(format));
    assert_non_null(pixels);
    return (cutout_image){.pixels = pixels, .width = width, .height = height, .format = format};
}

void free_image(cutout_image image) {
    free(image.pixels);
}

unsigned char *pixel_at(cutout_image image, int x, int y) {
    return cutout_image_row(&image, y) + (size_t)x * (size_t)cutout_format_size(image.format);
}

static unsigned char level_of(double value) {
    return (unsigned char)lround(fmin(fmax(value, 0), 255));
}

static double coverage(shape *subject, int x, int y) {
    double sum = 0;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++) {
            const double alpha = subject(x + (column + 0.5) / 4, y + (row + 0.5) / 4);
            sum += alpha < 0 ? 0 : alpha > 1 ? 1 : alpha;
        }
    return sum / 16;
}

scene make_scene(int width, int height, shape *subject, paint *fore, paint *back, double noise) {
    const scene made = {new_image(width, height, CUTOUT_RGBA), new_image(width, height, CUTOUT_GREY), NULL};
    uint64_t seed = 5;
    FOR_EACH_PIXEL (made.image) {
        const double alpha = coverage(subject, x, y);
        const colour f = fore(x, y), b = back(x, y);
        const double mixed[] = {b.r + alpha * (f.r - b.r), b.g + alpha * (f.g - b.g), b.b + alpha * (f.b - b.b)};
        for (int c = 0; c < 3; c++)
            pixel_at(made.image, x, y)[c] = level_of(mixed[c] + (noise > 0 ? noise * next_normal(&seed) : 0));
        pixel_at(made.image, x, y)[3] = 255;
        *pixel_at(made.truth, x, y) = level_of(255 * alpha);
    }
    return made;
}

void free_scene(scene made) {
    cutout_photo_destroy(made.photo);
    free_image(made.image);
    free_image(made.truth);
}

static bool is_pure_round(cutout_image truth, int x, int y, int slack) {
    const int own = *pixel_at(truth, x, y);
    for (int v = y < slack ? 0 : y - slack; v <= y + slack && v < truth.height; v++)
        for (int u = x < slack ? 0 : x - slack; u <= x + slack && u < truth.width; u++)
            if (*pixel_at(truth, u, v) != own)
                return false;
    return own == 0 || own == 255;
}

cutout_image trimap_round(cutout_image truth, int slack) {
    const cutout_image trimap = new_image(truth.width, truth.height, CUTOUT_GREY);
    FOR_EACH_PIXEL (truth)
        *pixel_at(trimap, x, y) = is_pure_round(truth, x, y, slack) ? *pixel_at(truth, x, y) : CUTOUT_UNDECIDED;
    return trimap;
}

cutout_image hardened(cutout_image grey) {
    const cutout_image mask = new_image(grey.width, grey.height, CUTOUT_GREY);
    FOR_EACH_PIXEL (grey)
        *pixel_at(mask, x, y) = *pixel_at(grey, x, y) >= 128 ? 255 : 0;
    return mask;
}

// A trimap with nothing undecided is its own mask, and the labels are replaced afterwards.
scene posed(cutout_context *context, scene made, const cutout_image *labels) {
    const cutout_image mask = hardened(made.truth);
    assert_ok(cutout_photo_create(context, &made.image, &made.photo, &test_error));
    assert_ok(cutout_segment(made.photo, &(cutout_hints){.trimap = &mask}, NULL, NULL, &test_error));
    if (labels) {
        const plane wanted = plane_of(context, *labels);
        cutout_buffer_copy(made.photo->labels, 0, wanted.buffer, 0, bytes_of(wanted));
    } else {
        cutout_buffer_fill(made.photo->labels, CUTOUT_UNDECIDED);
    }
    free_image(mask);
    return made;
}

cutout_image render(cutout_photo *photo, cutout_finish finish, cutout_output output) {
    cutout_frame frame;
    assert_ok(cutout_photo_finish(photo, &finish, &frame, &test_error));
    const cutout_format format = output == CUTOUT_OUTPUT_CUTOUT ? CUTOUT_RGBA : CUTOUT_GREY;
    const cutout_image image = new_image(frame.width, frame.height, format);
    assert_ok(cutout_render(photo, output, &image, &test_error));
    return image;
}

plane plane_of(cutout_context *context, cutout_image image) {
    const int channels = cutout_format_size(image.format);
    cutout_buffer *buffer = (channels == 1 ? cutout_upload_grey : cutout_upload_colours)(context, &image, "image");
    const plane copy = copy_of((plane){context, cutout_plane_size(image.width, image.height), channels, buffer});
    cutout_buffer_destroy(buffer);
    return copy;
}

cutout_image image_of(plane source) {
    const cutout_image image =
        new_image(source.size.width, source.size.height, source.channels == 1 ? CUTOUT_GREY : CUTOUT_RGBA);
    cutout_download(source.buffer, &image);
    assert_ok(cutout_context_wait(source.context, &test_error));
    return image;
}

double difference(cutout_image a, cutout_image b) {
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
    double sum = 0;
    FOR_EACH_PIXEL (a)
        sum += abs(*pixel_at(a, x, y) - *pixel_at(b, x, y));
    return sum / 255;
}
