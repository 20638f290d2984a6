// Reading and writing planes of bytes and of RGBA8 pixels.
#include "compute/math.cl"
#include "compute/pixels.cl"
#include "matte/shared.h"

#define PACKED __attribute__((packed, aligned(1)))

// One unaligned access each: some compilers expand vload and vstore of bytes into a load for each lane.
typedef struct PACKED {
    ucharv lanes;
} loose_bytes;

static inline ucharv load_bytes(global const uchar *bytes) {
#if ON_CPU
    return ((global const loose_bytes *)bytes)->lanes;
#else
    return loadv(bytes);
#endif
}

// LANES elements from a multiple of LANES.
#define BYTES_AT(pointer) (*(global ucharv *)(pointer))
#define UINTS_AT(pointer) (*(global uintv *)(pointer))
#define FLOATS_AT(pointer) (*(global floatv *)(pointer))

static inline intv ints_at(global const uchar *bytes) {
    return convert_intv(BYTES_AT(bytes));
}

// LANES bytes from any position. The plane's border repeats beyond it.
static inline ucharv bytes_near(global const uchar *plane, extent size, int x, int y) {
    global const uchar *row = plane + clamp(y, 0, size.height - 1) * stride_of(size);
    if (x >= 0 && x + LANES <= size.width)
        return load_bytes(row + x);
    uchar lanes[LANES];
#pragma nounroll
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = row[clamp(x + lane, 0, size.width - 1)];
    return loadv(lanes);
}

static inline floatv within(floatv value, float lowest, float highest) {
    return at_most(at_least(value, lowest), highest);
}

// True, as -1, for the values of a trimap or matte that are neither 0 nor 255.
static inline intv is_between(intv value) {
    return as_uintv(value - 1) < 254u;
}

static inline bool any_of(intv condition) {
    return sum_lanes(convert_floatv(condition)) != 0.0f;
}

// The nearest of 0 to 255.
static inline intv byte_of(floatv value) {
    return convert_intv(within(value, 0.0f, 255.0f) + 0.5f);
}

static inline uintv pack_colour(floatv red, floatv green, floatv blue) {
    return as_uintv(byte_of(red) | byte_of(green) << 8 | byte_of(blue) << 16);
}
