// From the caller's pixel formats to RGBA8.
#include "compute/pixels.cl"

static inline uintv widen(global const uchar *bytes, int channels) {
    if (channels == 4)
        return loadv((global const uint *)bytes);
    if (channels == 1)
        return convert_uintv(loadv(bytes)) * 0x010101u | 0xff000000u;
    uint lanes[LANES];
#pragma unroll
    for (int quad = 0; quad < LANES / 4; quad++) {
        const uint3 words = vload3(quad, (global const uint *)bytes);
        vstore4((uint4)(words.x, words.x >> 24 | words.y << 8, words.y >> 16 | words.z << 16, words.z >> 8), quad,
                lanes);
    }
    return loadv(lanes) | 0xff000000u;
}

kernel void pack_rgba(global const uchar *bytes, int stride, int channels, int blue_first, global uint *pixels) {
    const size_t row = get_global_id(1) * stride;
    FOR_EACH_VECTOR (x, stride) {
        const uintv pixel = widen(bytes + (row + x) * channels, channels);
        storev(blue_first ? swap_red_and_blue(pixel) : pixel, pixels + row + x);
    }
}
