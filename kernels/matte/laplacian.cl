// The matting Laplacian L of Levin, Lischinski and Weiss, as a 5x5 stencil for each unknown pixel.
//
// In each 3x3 window w, alpha should be an affine function of colour. With the window's mean m and scatter matrix S,
//     -L[i][j] = sum over the windows that hold i and j of 1/9 + (I[i] - m)' (S + ridge)^-1 (I[j] - m).
// The ridge, in squared levels, keeps alpha from following differences of colour that are only noise.
// Taps are applied to differences from the centre, so rounding them to 16 bits leaves a constant alpha as it is.
#include "matte/band.cl"

#define TAP_SCALE 8192.0f // taps off the centre lie within +-3

typedef struct symmetric {
    floatv rr, gg, bb, rg, rb, gb;
} symmetric;

static inline symmetric plus_outer(symmetric m, colourv a) {
    return (symmetric){m.rr + a.r * a.r, m.gg + a.g * a.g, m.bb + a.b * a.b,
                       m.rg + a.r * a.g, m.rb + a.r * a.b, m.gb + a.g * a.b};
}

// (m + ridge I)^-1 v, by LDL^T, which keeps the digits that cofactors lose when the colours lie on a line.
static inline colourv solve_symmetric(symmetric m, floatv ridge, colourv v) {
    const floatv first = 1.0f / (m.rr + ridge), gr = m.rg * first, br = m.rb * first;
    const floatv second = 1.0f / (m.gg + ridge - gr * m.rg), gb = m.gb - gr * m.rb, bg = gb * second;
    const floatv g = v.g - gr * v.r;
    const floatv z = (v.b - br * v.r - bg * g) / (m.bb + ridge - br * m.rb - bg * gb), y = g * second - bg * z;
    return (colourv){v.r * first - gr * y - br * z, y, z};
}

// A vector's taps lie together.
static inline global shortv *tap_at(global short *stencils, int tap, int at) {
    return (global shortv *)(stencils + tiled_index(at) * TAPS) + tap;
}

// From a window's first tap to its kth.
static inline int window_step(int k) {
    return k / 3 * 5 + k % 3;
}

// `near` holds colours less the centre's. Both arrays start at the window's corner.
static inline void add_window(const colourv *near, intv counts, floatv *taps, float ridge) {
    colourv mean = {0.0f, 0.0f, 0.0f};
#pragma unroll
    for (int k = 0; k < 9; k++)
        mean = plus_scaled(mean, 1.0f / 9, near[window_step(k)]);
    symmetric scatter = {0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
#pragma unroll
    for (int k = 0; k < 9; k++)
        scatter = plus_outer(scatter, minus(near[window_step(k)], mean));
    const colourv slope = solve_symmetric(scatter, ridge, mean);
    const floatv base = 1.0f / 9 + dot_of(slope, mean);
#pragma unroll
    for (int k = 0; k < 9; k++)
        taps[window_step(k)] += counts ? base - dot_of(slope, near[window_step(k)]) : (floatv)0.0f;
}

kernel void build_stencils(global const tile *tiles, plane_size size, global const uint *colours, float ridge,
                           global short *stencils) {
    const tile here = tiles[get_global_id(1)];
    FOR_EACH_SPOT (at) {
        const uintv pixel = UINTS_AT(colours + atlas_index(here, at, 0));
        if (!any_lane(is_unknown(pixel)))
            continue;
        colourv near[TAPS];
        floatv taps[TAPS];
#pragma unroll 1
        for (int tap = 0; tap < TAPS; tap++) {
            const uintv other = loadv(colours + atlas_index(here, at, tap / 5 - REACH) + tap % 5 - REACH);
            near[tap] = minus(colour_of(other), colour_of(pixel));
            taps[tap] = 0.0f;
        }
#pragma unroll 1
        for (int window = 0; window < 9; window++) {
            const int2 corner = spot_position(here, at) + (int2)(window % 3, window / 3) - REACH;
            const intv left = corner.x + lane_numbers();
            if (corner.y >= 0 && corner.y + 3 <= size.height)
                add_window(near + window_step(window), (left >= 0) & (left + 3 <= size.width) & is_unknown(pixel),
                           taps + window_step(window), ridge);
        }
#pragma unroll 1
        for (int tap = 0; tap < TAPS; tap++) {
            const floatv shifted = within(taps[tap] * TAP_SCALE + 32768.5f, 0.0f, 65535.0f);
            *tap_at(stencils, tap, at) = convert_shortv(convert_intv(shifted) - 32768);
        }
    }
}

// -L alpha at a spot.
static inline floatv laplacian_pull(tile here, int at, global short *stencils, global const float *values,
                                    floatv value) {
    floatv pull = 0.0f;
#pragma unroll
    for (int dy = -REACH; dy <= REACH; dy++) {
        global const float *row = values + atlas_index(here, at, dy);
        floatv sum = 0.0f;
#pragma unroll
        for (int dx = -REACH; dx <= REACH; dx++)
            if (dx || dy)
                sum += convert_floatv(convert_intv(*tap_at(stencils, TAPS / 2 + dy * 5 + dx, at))) *
                       (loadv(row + dx) - value);
        pull += sum;
    }
    return pull * (1 / TAP_SCALE);
}
