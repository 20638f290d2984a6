// Sweeps along the rows or columns of a field, there and back. In FIELD_DISTANCES they relax geodesic distances,
// d = min(d, d' + cost); in the others they are a recursive edge-aware filter (Gastal and Oliveira, 2011),
// v = mix(v, v', 1 / (1 + cost)^2).
#include "segment/fields.cl"

// Each step waits for the last, so an item keeps other work in flight: on a CPU all values of several lines, and on a
// GPU the loads of several steps of one value of one line.
#if ON_CPU
#define LINES SWEEP_BLOCK
#define AHEAD 1
#define SLICES 1
typedef float8 slice;
#define slice_of(values, index) vload8(0, values)
#else
#define LINES 1
#define AHEAD SWEEP_BLOCK
#define SLICES FIELD_WIDTH
typedef float slice;
#define slice_of(values, index) values[index]
#endif

// An item's lines, and how far apart their elements lie in the field and in the draft's planes.
typedef struct lines {
    global slice *values;
    global const float *steps, *ratios;
    int length, along, across, plane_along, plane_across;
    slice plain, by_colour, by_ratio;
} lines;

// Of the step from `position` - 1 to `position`.
INLINE slice step_cost(lines of, int line, int position, bool is_distance) {
    const int at = clamp(position, 1, of.length - 1) * of.plane_along + line * of.plane_across;
    const slice cost = of.plain + of.by_colour * of.steps[at];
    return is_distance ? cost + of.by_ratio * fabs(of.ratios[at] - of.ratios[at - of.plane_along]) : cost;
}

INLINE slice advanced(slice before, slice value, slice cost, bool is_distance) {
    if (is_distance)
        return before + cost < value ? before + cost : value;
    return value + (before - value) * (1.0f / ((1.0f + cost) * (1.0f + cost)));
}

INLINE void sweep(lines of, bool is_distance) {
    slice carried[LINES];
#pragma unroll
    for (int line = 0; line < LINES; line++)
        carried[line] = of.values[line * of.across];
#pragma unroll 1
    for (int done = 0; done < 2 * of.length; done += AHEAD) {
        const int back = done >= of.length, direction = back ? -1 : 1, first = back ? 2 * of.length - 1 - done : done;
#pragma unroll
        for (int line = 0; line < LINES; line++) {
            global slice *values = of.values + first * of.along + line * of.across;
            slice value[AHEAD], cost[AHEAD];
#pragma unroll
            for (int i = 0; i < AHEAD; i++) {
                value[i] = values[i * direction * of.along];
                cost[i] = step_cost(of, line, first + i * direction + back, is_distance);
            }
#pragma unroll
            for (int i = 0; i < AHEAD; i++)
                values[i * direction * of.along] = carried[line] =
                    advanced(carried[line], value[i], cost[i], is_distance);
        }
    }
}

kernel void sweep_fields(plane_size size, global const float *planes, field_costs costs, int down,
                         global float *fields) {
    const int field = get_global_id(1), part = get_global_id(0) % SLICES, line = get_global_id(0) / SLICES * LINES;
    if (line >= (down ? size.width : size.height))
        return;
    const int row = (size.width + FIELD_PADDING) * SLICES;
    const int across = down ? SLICES : row, plane_across = down ? 1 : size.stride;
    const lines own = {
        .values = (global slice *)(fields + field_index(size, field, 0, 0)) + line * across + part,
        .steps = planes + plane_start(size, PLANE_STEP + down) + line * plane_across,
        .ratios = planes + plane_start(size, PLANE_RATIO) + line * plane_across,
        .length = down ? size.height : size.width,
        .along = down ? row : SLICES,
        .across = across,
        .plane_along = down ? size.stride : 1,
        .plane_across = plane_across,
        .plain = slice_of(costs.of[field].plain, part),
        .by_colour = slice_of(costs.of[field].colour, part),
        .by_ratio = slice_of(costs.ratio, part),
    };
    if (field == FIELD_DISTANCES)
        sweep(own, true);
    else
        sweep(own, false);
}
