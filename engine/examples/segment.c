// Cuts out a pixel buffer. The scene is painted here, so that the example needs no codec.
#include <cutout/cutout.h>

#include <stdio.h>

// `image` may be RGB, BGR or RGBA, with any stride; `result` is RGBA of the same size.
static bool cut_out(const cutout_image *image, cutout_box box, const cutout_image *result, cutout_error *error) {
    cutout_context *context = NULL;
    cutout_photo *photo = NULL;
    const bool failed = cutout_context_create(NULL, &context, error) ||
                        cutout_photo_create(context, image, &photo, error) ||
                        cutout_segment(photo, &(cutout_hints){.box = &box}, NULL, NULL, error) ||
                        cutout_render(photo, CUTOUT_OUTPUT_CUTOUT, result, error);
    cutout_photo_destroy(photo);
    cutout_context_destroy(context);
    return !failed;
}

enum { WIDTH = 160, HEIGHT = 120, RADIUS = 35 };

static bool in_ball(int x, int y) {
    return (x - WIDTH / 2) * (x - WIDTH / 2) + (y - HEIGHT / 2) * (y - HEIGHT / 2) < RADIUS * RADIUS;
}

int main(void) {
    cutout_prepare_process();
    static unsigned char scene[HEIGHT][WIDTH][3], cutout[HEIGHT][WIDTH][4];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            scene[y][x][0] = in_ball(x, y) ? 220 : 40;
            scene[y][x][1] = (unsigned char)(60 + y);
            scene[y][x][2] = in_ball(x, y) ? 30 : 160;
        }

    const cutout_image image = {.pixels = scene, .width = WIDTH, .height = HEIGHT, .format = CUTOUT_RGB};
    const cutout_image result = {.pixels = cutout, .width = WIDTH, .height = HEIGHT, .format = CUTOUT_RGBA};
    cutout_error error;
    if (!cut_out(&image, (cutout_box){40, 20, 80, 80}, &result, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    int wrong = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            wrong += (cutout[y][x][3] > 127) != in_ball(x, y);
    printf("%d of %d pixels are on the wrong side of the ball's edge\n", wrong, WIDTH * HEIGHT);
    return wrong > WIDTH * HEIGHT / 100;
}
