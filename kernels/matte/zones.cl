// Deciding where alpha is unknown.
//
// Softness is the share of the pixels round a node of a coarse grid that lie clear of the mask and yet have some
// alpha. Hair and blur have such pixels; a hard edge has none. Pixels inside the mask do not count, since a sheen or a
// shadow there looks like a mixture too.
#include "matte/plane.cl"

#define FAINT 20  // the most alpha that counts as none
#define WINDOW 12 // pixels to either side of a node
#define SOFT 5.0f // of 255: the softness from which alpha is unknown
#define LIKELY 40 // of 255: the probability of a mixed pixel from which it is unknown

// Raises each node to the softness round it, from 0 to 255. `core` is 0 clear of the mask.
kernel void measure_softness(extent size, global const uchar *alpha, global const uchar *core, extent nodes,
                             global uchar *softness) {
    const int row = get_global_id(1);
    for (int column = get_global_id(0); column < nodes.width; column += get_global_size(0)) {
        intv count = 0;
#pragma nounroll
        for (int x = column * CELL - WINDOW; x < column * CELL + WINDOW; x += LANES)
#pragma nounroll
            for (int y = row * CELL - WINDOW; y < row * CELL + WINDOW; y++)
                count -= convert_intv(bytes_near(core, size, x, y) == (uchar)0 &
                                      bytes_near(alpha, size, x, y) > (uchar)FAINT) &
                         x + lane_numbers() < column * CELL + WINDOW;
        global uchar *node = softness + row * stride_of(nodes) + column;
        *node = max((int)*node, (int)(sum_lanes(convert_floatv(count)) * (255.0f / (4 * WINDOW * WINDOW))));
    }
}

// Bilinear. `spacing` is a multiple of CELL, so a vector lies between three nodes at most.
static inline floatv softness_at(global const uchar *softness, extent nodes, int spacing, int x, int y) {
    global const uchar *first = softness + y / spacing * stride_of(nodes) + x / spacing;
    const float down = (float)(y % spacing) / spacing;
    const floatv across = convert_floatv(x % spacing + lane_numbers()) * (1.0f / spacing);
    floatv sum = 0.0f;
#pragma unroll
    for (int k = 0; k < 3; k++)
        sum += at_least(1.0f - fabs(across - (float)k), 0.0f) *
               (first[k] + down * (first[k + stride_of(nodes)] - first[k]));
    return sum;
}

// Each is non-zero in the lanes where it holds.
typedef struct surroundings {
    ucharv edge; // another value lies to one side
    ucharv thin; // and to the opposite side
} surroundings;

// Looks in eight directions, at three distances up to `radius`.
static inline surroundings look_round(global const uchar *plane, extent size, int radius, int x, int y) {
    const ucharv own = BYTES_AT(plane + y * stride_of(size) + x);
    surroundings found = {(ucharv)0, (ucharv)0};
#pragma nounroll
    for (int look = 0; look < 12; look++) {
        const int straight = 1 + look / 4 * (radius - 1) / 2, slanted = (straight * 3 + 2) / 4;
        const int dx = look & 2 ? slanted : look & 1 ? straight : 0;
        const int dy = look & 2 ? (look & 1 ? slanted : -slanted) : look & 1 ? 0 : straight;
        const ucharv ahead = own ^ bytes_near(plane, size, x + dx, y + dy),
                     behind = own ^ bytes_near(plane, size, x - dx, y - dy);
        found.edge |= ahead | behind;
        found.thin |= ahead & behind;
    }
    return found;
}

// Makes a trimap: the mask, but unknown in each of these places. Any plane but the mask may be null.
// - where softness reaches SOFT, and within `radius` of the mask's edge
// - where `mixed` is LIKELY, and where `marks` reach 128
// Pixels stay known if `labels` decide them, or if they lie at an edge of the photo's own `opacity`.
kernel void mark_unknown(extent size, global const uchar *mask, global const uchar *labels, global const uchar *opacity,
                         int radius, extent nodes, global const uchar *softness, int spacing, global const uchar *mixed,
                         global const uchar *marks, global uchar *trimap) {
    const int y = get_global_id(1), row = y * stride_of(size);
    FOR_EACH_VECTOR (x, size.width) {
        const intv known = ints_at(mask + row + x);
        const intv open = labels ? is_between(ints_at(labels + row + x)) : (intv)-1;
        intv unknown = 0, thin = 0;
        if (softness && any_of(open)) {
            const surroundings near = look_round(mask, size, radius, x, y);
            unknown = softness_at(softness, nodes, spacing, x, y) >= SOFT;
            thin = convert_intv(near.thin) & known & ~unknown;
            unknown |= convert_intv(near.edge) != 0;
        }
        if (mixed)
            unknown |= ints_at(mixed + row + x) >= LIKELY;
        if (marks)
            unknown |= ints_at(marks + row + x) >= 128;
        if (opacity && any_of(unknown))
            unknown &= convert_intv(look_round(opacity, size, radius, x, y).edge) == 0;
        BYTES_AT(trimap + row + x) = convert_ucharv(unknown & open ? (thin != 0 ? (intv)THIN : (intv)UNKNOWN) : known);
    }
}
