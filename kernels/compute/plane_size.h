// The size of a plane: rows of `stride` elements, of which `width` are defined.
#ifndef CUTOUT_KERNELS_COMPUTE_PLANE_SIZE_H
#define CUTOUT_KERNELS_COMPUTE_PLANE_SIZE_H

// Strides are multiples of this, so that rows hold whole vectors on any device.
enum { MOST_LANES = 16 };

typedef struct plane_size {
    int width, height, stride;
} plane_size;

#endif
