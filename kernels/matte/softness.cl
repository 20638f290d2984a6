// How soft an edge is: the share of telling pixels round each node of a coarse grid, in a probe's alpha.
//
// Two kinds tell, both clear of the mask's edge:
// - wisps: alpha outside the mask that stands out from its neighbours', as a hair's does;
// - ramps: alpha that differs from the mask and rises evenly, unlike a pale texture's. A shadow or a sheen beside a
//   hard edge can look like that too, so sharp steps nearby count against them.
#include "matte/plane.cl"

#define WISP 20 // levels of alpha
#define RAMP 30
#define STEP 190 // across four pixels
#define LEAST_RISE 20u
#define RISE_TO_A_BEND 4u
#define RAMP_WEIGHT 2 // against a wisp
#define RAMPS_TO_A_STEP 3
#define WINDOW 2 // squares to either side of a node

// A byte each tells of a wisp, a ramp and a step, so that sums count all three.
static inline intv signs_of_softness(global const uchar *alpha, plane_size size, intv side, int x, int y) {
    intv near[5];
#pragma unroll 1
    for (int k = 0; k < 5; k++)
        near[k] = bytes_at(alpha, size, x + 2 * ((k == 1) - (k == 2)), y + 2 * ((k == 3) - (k == 4)));
    const intv wisp = (side == 0) & (near[0] - min(max(near[1], near[2]), max(near[3], near[4])) > WISP);
    const uintv rise = max(abs(near[1] - near[2]), abs(near[3] - near[4]));
    const uintv bend = max(abs(near[1] + near[2] - 2 * near[0]), abs(near[3] + near[4] - 2 * near[0]));
    const intv ramp =
        (side != UNKNOWN) & (abs(near[0] - side) > (uint)RAMP) & (rise > LEAST_RISE + RISE_TO_A_BEND * bend);
    const intv step = rise > (uint)STEP;
    return (wisp & 1) | (ramp & (1 << 8)) | (step & (1 << 16));
}

// For each square between four nodes. `core` is the mask, but unknown along its edge.
kernel void count_signs(plane_size size, global const uchar *alpha, global const uchar *core, plane_size squares,
                        global int *signs) {
    const int row = get_global_id(1), bottom = min((row + 1) * NODE_SPACING, size.height);
    for (int column = get_global_id(0); column < squares.width; column += get_global_size(0)) {
        const int right = min((column + 1) * NODE_SPACING, size.width);
        intv sum = 0;
#pragma unroll 1
        for (int x = column * NODE_SPACING / LANES * LANES; x < right; x += LANES) {
            const intv inside = (x + lane_numbers() >= column * NODE_SPACING) & (x + lane_numbers() < right);
#pragma unroll 1
            for (int y = row * NODE_SPACING; y < bottom; y++) {
                const intv side = load_bytes(core + y * size.stride + x);
                const intv differs = inside & (load_bytes(alpha + y * size.stride + x) != side);
                if (any_lane(differs))
                    sum += differs & signs_of_softness(alpha, size, side, x, y);
            }
        }
        signs[row * squares.stride + column] = sum_lanes(convert_floatv(sum));
    }
}

// Raises each node to the softness round it, from 0 to 255.
kernel void measure_softness(plane_size squares, global const int *signs, plane_size nodes, global uchar *softness) {
    const int row = get_global_id(1), side = 2 * WINDOW * NODE_SPACING;
    for (int column = get_global_id(0); column < nodes.width; column += get_global_size(0)) {
        int wisps = 0, ramps = 0;
#pragma unroll 1
        for (int k = 0; k < 4 * WINDOW * WINDOW; k++) {
            const int x = clamp(column - WINDOW + k % (2 * WINDOW), 0, squares.width - 1);
            const int y = clamp(row - WINDOW + k / (2 * WINDOW), 0, squares.height - 1);
            const int counts = signs[y * squares.stride + x];
            wisps += counts & 255;
            ramps += ((counts >> 8) & 255) - RAMPS_TO_A_STEP * (counts >> 16);
        }
        global uchar *node = softness + row * nodes.stride + column;
        *node = max((int)*node, min(max(wisps, RAMP_WEIGHT * ramps) * 255 / (side * side), 255));
    }
}
