// Pixels in the caller's memory, on the host or on the device.
#ifndef CUTOUT_IMAGE_H
#define CUTOUT_IMAGE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Bytes in this order, 8 bits a channel. Alpha is straight, not premultiplied.
typedef enum cutout_format { CUTOUT_GREY, CUTOUT_RGB, CUTOUT_BGR, CUTOUT_RGBA, CUTOUT_BGRA } cutout_format;

// A view: it owns nothing. Masks, mattes and trimaps are CUTOUT_GREY images.
typedef struct cutout_image {
    void *pixels;
    int width, height;
    size_t stride; // bytes from one row to the next; 0 means rows without padding
    cutout_format format;
    struct cutout_buffer *buffer; // holds the rows if `pixels` is null; writing to it is only queued; default null
} cutout_image;

typedef struct cutout_box {
    int x, y, width, height;
} cutout_box;

// Bytes a pixel.
int cutout_format_size(cutout_format format);

// For an image on the host.
unsigned char *cutout_image_row(const cutout_image *image, int y);

#ifdef __cplusplus
}
#endif
#endif
