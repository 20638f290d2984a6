#include "base/parallel.h"
#include "image/codec.h"

#include <stdlib.h>
#include <string.h>

static size_t byte_count(const cutout_image *image) {
    return pixel_count(image) * (size_t)cutout_format_size(image->format);
}

bool picture_create(picture *created, int width, int height, cutout_format format, app_error *error) {
    *created = (picture){.image = {.width = width, .height = height, .format = format}};
    created->image.pixels = allocate_large(byte_count(&created->image));
    return created->image.pixels || app_fail_memory(error);
}

bool picture_reshape(picture *reused, int width, int height, cutout_format format, app_error *error) {
    const cutout_image wanted = {reused->image.pixels, width, height, 0, format};
    const bool fits = wanted.pixels && byte_count(&wanted) <= byte_count(&reused->image);
    if (fits)
        reused->image.pixels = NULL;
    picture_free(reused);
    reused->image = wanted;
    return fits || picture_create(reused, width, height, format, error);
}

void picture_free(picture *unwanted) {
    free(unwanted->image.pixels);
    free(unwanted->deep);
    bytes_free(&unwanted->space.profile);
    *unwanted = (picture){0};
}

// A colour or an alpha that still equals the photo's at 8 bits is the photo's. What is transparent stays black.
static void restore_row(uint16_t *restored, const unsigned char *result, const unsigned char *shallow,
                        const uint16_t *deep, int width) {
    for (size_t at = 0; at < 4 * (size_t)width; at += 4) {
        if (!result[at + 3])
            continue;
        if (memcmp(result + at, shallow + at, 3) == 0)
            memcpy(restored + at, deep + at, 3 * sizeof *deep);
        if (result[at + 3] == shallow[at + 3])
            restored[at + 3] = deep[at + 3];
    }
}

typedef struct deepening {
    const picture *result, *photo;
    cutout_box from, to;
} deepening;

static bool deepen_rows(void *user, size_t top, size_t bottom) {
    const deepening *work = user;
    const cutout_box from = work->from, to = work->to;
    const bool scaled = from.width != to.width || from.height != to.height;
    const size_t samples = 4 * (size_t)work->result->image.width;
    for (int y = (int)top; y < (int)bottom; y++) {
        const unsigned char *rendered = cutout_image_row(&work->result->image, y);
        uint16_t *deep = work->result->deep + y * samples;
        for (size_t i = 0; i < samples; i++)
            deep[i] = (uint16_t)(257 * rendered[i]);
        if (scaled || y < to.y || y >= to.y + to.height)
            continue;
        const size_t source = 4 * ((size_t)(from.y + y - to.y) * work->photo->image.width + from.x);
        const size_t target = 4 * (size_t)to.x;
        restore_row(deep + target, rendered + target, (const unsigned char *)work->photo->image.pixels + source,
                    work->photo->deep + source, to.width);
    }
    return true;
}

static bool inherit_depth(picture *result, const picture *photo, const cutout_frame *frame) {
    free(result->deep);
    result->deep = allocate_large(4 * pixel_count(&result->image) * sizeof *result->deep);
    deepening work = {result, photo, frame->source, frame->destination};
    return result->deep &&
           parallel_for((size_t)result->image.height, parallel_step(stored_row_size(result)), deepen_rows, &work);
}

bool picture_copy_pixels(const picture *source, picture *copy, app_error *error) {
    const cutout_image *from = &source->image;
    if (!picture_reshape(copy, from->width, from->height, from->format, error))
        return false;
    memcpy(copy->image.pixels, from->pixels, byte_count(from));
    return true;
}

bool picture_inherit(picture *result, const picture *photo, const cutout_frame *frame, app_error *error) {
    result->resolution = photo->resolution;
    if (result->image.format != CUTOUT_RGBA)
        return true;
    return (colour_space_assign(&result->space, &photo->space) &&
            (!photo->deep || inherit_depth(result, photo, frame))) ||
           app_fail_memory(error);
}
