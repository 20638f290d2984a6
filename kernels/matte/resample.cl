// Moving, scaling and blurring with a tent filter. Colours are weighted by their alpha, so hidden ones do not bleed.
#include "matte/plane.cl"

// A grey plane reads as alpha.
static inline float4 premultiplied(global const uchar *plane, int channels, int index) {
    if (channels == 1)
        return (float4)(0.0f, 0.0f, 0.0f, plane[index]);
    const float4 pixel = convert_float4(((global const uchar4 *)plane)[index]);
    return (float4)(pixel.xyz, 1.0f) * pixel.w;
}

static inline uchar4 filtered(global const uchar *plane, extent size, int channels, float2 centre, float radius) {
    centre = min(max(centre, 0.0f), (float2)(size.width - 1, size.height - 1));
    const int left = max((int)(centre.x - radius + 1), 0),
              right = min((int)(centre.x + radius - 1e-3f), size.width - 1);
    const int top = max((int)(centre.y - radius + 1), 0),
              bottom = min((int)(centre.y + radius - 1e-3f), size.height - 1);
    float4 sum = 0.0f;
    float total = 1e-20f;
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++) {
            const float weight = (radius - fabs(x - centre.x)) * (radius - fabs(y - centre.y));
            sum += weight * premultiplied(plane, channels, y * stride_of(size) + x);
            total += weight;
        }
    const float opacity = sum.w / total;
    return opacity < 0.5f ? (uchar4)0 : convert_uchar4(convert_int4((float4)(sum.xyz / sum.w, opacity) + 0.5f));
}

kernel void resample(extent from_size, global const uchar *from, int channels, resampling how, extent size,
                     global uchar *out) {
    const int y = get_global_id(1);
    FOR_EACH_VECTOR (first, size.width)
#pragma nounroll
        for (int x = first; x < first + LANES; x++) {
            const float2 centre = (float2)(how.x - 0.5f + (x - how.left + 0.5f) * how.step_x,
                                           how.y - 0.5f + (y - how.top + 0.5f) * how.step_y);
            const bool inside = x >= how.left && x < how.right && y >= how.top && y < how.bottom;
            const uchar4 pixel = inside ? filtered(from, from_size, channels, centre, how.radius) : (uchar4)0;
            if (channels == 1)
                out[y * stride_of(size) + x] = pixel.w;
            else
                ((global uchar4 *)out)[y * stride_of(size) + x] = pixel;
        }
}
