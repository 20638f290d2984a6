#include "editor/view.h"

#include <math.h>

static const double fitted_share = 0.94; // leaves room to start a box outside the photo
static const double largest_fitted_scale = 8, largest_scale = 32;

static double clamp(double value, double least, double most) {
    return fmin(fmax(value, least), most);
}

static double fitted_scale(const view *seen) {
    const double across = fmax(seen->width, 1) / fmax(seen->extent.width, 1);
    const double down = fmax(seen->height, 1) / fmax(seen->extent.height, 1);
    return fmin(fitted_share * fmin(across, down), largest_fitted_scale);
}

// Whole offsets put each pixel of the photo on one of the screen at 100%.
static double keep_in_sight(double offset, double scale, int start, int length, int canvas) {
    const double least_seen = fmin(length * scale, canvas / 4.0);
    return round(clamp(offset, least_seen - (start + length) * scale, canvas - least_seen - start * scale));
}

static void move_to(view *seen, double x, double y) {
    seen->photo.x = keep_in_sight(x, seen->photo.scale, seen->extent.x, seen->extent.width, seen->width);
    seen->photo.y = keep_in_sight(y, seen->photo.scale, seen->extent.y, seen->extent.height, seen->height);
}

void view_fit(view *seen) {
    const double scale = fitted_scale(seen);
    seen->zoomed = false;
    seen->photo.scale = scale;
    move_to(seen, seen->width / 2.0 - scale * (seen->extent.x + seen->extent.width / 2.0),
            seen->height / 2.0 - scale * (seen->extent.y + seen->extent.height / 2.0));
}

static void settle(view *seen) {
    if (seen->zoomed)
        move_to(seen, seen->photo.x, seen->photo.y);
    else
        view_fit(seen);
}

void view_resize(view *seen, int width, int height) {
    seen->photo.x += (width - seen->width) / 2.0;
    seen->photo.y += (height - seen->height) / 2.0;
    seen->width = width;
    seen->height = height;
    settle(seen);
}

void view_set_extent(view *seen, cutout_box extent) {
    seen->extent = extent;
    settle(seen);
}

void view_zoom(view *seen, double scale, double x, double y) {
    const placement before = seen->photo;
    seen->zoomed = true;
    seen->photo.scale = clamp(scale, fmin(fitted_scale(seen) / 4, 1), largest_scale);
    const double factor = seen->photo.scale / before.scale;
    move_to(seen, x - (x - before.x) * factor, y - (y - before.y) * factor);
}

void view_pan(view *seen, double right, double down) {
    seen->zoomed = true;
    move_to(seen, seen->photo.x + right, seen->photo.y + down);
}

static int whole(double coordinate) {
    return (int)clamp(floor(coordinate), -MARK_LIMIT, MARK_LIMIT);
}

mark_pair view_pixel(const view *seen, double x, double y) {
    return (mark_pair){.x = whole((x - seen->photo.x) / seen->photo.scale),
                       .y = whole((y - seen->photo.y) / seen->photo.scale)};
}

cutout_box view_box(const view *seen, cutout_box box) {
    const placement *photo = &seen->photo;
    if (box.width <= 0 || box.height <= 0)
        return (cutout_box){0};
    const int x = whole(photo->x + photo->scale * box.x), y = whole(photo->y + photo->scale * box.y);
    return (cutout_box){x, y, whole(ceil(photo->x + photo->scale * (box.x + box.width))) - x,
                        whole(ceil(photo->y + photo->scale * (box.y + box.height))) - y};
}

bool views_match(const view *one, const view *other) {
    return one->width == other->width && one->height == other->height && one->photo.x == other->photo.x &&
           one->photo.y == other->photo.y && one->photo.scale == other->photo.scale;
}
