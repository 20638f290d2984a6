#include "editor/patch.h"

#include "project/box.h"

#include <math.h>
#include <string.h>

enum { REACH = 8 }; // preview pixels round a change that are shown from the preview too

static void fill_white(const cutout_image *grey, cutout_box box) {
    for (int y = box.y; y < box.y + box.height; y++)
        memset(cutout_image_row(grey, y) + box.x, 255, (size_t)box.width);
}

// Returns the box round what it has made white.
static cutout_box mark_changes(const cutout_image *before, const cutout_image *now, const cutout_image *weight) {
    const cutout_box whole = box_of_image(now);
    if (before->width != now->width || before->height != now->height) {
        fill_white(weight, whole);
        return whole;
    }
    cutout_box bounds = {0};
    memset(weight->pixels, 0, (size_t)now->width * (size_t)now->height);
    for (int y = 0; y < now->height; y++) {
        const unsigned char *old = cutout_image_row(before, y), *fresh = cutout_image_row(now, y);
        const bool differs = memcmp(old, fresh, (size_t)now->width) != 0;
        for (int x = 0; differs && x < now->width; x++) {
            const int start = x;
            while (x < now->width && old[x] != fresh[x])
                x++;
            if (x == start)
                continue;
            const cutout_box near = box_intersection(whole, box_grown((cutout_box){start, y, x - start, 1}, REACH));
            fill_white(weight, near);
            bounds = box_union(bounds, near);
        }
    }
    return bounds;
}

// With a pixel of the preview to spare, over which the weight fades.
static cutout_box in_photo(cutout_box box, const cutout_image *preview, cutout_box area) {
    const double across = (double)area.width / preview->width, down = (double)area.height / preview->height;
    box = box_grown(box, 1);
    return (cutout_box){area.x + (int)(box.x * across), area.y + (int)(box.y * down), (int)ceil(box.width * across),
                        (int)ceil(box.height * down)};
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
        made->bounds = in_photo(mark_changes(before, &mask.image, &weight.image), &mask.image, area);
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
