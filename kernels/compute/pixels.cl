// Packed RGBA8 pixels, red lowest. They are read from a buffer or, with PIXELS_IN_IMAGE, from an image2d whose RGBA32UI
// texels hold four pixels each.
#include "compute/math.cl"

#if PIXELS_IN_IMAGE
#define PIXEL_SOURCE read_only image2d_t
#else
#define PIXEL_SOURCE global const uint *
#endif

// LANES pixels from x, a multiple of LANES.
static inline uintv read_pixels(PIXEL_SOURCE pixels, int stride, int x, int y) {
#if PIXELS_IN_IMAGE
    uint lanes[LANES];
#pragma unroll
    for (int texel = 0; texel < LANES / 4; texel++)
        vstore4(read_imageui(pixels, (int2)(x / 4 + texel, y)), texel, lanes);
    return loadv(lanes);
#else
    return loadv(pixels + (size_t)y * stride + x);
#endif
}

// Channel 0 is red and 3 is alpha; values run from 0 to 255.
static inline floatv channel_of(uintv pixels, int channel) {
    return convert_floatv(as_intv((pixels >> (8 * channel)) & 255u));
}

// The nearest of 0 to 255.
static inline intv byte_of(floatv value) {
    return convert_intv(within(value, 0.0f, 255.0f) + 0.5f);
}

static inline uintv pack_colour(floatv red, floatv green, floatv blue) {
    return as_uintv(byte_of(red) | byte_of(green) << 8 | byte_of(blue) << 16);
}

static inline uintv swap_red_and_blue(uintv pixels) {
    return (pixels & 0xff00ff00u) | ((pixels >> 16) & 0xffu) | ((pixels & 0xffu) << 16);
}
