// Halving a photo and its mask.
#include "matte/plane.cl"

// The sums of neighbouring pairs among 2 LANES values.
static inline uintv pair_sums(uintv left, uintv right) {
    return (uintv)(left.even + left.odd, right.even + right.odd);
}

// `size` is the result's, rounded down, so an odd last row or column is dropped.
kernel void halve(extent from_size, global const uint *from_pixels, global const uchar *from_mask, extent size,
                  global uint *pixels, global uchar *mask) {
    const int y = get_global_id(1), stride = stride_of(from_size);
    FOR_EACH_VECTOR (x, size.width) {
        uintv red_blue = 0x00020002u, green = 0x0200u, covered = 0u;
        for (int row = 2 * y; row < 2 * y + 2; row++) {
            const int left = row * stride + 2 * x, right = row * stride + min(2 * x + LANES, stride - LANES);
            const uintv a = UINTS_AT(from_pixels + left), b = UINTS_AT(from_pixels + right);
            red_blue += pair_sums(a & 0xff00ffu, b & 0xff00ffu);
            green += pair_sums(a & 0xff00u, b & 0xff00u);
            covered += pair_sums(as_uintv(ints_at(from_mask + left)), as_uintv(ints_at(from_mask + right)));
        }
        UINTS_AT(pixels + y * stride_of(size) + x) = (red_blue >> 2 & 0xff00ffu) | (green >> 2 & 0xff00u);
        BYTES_AT(mask + y * stride_of(size) + x) = convert_ucharv((covered >= 2u * 255u) & 255);
    }
}
