// A photo on the device, as the solver and the matting see it.
#ifndef CUTOUT_SEGMENT_PHOTO_H
#define CUTOUT_SEGMENT_PHOTO_H

#include "compute/compute.h"
#include "compute/plane_size.h"

#include <cutout/segment.h>

static const char solver_kernels[] = "segment/solver.cl";

// Every plane has `stride` elements a row, a multiple of MOST_LANES. Elements past `width` are undefined.
struct cutout_photo {
    cutout_context *context;
    int width, height, stride;
    cutout_buffer *pixels; // RGBA8, red lowest; alpha is 255 unless `has_alpha`
    bool has_alpha;        // until a solve finds all pixels opaque

    // From the last solve; valid if `solved`, which a preview does not set.
    bool solved;
    cutout_buffer *labels; // bytes: 0 background, 128 undecided, 255 foreground
    cutout_buffer *mask;   // bytes: 0 or 255

    struct cutout_solver *solver;

    // What matting keeps between calls. The next solve, and the photo's end, drop it.
    struct cutout_finishing *finishing;
    void (*drop_finishing)(struct cutout_finishing *finishing);
};

static inline plane_size cutout_plane_size(int width, int height) {
    return (plane_size){width, height, (int)round_up(width, MOST_LANES)};
}

static inline size_t area_of(plane_size size) {
    return (size_t)size.stride * size.height;
}

#define ARG_STRUCT(value) cutout_arg_bytes(&(value), sizeof(value))

typedef struct reduced_photo {
    plane_size size;
    cutout_buffer *pixels, *labels; // the photo's own
    cutout_buffer *mask;            // scratch, or the one given; 128 where the classes meet
} reduced_photo;

// The solved photo and a mask of its size, both halved any number of times.
reduced_photo cutout_reduce_photo(cutout_photo *photo, cutout_buffer *mask, int halvings);

// Fill a byte plane with 255 x a probability: of foreground, with mixed counting half, at the last result's size; and
// of mixed, at that of the reduced photo.
void cutout_write_probability(cutout_photo *photo, cutout_buffer *plane);
void cutout_write_mixed(cutout_photo *photo, int halvings, cutout_buffer *plane);

// The image as a plane of RGBA8, in a new buffer. `name` is for the message if it is invalid.
cutout_buffer *cutout_upload_colours(cutout_context *context, const cutout_image *image, const char *name);

// A grey image as a plane of bytes, in a new buffer.
cutout_buffer *cutout_upload_grey(cutout_context *context, const cutout_image *image, const char *name);

// Fills a checked image from a plane of its format.
void cutout_download(const cutout_buffer *plane, const cutout_image *image);

// Copies a plane of bytes into a grey image, which must be `width` x `height`.
void cutout_download_grey(cutout_context *context, const cutout_buffer *plane, int width, int height,
                          const cutout_image *image, const char *name);

// Records a failure that names the argument unless it is a usable image.
bool cutout_check_image(cutout_context *context, const cutout_image *image, const char *name);
bool cutout_check_grey(cutout_context *context, const cutout_image *image, const char *name);

#endif
