// From a finished cutout to the caller's pixel format.
#include "matte/plane.cl"

// Porter and Duff's "over", on straight alpha and on the stored values.
static inline uintv over(uintv front, uintv back) {
    const floatv near = channel_of(front, 3), far = channel_of(back, 3) * (1.0f - near * (1.0f / 255));
    const floatv opacity = near + far, scale = 1.0f / (opacity + 1e-6f);
    floatv blend[3];
#pragma unroll
    for (int c = 0; c < 3; c++)
        blend[c] = (near * channel_of(front, c) + far * channel_of(back, c)) * scale;
    return pack_colour(blend[0], blend[1], blend[2]) | as_uintv(byte_of(opacity)) << 24;
}

static inline void store_three_channels(uintv pixels, global uint *words) {
    uint lanes[LANES];
    storev(pixels & 0xffffffu, lanes);
#pragma unroll
    for (int quad = 0; quad < LANES / 4; quad++) {
        const uint4 p = vload4(quad, lanes);
        vstore3((uint3)(p.x | p.y << 24, p.y >> 8 | p.z << 16, p.z >> 16 | p.w << 8), quad, words);
    }
}

// Lays the cutout over `picture`, which may be null, and both over `colour`, which may be transparent.
kernel void export_pixels(plane_size size, global const uint *cutout, global const uint *picture, uint colour,
                          int channels, int blue_first, global uint *out) {
    const int row = get_global_id(1) * size.stride;
    FOR_EACH_VECTOR (x, size.width) {
        uintv pixel = UINTS_AT(cutout + row + x);
        if (picture)
            pixel = over(pixel, UINTS_AT(picture + row + x));
        if (colour)
            pixel = over(pixel, (uintv)colour);
        if (blue_first)
            pixel = swap_red_and_blue(pixel);
        if (channels == 4)
            UINTS_AT(out + row + x) = pixel;
        else
            store_three_channels(pixel, out + (row + x) / 4 * 3);
    }
}
