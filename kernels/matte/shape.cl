// Operations on masks and mattes.
#include "matte/plane.cl"

static inline intv widened(global const uchar *spans, plane_size size, int x, int y, int by) {
    const intv middle = bytes_at(spans, size, x, y);
    return by ? max(middle, max(bytes_at(spans, size, x - by, y), bytes_at(spans, size, x + by, y))) : middle;
}

// One pass of the maximum over a disc, taken chord by chord. `spans` holds the maxima over `reach` pixels to either
// side, and three of them cover a chord that reaches up to 3 reach + 1. `longer` gets the spans for the next pass.
kernel void dilate_chords(plane_size size, global const uchar *calm, global const uchar *spans, int reach, int radius,
                          global uchar *longer, global uchar *out) {
    const int y = get_global_id(1), row = y * size.stride, limit = radius * (radius + 1);
    FOR_EACH_VECTOR (x, size.width) {
        const int plain = calm_at(calm, size, x, y);
        if (plain != UNKNOWN) {
            store_bytes(plain, out + row + x);
            store_bytes(plain, longer + row + x);
            continue;
        }
        intv most = reach ? load_bytes(out + row + x) : (intv)0;
        for (int dy = radius, chord = 0; dy >= 0; dy--) {
            while ((chord + 1) * (chord + 1) + dy * dy <= limit)
                chord++;
            if (chord > 3 * reach)
                break;
            if (chord >= reach)
                most = max(most, max(widened(spans, size, x, y - dy, chord - reach),
                                     widened(spans, size, x, y + dy, chord - reach)));
        }
        store_bytes(most, out + row + x);
        store_bytes(widened(spans, size, x, y, 2 * reach + 1), longer + row + x);
    }
}

// A Gaussian blur along rows or down columns, cut off beyond `reach`.
kernel void blur_line(plane_size size, global const uchar *calm, global const uchar *plane, float sigma, int reach,
                      int down, global uchar *out) {
    const int y = get_global_id(1);
    const float decay = exp(-0.5f / (sigma * sigma));
    FOR_EACH_VECTOR (x, size.width) {
        const int plain = calm_at(calm, size, x, y);
        if (plain != UNKNOWN) {
            store_bytes(plain, out + y * size.stride + x);
            continue;
        }
        floatv sum = convert_floatv(load_bytes(plane + y * size.stride + x));
        float total = 1, weight = 1, ratio = decay;
        for (int i = 1; i <= reach; i++) {
            const int dx = down ? 0 : i, dy = down ? i : 0;
            weight *= ratio;
            ratio *= decay * decay;
            sum +=
                weight * convert_floatv(bytes_at(plane, size, x - dx, y - dy) + bytes_at(plane, size, x + dx, y + dy));
            total += 2 * weight;
        }
        store_bytes(byte_of(sum / total), out + y * size.stride + x);
    }
}

// Lowers `bounds` to the left, top, -right and -bottom of the pixels from `faintest` up.
kernel void find_bounds(plane_size size, global const uchar *plane, int faintest, global int *bounds) {
    const int y = get_global_id(0);
    if (y >= size.height)
        return;
    global const uchar *row = plane + y * size.stride;
    int left = 0, right = size.width;
    while (left < right && row[left] < faintest)
        left++;
    while (left < right && row[right - 1] < faintest)
        right--;
    if (left == right)
        return;
    atomic_min(bounds + 0, left);
    atomic_min(bounds + 1, y);
    atomic_min(bounds + 2, -right);
    atomic_min(bounds + 3, -(y + 1));
}
