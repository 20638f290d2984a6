// Deciding where alpha is unknown.
//
// Softness is the share of telling pixels round a node of a coarse grid, in a probe's alpha. Two kinds tell, both
// clear of the mask's edge:
// - wisps: alpha outside the mask that stands out from its neighbours', as a hair's does;
// - ramps: alpha that differs from the mask and rises evenly, unlike a pale texture's. A shadow or a sheen beside a
// hard
//   edge can look like that too, so sharp steps nearby count against them.
#include "matte/band.cl"

#define WISP 20 // levels of alpha
#define RAMP 30
#define STEP 190 // across four pixels
#define LEAST_RISE 20u
#define RISE_TO_A_BEND 4u
#define RAMP_WEIGHT 2 // against a wisp
#define RAMPS_TO_A_STEP 3
#define WINDOW 16         // pixels to either side of a node; a multiple of 8
#define SOFT 4.0f         // of 255: the softness from which alpha is unknown
#define RAMP_DEPTH 2      // pixels
#define LEAST_SLOPE 10.0f // levels a pixel
#define SPINE_DEPTH 12    // pixels
#define SPINE_REACH 40
#define LIKELY 40 // of 255: the probability of a mixed pixel from which it is unknown

// Bits 0, 10 and 20 tell of a wisp, a ramp and a step, so that sums count all three.
static inline intv signs_of_softness(global const uchar *alpha, plane_size size, intv side, int x, int y) {
    intv near[5];
#pragma unroll 1
    for (int k = 0; k < 5; k++)
        near[k] = bytes_at(alpha, size, x + 2 * ((k == 1) - (k == 2)), y + 2 * ((k == 3) - (k == 4)));
    const intv wisp = side == 0 & near[0] - min(max(near[1], near[2]), max(near[3], near[4])) > WISP;
    const uintv rise = max(abs(near[1] - near[2]), abs(near[3] - near[4]));
    const uintv bend = max(abs(near[1] + near[2] - 2 * near[0]), abs(near[3] + near[4] - 2 * near[0]));
    const intv ramp = side != UNKNOWN & abs(near[0] - side) > (uint)RAMP & rise > LEAST_RISE + RISE_TO_A_BEND * bend;
    const intv step = rise > (uint)STEP;
    return (wisp & 1) | (ramp & 1 << 10) | (step & 1 << 20);
}

// Raises each node to the softness round it, from 0 to 255. `core` is the mask, but unknown along its edge.
kernel void measure_softness(plane_size size, global const uchar *alpha, global const uchar *core, plane_size nodes,
                             global uchar *softness) {
    const int row = get_global_id(1);
    for (int column = get_global_id(0); column < nodes.width; column += get_global_size(0)) {
        intv signs = 0;
#pragma unroll 1
        for (int x = column * CELL - WINDOW; x < column * CELL + WINDOW; x += LANES)
#pragma unroll 1
            for (int y = row * CELL - WINDOW; y < row * CELL + WINDOW; y++) {
                const intv side = bytes_at(core, size, x, y);
                const intv counts = bytes_at(alpha, size, x, y) != side;
                if (any_lane(counts))
                    signs += counts & signs_of_softness(alpha, size, side, x, y);
            }
        const float wisps = sum_lanes(convert_floatv(signs & 1023));
        const float ramps = sum_lanes(convert_floatv((signs >> 10 & 1023) - RAMPS_TO_A_STEP * (signs >> 20)));
        global uchar *node = softness + row * nodes.stride + column;
        *node = max((int)*node, (int)(max(wisps, RAMP_WEIGHT * ramps) * (255.0f / (4 * WINDOW * WINDOW))));
    }
}

// Bilinear. `spacing` is a multiple of CELL, so a vector lies between three nodes at most.
static inline floatv softness_at(global const uchar *softness, plane_size nodes, int spacing, int x, int y) {
    global const uchar *first = softness + y / spacing * nodes.stride + x / spacing;
    const float down = (float)(y % spacing) / spacing;
    const floatv across = convert_floatv(x % spacing + lane_numbers()) * (1.0f / spacing);
    floatv sum = 0.0f;
#pragma unroll
    for (int k = 0; k < 3; k++)
        sum +=
            at_least(1.0f - fabs(across - (float)k), 0.0f) * (first[k] + down * (first[k + nodes.stride] - first[k]));
    return sum;
}

// Each is non-zero in the lanes where it holds.
typedef struct surroundings {
    intv edge; // another value lies to one side
    intv thin; // and to the opposite side
} surroundings;

enum { LOOKS = 12 };

// Four directions, to be taken both ways, at three distances from 1 to `radius`.
static inline int2 look_step(int look, int radius) {
    const int straight = 1 + look / 4 * (radius - 1) / 2, slanted = (straight * 3 + 2) / 4;
    return look & 2   ? (int2)(slanted, look & 1 ? slanted : -slanted)
           : look & 1 ? (int2)(straight, 0)
                      : (int2)(0, straight);
}

// Most vectors are far from the border and from any edge, and this finds out quickly.
static inline bool is_plain(global const uchar *plane, plane_size size, int radius, int x, int y) {
    if (min(x, y) < radius || x + LANES + radius > size.width || y + radius >= size.height)
        return false;
    global const uchar *centre = plane + y * size.stride + x;
    ucharv other = 0;
#pragma unroll
    for (int look = 0; look < LOOKS; look++) {
        const int offset = look_step(look, radius).y * size.stride + look_step(look, radius).x;
        other |= (loadv(centre + offset) ^ loadv(centre)) | (loadv(centre - offset) ^ loadv(centre));
    }
    return !any_lane(convert_intv(other) != 0);
}

static inline surroundings look_round(global const uchar *plane, plane_size size, int radius, int x, int y) {
    surroundings found = {(intv)0, (intv)0};
    const intv own = load_bytes(plane + y * size.stride + x);
#pragma unroll 1
    for (int look = 0; look < LOOKS; look++) {
        const int2 step = look_step(look, radius);
        const intv ahead = own ^ bytes_at(plane, size, x + step.x, y + step.y);
        const intv behind = own ^ bytes_at(plane, size, x - step.x, y - step.y);
        found.edge |= ahead | behind;
        found.thin |= ahead & behind;
    }
    return found;
}

// The middle of a part that soft zones from both sides would swallow, leaving no pure colour to sample.
static inline intv is_spine(global const uchar *mask, plane_size size, int scale, int x, int y) {
    intv spine = -1;
#pragma unroll 1
    for (int far = 0; far < 2; far++) {
        const surroundings found = look_round(mask, size, scale * (far ? SPINE_REACH : SPINE_DEPTH), x, y);
        spine &= far ? found.thin != 0 : found.edge == 0;
    }
    return spine;
}

// The colour changes evenly across the pixel, as it does within a blurred edge and seldom within a texture.
static inline intv is_on_slope(global const uint *pixels, plane_size size, int x, int y) {
    const colourv own = colour_of(words_at(pixels, size, x, y));
    floatv rise = 0.0f;
#pragma unroll 1
    for (int down = 0; down < 2; down++) {
        const colourv ahead = minus(colour_of(words_at(pixels, size, x + 1 - down, y + down)), own);
        const colourv behind = minus(own, colour_of(words_at(pixels, size, x - 1 + down, y - down)));
        rise += dot_of(ahead, behind) - 0.5f * dot_of(minus(ahead, behind), minus(ahead, behind));
    }
    return rise > LEAST_SLOPE * LEAST_SLOPE;
}

// Makes a trimap: the mask, but unknown in each of these places. Any plane but the mask may be null.
// - where softness reaches SOFT, and within `radius` of the mask's edge
// - on slopes of `pixels` in a spine, or up to RAMP_DEPTH further inside: a cut tends to lie at the outer end of a ramp
// - where `mixed` is LIKELY, and where `marks` reach 128
// Pixels stay known if `labels` decide them, or if they lie at an edge of the photo's own `opacity`.
// `scale` is the number of pixels to one of the probe's.
kernel void mark_unknown(plane_size size, global const uint *pixels, global const uchar *mask,
                         global const uchar *labels, global const uchar *opacity, int radius, plane_size nodes,
                         global const uchar *softness, int scale, global const uchar *mixed, global const uchar *marks,
                         global uchar *trimap) {
    const int y = get_global_id(1), row = y * size.stride;
    FOR_EACH_VECTOR (x, size.width) {
        const intv known = load_bytes(mask + row + x);
        const intv open = labels ? is_between(load_bytes(labels + row + x)) : (intv)-1;
        intv unknown = 0, thin = 0;
        if (softness && any_lane(open)) {
            unknown = softness_at(softness, nodes, CELL * scale, x, y) >= SOFT;
            intv spine = 0, within_ramp = 0;
            if (any_lane(unknown & known != 0))
                spine = unknown & known != 0 & is_spine(mask, size, scale, x, y);
            unknown &= ~spine;
            if (!is_plain(mask, size, radius, x, y)) {
                const surroundings near = look_round(mask, size, radius, x, y);
                thin = near.thin & known & ~unknown;
                unknown |= near.edge != 0;
            }
            if (pixels && !is_plain(mask, size, radius + RAMP_DEPTH, x, y))
                within_ramp = known != 0 & look_round(mask, size, radius + RAMP_DEPTH, x, y).edge != 0;
            if (pixels && any_lane(spine | within_ramp))
                unknown |= (spine | within_ramp) & is_on_slope(pixels, size, x, y);
        }
        if (mixed)
            unknown |= load_bytes(mixed + row + x) >= LIKELY;
        if (marks)
            unknown |= load_bytes(marks + row + x) >= 128;
        if (opacity && any_lane(unknown))
            unknown &= look_round(opacity, size, radius, x, y).edge == 0;
        store_bytes(unknown & open ? (thin != 0 ? (intv)THIN : (intv)UNKNOWN) : known, trimap + row + x);
    }
}
