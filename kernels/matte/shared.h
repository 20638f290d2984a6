// What the host and the matting kernels agree on.
#ifndef CUTOUT_MATTE_SHARED_H
#define CUTOUT_MATTE_SHARED_H

// The size of a plane, whose rows are padded to a multiple of 16 elements.
typedef struct extent {
    int width, height;
} extent;

static inline int stride_of(extent size) {
    return (size.width + 15) & ~15;
}

// How a resampled plane lies over its source.
typedef struct resampling {
    int left, top, right, bottom; // pixels outside these bounds are left transparent
    float x, y;                   // the source point at the bounds' top left corner
    float step_x, step_y;         // source pixels to a pixel
    float radius;                 // of the tent filter, in source pixels; at least 1
} resampling;

#endif
