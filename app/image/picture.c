#include "image/codec.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

void *allocate_pixels(size_t size) {
#ifdef MADV_HUGEPAGE
    // Touching a large photo's memory a small page at a time takes a third as long as decoding it.
    enum { HUGE_PAGE = 2 << 20 };
    void *pixels;
    if (size >= 4 * (size_t)HUGE_PAGE && posix_memalign(&pixels, HUGE_PAGE, size) == 0) {
        madvise(pixels, size, MADV_HUGEPAGE);
        return pixels;
    }
#endif
    return malloc(size);
}

bool picture_create(picture *created, int width, int height, cutout_format format, app_error *error) {
    *created = (picture){.image = {.width = width, .height = height, .format = format}};
    created->image.pixels = allocate_pixels(pixel_count(&created->image) * (size_t)cutout_format_size(format));
    return created->image.pixels || app_fail_memory(error);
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

static bool inherit_depth(picture *result, const picture *photo, const cutout_frame *frame) {
    const size_t samples = 4 * pixel_count(&result->image);
    const unsigned char *rendered = result->image.pixels, *shallow = photo->image.pixels;
    free(result->deep);
    result->deep = allocate_pixels(samples * sizeof *result->deep);
    if (!result->deep)
        return false;
    for (size_t i = 0; i < samples; i++)
        result->deep[i] = (uint16_t)(257 * rendered[i]);

    const cutout_box from = frame->source, to = frame->destination;
    const bool scaled = from.width != to.width || from.height != to.height;
    for (int y = 0; y < to.height && !scaled; y++) {
        const size_t source = 4 * ((size_t)(from.y + y) * photo->image.width + from.x);
        const size_t target = 4 * ((size_t)(to.y + y) * result->image.width + to.x);
        restore_row(result->deep + target, rendered + target, shallow + source, photo->deep + source, to.width);
    }
    return true;
}

bool picture_copy_pixels(const picture *source, picture *copy, app_error *error) {
    const cutout_image *from = &source->image;
    picture_free(copy);
    if (!picture_create(copy, from->width, from->height, from->format, error))
        return false;
    memcpy(copy->image.pixels, from->pixels,
           (size_t)from->width * (size_t)from->height * (size_t)cutout_format_size(from->format));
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
