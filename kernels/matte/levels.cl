// The small operations on planes that a plain cutout needs.
#include "matte/calm.cl"

// out = offset + gain x plane, within 0 to 255, and no more opaque than `pixels` if they are given.
kernel void map_levels(plane_size size, global const uchar *plane, int offset, int gain, global const uint *pixels,
                       global uchar *out) {
    const int row = get_global_id(1) * size.stride;
    FOR_EACH_VECTOR (x, size.width) {
        const intv highest = pixels ? as_intv(UINTS_AT(pixels + row + x) >> 24) : (intv)255;
        store_bytes(min(max(offset + gain * load_bytes(plane + row + x), (intv)0), highest), out + row + x);
    }
}

// Transparent pixels become black, so that nothing of what was removed stays behind.
kernel void attach_alpha(plane_size size, global const uint *colours, global const uchar *alpha, global uint *out) {
    const int row = get_global_id(1) * size.stride;
    FOR_EACH_VECTOR (x, size.width) {
        const uintv opacity = as_uintv(load_bytes(alpha + row + x));
        const uintv pixel = (UINTS_AT(colours + row + x) & 0xffffffu) | opacity << 24;
        UINTS_AT(out + row + x) = opacity == 0u ? (uintv)0u : pixel;
    }
}
