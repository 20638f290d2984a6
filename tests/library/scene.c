#include "library/scene.h"

#include "support/support.h"

static const cutout_box box = {15, 8, 45, 44};

cutout_image view_of(canvas *pixels, cutout_format format) {
    return (cutout_image){pixels, SCENE_WIDTH, SCENE_HEIGHT, SCENE_STRIDE, format};
}

cutout_image paint_scene(canvas *pixels, cutout_format format) {
    const int size = cutout_format_size(format), red = format == CUTOUT_BGR || format == CUTOUT_BGRA ? 2 : 0;
    uint64_t seed = 1;
    for (int y = 0; y < SCENE_HEIGHT; y++)
        for (int x = 0; x < SCENE_WIDTH; x++) {
            const bool in_ball = (x - 37) * (x - 37) + (y - 30) * (y - 30) < 18 * 18;
            unsigned char *pixel = &pixels->rows[y][x * size];
            pixel[size - 1] = 255;
            pixel[red] = in_ball ? 220 : 30;
            pixel[1] = (unsigned char)(60 + next_random(&seed) % 20);
            pixel[2 - red] = in_ball ? 40 : 180;
        }
    return view_of(pixels, format);
}

cutout_status cut_out_scene(cutout_context *context, const cutout_image *scene, const cutout_image *result,
                            cutout_error *error) {
    cutout_photo *photo = NULL;
    cutout_status status = cutout_photo_create(context, scene, &photo, error);
    if (status == CUTOUT_OK)
        status = cutout_segment(photo, &(cutout_hints){.box = &box}, NULL, NULL, error);
    if (status == CUTOUT_OK)
        status = cutout_render(photo, CUTOUT_OUTPUT_CUTOUT, result, error);
    cutout_photo_destroy(photo);
    return status;
}

bool shows_the_ball(const canvas *result) {
    const unsigned char *middle = &result->rows[30][4 * 37], *corner = &result->rows[box.y + 1][4 * (box.x + 1)];
    return middle[0] == 220 && middle[3] == 255 && corner[3] == 0;
}
