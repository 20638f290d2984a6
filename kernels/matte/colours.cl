// Foreground colours, given alpha.
//
// They minimise  |a F + (1 - a) B - I|^2 + sum over 4 neighbours of (FLAT + SLOPE |a - a'|) (|F - F'|^2 + |B - B'|^2):
// where alpha changes, it explains the change in colour. This is the cost of Germer, Uelwer, Conrad and Harmeling.
// The start is the mean of the sampled pairs, weighted by how well each explains the pixel, so a few sweeps suffice.
// In the atlases of F and B, a colour's fourth byte is 0 where there is no estimate.
#include "matte/band.cl"

#define PAIR_NOISE 20.0f // squared levels
#define FLAT 0.002f
#define SLOPE 0.2f
#define INERTIA 0.002f // the weight of a pixel's own last estimate

static inline uintv estimate_of(colourv colour) {
    return pack_colour(colour.r, colour.g, colour.b) | 1u << 24;
}

kernel void start_colours(global const tile *tiles, global const uint *colours, global const float *values, int count,
                          global const sample *samples, global uint *fores, global uint *backs) {
    const tile here = tiles[get_global_id(1)];
    FOR_EACH_SPOT (at) {
        const int index = atlas_index(here, at, 0);
        const uintv pixel = UINTS_AT(colours + index);
        const colourv colour = colour_of(pixel);
        const floatv alpha = FLOATS_AT(values + index);
        // The pixel's own colour is the last resort.
        floatv total = 1e-11f;
        colourv fore = scaled(total, colour), back = fore;
#pragma unroll 1
        for (int i = 0; i < count && any_lane(is_unknown(pixel)); i++) {
            global const sample *from_back = samples + first_sample(0, count) + i, *from_fore = from_back + count;
            if (from_back->g < 0 || from_fore->g < 0)
                continue;
            const colourv b = sample_colour(from_back), f = sample_colour(from_fore);
            const colourv miss = minus(plus_scaled(b, alpha, minus(f, b)), colour);
            const floatv fit = 1.0f / (dot_of(miss, miss) + PAIR_NOISE), weight = fit * fit;
            total += weight;
            fore = plus_scaled(fore, weight, f);
            back = plus_scaled(back, weight, b);
        }
        const uintv own = (pixel & 0xffffffu) | 1u << 24, none = 0u;
        UINTS_AT(fores + index) = alpha > 0.999f      ? own
                                  : is_unknown(pixel) ? estimate_of(scaled(1.0f / total, fore))
                                                      : none;
        UINTS_AT(backs + index) = alpha < 0.001f      ? own
                                  : is_unknown(pixel) ? estimate_of(scaled(1.0f / total, back))
                                                      : none;
    }
}

typedef struct blend {
    colourv sum;
    floatv weight;
} blend;

static inline blend with_estimate(blend so_far, uintv estimate, floatv weight) {
    weight *= channel_of(estimate, 3);
    return (blend){plus_scaled(so_far.sum, weight, colour_of(estimate)), so_far.weight + weight};
}

// One Jacobi sweep, which leaves known pixels unwritten. `cutout`, unless it is null, takes the new colours of its
// partly transparent pixels.
kernel void sweep_colours(global const tile *tiles, plane_size size, global const uint *colours,
                          global const float *values, global const uint *fores, global const uint *backs,
                          global uint *next_fores, global uint *next_backs, global uint *cutout) {
    const tile here = tiles[get_global_id(1)];
    FOR_EACH_SPOT (at) {
        const int index = atlas_index(here, at, 0);
        const int2 position = spot_position(here, at);
        const uintv pixel = UINTS_AT(colours + index);
        if (!any_lane(is_unknown(pixel)))
            continue;
        const floatv alpha = FLOATS_AT(values + index), rest = 1.0f - alpha;
        blend fore = {{0.0f, 0.0f, 0.0f}, 1e-9f}, back = fore;
#pragma unroll 1
        for (int k = 0; k < 5; k++) {
            const int dx = (k == 1) - (k == 2), dy = (k == 3) - (k == 4), other = atlas_index(here, at, dy) + dx;
            const intv inside = as_uintv(position.x + dx + lane_numbers()) < (uint)size.width;
            const floatv link = k ? FLAT + SLOPE * fabs(loadv(values + other) - alpha) : (floatv)INERTIA;
            if ((uint)(position.y + dy) >= (uint)size.height)
                continue;
            fore = with_estimate(fore, loadv(fores + other) & as_uintv(inside), link);
            back = with_estimate(back, loadv(backs + other) & as_uintv(inside), link);
        }
        const floatv fore_give = 1.0f / fore.weight, back_give = 1.0f / back.weight;
        const colourv f = scaled(fore_give, fore.sum), b = scaled(back_give, back.sum);
        const colourv miss = scaled(1.0f / (1.0f + alpha * alpha * fore_give + rest * rest * back_give),
                                    minus(colour_of(pixel), plus_scaled(b, alpha, minus(f, b))));
        const uintv new_fore = is_unknown(pixel) & (alpha <= 0.999f)
                                   ? estimate_of(plus_scaled(f, alpha * fore_give, miss))
                                   : UINTS_AT(fores + index);
        const uintv new_back = is_unknown(pixel) & (alpha >= 0.001f)
                                   ? estimate_of(plus_scaled(b, rest * back_give, miss))
                                   : UINTS_AT(backs + index);
        UINTS_AT(next_fores + index) = new_fore;
        UINTS_AT(next_backs + index) = new_back;
        if (cutout) {
            global uint *out = cutout + position.y * size.stride + position.x;
            UINTS_AT(out) = is_unknown(pixel) ? (new_fore & 0xffffffu) | (pixel & 0xff000000u) : UINTS_AT(out);
        }
    }
}
