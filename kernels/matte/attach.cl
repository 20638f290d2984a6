// Joining colours and alpha.
#include "matte/plane.cl"

// Transparent pixels become black, so that nothing of what was removed stays behind.
kernel void attach_alpha(extent size, global const uint *colours, global const uchar *alpha, global uint *out) {
    const int row = get_global_id(1) * stride_of(size);
    FOR_EACH_VECTOR (x, size.width) {
        const uintv opacity = as_uintv(ints_at(alpha + row + x));
        const uintv pixel = (UINTS_AT(colours + row + x) & 0xffffffu) | opacity << 24;
        UINTS_AT(out + row + x) = opacity == 0u ? (uintv)0u : pixel;
    }
}
