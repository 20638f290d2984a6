// Sweeps along the rows or columns of a field, there and back. In FIELD_DISTANCES they relax geodesic distances,
// d = min(d, d' + cost); in the others they are a recursive edge-aware filter (Gastal and Oliveira, 2011),
// v = mix(v, v', 1 / (1 + cost)^2).
#include "segment/fields.cl"

// A block is 8 independent loads. A CPU item takes all values of 8 lines, a GPU item 8 steps of one value of one line.
#define BLOCK 8
#if ON_CPU
#define LINES BLOCK
#define SLICES 1
typedef float8 slice;
#define slice_of(values, index) vload8(0, values)
#else
#define LINES 1
#define SLICES FIELD_WIDTH
typedef float slice;
#define slice_of(values, index) values[index]
#endif

kernel void sweep_fields(plane_size size, global const float *planes, field_costs costs, int down,
                         global float *fields) {
    const int field = get_global_id(1), part = get_global_id(0) % SLICES, line = get_global_id(0) / SLICES * LINES;
    const int length = down ? size.height : size.width;
    if (line >= (down ? size.width : size.height))
        return;
    const slice plain = slice_of(costs.of[field].plain, part), by_colour = slice_of(costs.of[field].colour, part),
                by_ratio = slice_of(costs.of[field].ratio, part);
    const int row = (size.width + FIELD_PADDING) * SLICES;
    const int along = down ? row : SLICES, across = down ? SLICES : row;
    const int plane_along = down ? size.stride : 1, plane_across = down ? 1 : size.stride;
    global slice *values = (global slice *)(fields + field_index(size, field, 0, 0)) + line * across + part;
    global const float *steps = planes + plane_start(size, PLANE_STEP + down) + line * plane_across;
    global const float *ratios = planes + plane_start(size, PLANE_RATIO) + line * plane_across;

    slice carried[LINES];
#pragma unroll
    for (int i = 0; i < LINES; i++)
        carried[i] = values[i * across];
#pragma unroll 1
    for (int done = 0; done < 2 * length; done += BLOCK / LINES) {
        const int back = done >= length, direction = back ? -1 : 1, first = back ? 2 * length - 1 - done : done;
        slice value[BLOCK], cost[BLOCK];
#pragma unroll
        for (int i = 0; i < BLOCK; i++) {
            const int position = first + i / LINES * direction;
            const int step = clamp(position + back, 1, length - 1) * plane_along + i % LINES * plane_across;
            value[i] = values[position * along + i % LINES * across];
            cost[i] = plain + by_colour * steps[step] + by_ratio * fabs(ratios[step] - ratios[step - plane_along]);
        }
#pragma unroll
        for (int i = 0; i < BLOCK; i++) {
            const slice before = carried[i % LINES];
            if (field == FIELD_DISTANCES)
                value[i] = before + cost[i] < value[i] ? before + cost[i] : value[i];
            else
                value[i] += (before - value[i]) / ((1.0f + cost[i]) * (1.0f + cost[i]));
            carried[i % LINES] = value[i];
            values[(first + i / LINES * direction) * along + i % LINES * across] = value[i];
        }
    }
}
