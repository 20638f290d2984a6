// Moving, scaling and blurring with a tent filter. Colours are weighted by their alpha, so hidden ones do not bleed.
#include "matte/plane.cl"

// As RGBA8; a grey plane reads as alpha.
static inline uintv gather_pixels(global const uchar *plane, int channels, intv at) {
    return channels == 1 ? as_uintv(gather_bytes(plane, at)) << 24 : gather_words((global const uint *)plane, at);
}

// `x` and `y` lie within the plane.
static inline uintv filtered(global const uchar *plane, plane_size size, int channels, floatv x, float y,
                             float radius) {
    const intv left = convert_intv(x - radius + 1.0f);
    const int top = max((int)(y - radius + 1), 0), bottom = min((int)(y + radius - 1e-3f), size.height - 1);
    floatv sums[3] = {0.0f, 0.0f, 0.0f}, opacity = 1e-20f, total = 1e-20f;
    for (int row = top; row <= bottom; row++)
        for (int step = 0; step < 2 * radius; step++) {
            const intv column = left + step, inside = clamp_ints(column, 0, size.width - 1);
            const floatv across =
                column == inside ? at_least(radius - fabs(convert_floatv(column) - x), 0.0f) : (floatv)0.0f;
            if (!any_lane(across > 0.0f))
                continue;
            const uintv pixels = gather_pixels(plane, channels, row * size.stride + inside);
            const floatv weight = across * (radius - fabs(row - y)), shown = weight * channel_of(pixels, 3);
#pragma unroll
            for (int c = 0; c < 3; c++)
                sums[c] += shown * channel_of(pixels, c);
            opacity += shown;
            total += weight;
        }
    const uintv alpha = as_uintv(byte_of(opacity / total));
    return alpha == 0u ? (uintv)0u : pack_colour(sums[0] / opacity, sums[1] / opacity, sums[2] / opacity) | alpha << 24;
}

kernel void resample(plane_size from_size, global const uchar *from, int channels, resampling how, plane_size size,
                     global uchar *out) {
    const int y = get_global_id(1);
    const float from_y = clamp(how.y - 0.5f + (y - how.top + 0.5f) * how.step_y, 0.0f, from_size.height - 1.0f);
    FOR_EACH_VECTOR (x, size.width) {
        const intv column = x + lane_numbers();
        const floatv from_x = how.x - 0.5f + (convert_floatv(column - how.left) + 0.5f) * how.step_x;
        uintv pixels = 0u;
        if (x + LANES > how.left && x < how.right && y >= how.top && y < how.bottom)
            pixels =
                filtered(from, from_size, channels, within(from_x, 0.0f, from_size.width - 1.0f), from_y, how.radius);
        pixels &= as_uintv((column >= how.left) & (column < how.right));
        if (channels == 1)
            store_bytes(as_intv(pixels >> 24), out + y * size.stride + x);
        else
            UINTS_AT((global uint *)out + y * size.stride + x) = pixels;
    }
}
