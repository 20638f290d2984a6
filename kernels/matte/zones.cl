// Deciding where alpha is unknown.
#include "matte/band.cl"

#define SOFT 4            // of 255: the softness from which alpha is unknown
#define LEAST_SLOPE 10.0f // levels a pixel
#define SPINE_DEPTH 12    // pixels
#define SPINE_REACH 40
#define LIKELY 40 // of 255: the probability of a mixed pixel from which it is unknown

// Whether the softness, interpolated between nodes, reaches SOFT. A vector lies between three of them at most.
static inline intv is_soft(global const uchar *softness, zoning by, int x, int y) {
    const int spacing = NODE_SPACING << by.halvings;
    global const uchar *above =
        softness + (y >> by.halvings) / NODE_SPACING * by.node_stride + (x >> by.halvings) / NODE_SPACING;
    global const uchar *below = above + by.node_stride;
    if ((above[0] | above[1] | above[2] | below[0] | below[1] | below[2]) < SOFT)
        return 0;
    const float down = (float)(y & (spacing - 1)) / spacing;
    const floatv across = convert_floatv((x & (spacing - 1)) + lane_numbers()) * (1.0f / spacing);
    floatv sum = 0.0f;
#pragma unroll
    for (int k = 0; k < 3; k++)
        sum += at_least(1.0f - fabs(across - (float)k), 0.0f) * (above[k] + down * (below[k] - above[k]));
    return sum >= (float)SOFT;
}

static inline intv is_mixed(global const uchar *mixed, zoning by, int x, int y) {
    global const uchar *row = mixed + (y >> by.halvings) * by.mixed_stride;
    if (!any_lane(load_bytes(row + (x >> by.halvings) / LANES * LANES) >= LIKELY))
        return 0;
    return gather_bytes(row, (x + lane_numbers()) >> by.halvings) >= LIKELY;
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

// Makes a trimap: the mask, but unknown in each of these places. Planes may be null, but a radius needs `calm`.
// - where softness reaches SOFT, and within the radius of the mask's edge
// - on slopes of `pixels` in a spine, or up to RAMP_DEPTH further inside: a cut tends to lie at the outer end of a ramp
// - where `mixed` is LIKELY, and where `marks` reach 128
// Pixels stay known if `labels` decide them, or if they lie at an edge of the photo's own `opacity`.
kernel void mark_unknown(plane_size size, zoning by, global const uint *pixels, global const uchar *mask,
                         global const uchar *calm, global const uchar *labels, global const uchar *opacity,
                         global const uchar *softness, global const uchar *mixed, global const uchar *marks,
                         global uchar *trimap) {
    const int y = get_global_id(1), row = y * size.stride;
    FOR_EACH_VECTOR (x, size.width) {
        const intv known = load_bytes(mask + row + x), inside = known != 0;
        const intv open = labels ? is_between(load_bytes(labels + row + x)) : (intv)-1;
        if (!any_lane(open)) {
            store_bytes(known, trimap + row + x);
            continue;
        }
        intv unknown = softness ? is_soft(softness, by, x, y) : (intv)0, thin = 0, unknown_on_slope = 0;
        if (any_lane(unknown & inside)) {
            unknown_on_slope = unknown & inside & is_spine(mask, size, 1 << by.halvings, x, y);
            unknown &= ~unknown_on_slope;
        }
        if (by.radius && calm_at(calm, size, x, y) == UNKNOWN) {
            const surroundings near = look_round(mask, size, by.radius, x, y);
            thin = near.thin & known & ~unknown;
            unknown |= near.edge != 0;
            if (pixels && any_lane(inside & ~unknown))
                unknown_on_slope |= inside & (look_round(mask, size, by.radius + RAMP_DEPTH, x, y).edge != 0);
        }
        if (pixels && any_lane(unknown_on_slope))
            unknown |= unknown_on_slope & is_on_slope(pixels, size, x, y);
        if (mixed)
            unknown |= is_mixed(mixed, by, x, y);
        if (marks)
            unknown |= load_bytes(marks + row + x) >= 128;
        if (opacity && any_lane(unknown))
            unknown &= look_round(opacity, size, max(by.radius, 1), x, y).edge == 0;
        store_bytes(unknown & open ? (thin != 0 ? (intv)THIN : (intv)UNKNOWN) : known, trimap + row + x);
    }
}
