// Importing each pixel format, against a table of where its channels are, on seeded odd sizes.
#include "segment/photo.h"
#include "segment/scene.h"

#include <stdlib.h>

enum { OPAQUE = -1 };

static const int sources[][4] = {[CUTOUT_GREY] = {0, 0, 0, OPAQUE},
                                 [CUTOUT_RGB] = {0, 1, 2, OPAQUE},
                                 [CUTOUT_BGR] = {2, 1, 0, OPAQUE},
                                 [CUTOUT_RGBA] = {0, 1, 2, 3},
                                 [CUTOUT_BGRA] = {2, 1, 0, 3}};

static void assert_imported(cutout_context *context, const cutout_image *image) {
    const cutout_image found = new_image(image->width, image->height, CUTOUT_RGBA, 0);
    cutout_buffer *plane = cutout_upload_colours(context, image, "the image");
    cutout_download(plane, &found);
    cutout_buffer_destroy(plane);
    assert_ok(cutout_context_wait(context, &test_error));
    const int *source = sources[image->format];
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            for (int c = 0; c < 4; c++)
                assert_int_equal(pixel_at(&found, x, y)[c],
                                 source[c] == OPAQUE ? 255 : pixel_at(image, x, y)[source[c]]);
    free(found.pixels);
}

static void every_format_becomes_rgba(void **state) {
    static const int sizes[][2] = {{1, 1}, {2, 7}, {15, 3}, {16, 4}, {33, 18}, {1031, 9}};
    for (uint64_t i = 0, seed = 1; i < CUTOUT_COUNT(sizes); i++) {
        for (cutout_format format = CUTOUT_GREY; format <= CUTOUT_BGRA; format++) {
            const cutout_image image = random_image(sizes[i], format, &seed);
            assert_imported(*state, &image);
            free(image.pixels);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_becomes_rgba),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
