// Reading and writing planes of bytes and of RGBA8 pixels.
#include "compute/pixels.cl"
#include "compute/planes.cl"
#include "matte/shared.h"

// LANES elements from a multiple of LANES.
#define UINTS_AT(pointer) (*(global uintv *)(pointer))
#define FLOATS_AT(pointer) (*(global floatv *)(pointer))

// True, as -1, for the values of a trimap or matte that are neither 0 nor 255.
static inline intv is_between(intv value) {
    return as_uintv(value - 1) < 254u;
}

// The value of all pixels near this one, or UNKNOWN; see calm.cl.
static inline int calm_at(global const uchar *calm, plane_size size, int x, int y) {
    return calm[(uint)y / CALM_SIDE * ((uint)size.stride / CALM_SIDE) + (uint)x / CALM_SIDE];
}
