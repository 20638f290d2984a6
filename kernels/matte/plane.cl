// Reading and writing planes of bytes and of RGBA8 pixels.
#include "compute/pixels.cl"
#include "compute/planes.cl"
#include "matte/shared.h"

// LANES elements from a multiple of LANES.
#define UINTS_AT(pointer) (*(global uintv *)(pointer))
#define FLOATS_AT(pointer) (*(global floatv *)(pointer))

static inline floatv within(floatv value, float lowest, float highest) {
    return at_most(at_least(value, lowest), highest);
}

// True, as -1, for the values of a trimap or matte that are neither 0 nor 255.
static inline intv is_between(intv value) {
    return as_uintv(value - 1) < 254u;
}

// The nearest of 0 to 255.
static inline intv byte_of(floatv value) {
    return convert_intv(within(value, 0.0f, 255.0f) + 0.5f);
}

static inline uintv pack_colour(floatv red, floatv green, floatv blue) {
    return as_uintv(byte_of(red) | byte_of(green) << 8 | byte_of(blue) << 16);
}

// The value of all pixels near this one, or UNKNOWN; see calm.cl.
static inline int calm_at(global const uchar *calm, plane_size size, int x, int y) {
    return calm[(uint)y / CALM_SIDE * ((uint)size.stride / CALM_SIDE) + (uint)x / CALM_SIDE];
}
