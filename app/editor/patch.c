#include "editor/patch.h"

#include <string.h>

enum { PATCH_REACH = 8 }; // preview pixels round a change that are shown from the preview too

static void mark_changes(const cutout_image *before, const cutout_image *now, const cutout_image *weight) {
    const bool comparable = before->width == now->width && before->height == now->height;
    memset(weight->pixels, comparable ? 0 : 255, (size_t)now->width * (size_t)now->height);
    const cutout_box whole = {0, 0, now->width, now->height};
    for (int y = 0; comparable && y < now->height; y++) {
        const unsigned char *old = cutout_image_row(before, y), *fresh = cutout_image_row(now, y);
        for (int x = 0; x < now->width; x++) {
            const int start = x;
            while (x < now->width && old[x] != fresh[x])
                x++;
            if (x == start)
                continue;
            const cutout_box near =
                box_intersection(whole, (cutout_box){start - PATCH_REACH, y - PATCH_REACH, x - start + 2 * PATCH_REACH,
                                                     2 * PATCH_REACH + 1});
            for (int row = near.y; row < near.y + near.height; row++)
                memset(cutout_image_row(weight, row) + near.x, 255, (size_t)near.width);
        }
    }
}

static void invert(const cutout_image *grey) {
    unsigned char *pixels = grey->pixels;
    for (size_t i = 0; i < (size_t)grey->width * (size_t)grey->height; i++)
        pixels[i] = (unsigned char)~pixels[i];
}

bool patch_create(patch *made, const cutout_image *before, const picture *now, bool inverted, cutout_box area,
                  app_error *error) {
    picture mask = {0}, weight = {0};
    bool done = picture_copy_pixels(now, &mask, error) && picture_copy_pixels(now, &weight, error);
    if (done) {
        mark_changes(before, &mask.image, &weight.image);
        if (inverted)
            invert(&mask.image);
        done = layer_create(&made->mask, &mask, area, error) && layer_create(&made->weight, &weight, area, error);
        made->mask.coarse = made->weight.coarse = true;
    }
    picture_free(&mask);
    picture_free(&weight);
    return done;
}

void patch_free(patch *unwanted) {
    layer_free(&unwanted->mask);
    layer_free(&unwanted->weight);
}
