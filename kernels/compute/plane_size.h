// The size of a plane: rows of `stride` elements, of which `width` are defined.
#ifndef CUTOUT_KERNELS_COMPUTE_PLANE_SIZE_H
#define CUTOUT_KERNELS_COMPUTE_PLANE_SIZE_H

typedef struct plane_size {
    int width, height, stride;
} plane_size;

#endif
