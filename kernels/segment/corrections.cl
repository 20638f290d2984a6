// Spreading the corrections that a mask contradicts.
#include "segment/fields.cl"

// A correction gives a score of PUSH, less FADING for each unit of distance and RESISTANCE times the score against it.
#define PUSH 8.0f
#define FADING 10.0f
#define RESISTANCE 1.5f
#define MOST_RESISTING 3.5f // a score; the user knows better than a surer one

// Pairs of distances, each to the background and then to the foreground.
enum { TO_CONTRADICTED = 0, TO_CORRECTIONS = 2 };

// A brush that is set on an edge slips over it by a pixel or two, so only the middle of such a mark spreads. A pixel is
// on the rim of its mark if the mark's centre of mass, within RIM_WINDOW pixels, is more than OFF_CENTRE away.
#define RIM_WINDOW 4
#define OFF_CENTRE 1.2f

// On the rim of a mark that lies partly where the mask agrees with it.
static inline intv may_have_slipped(plane_size size, global const uchar *labels, global const uchar *corrections,
                                    global const uchar *mask, intv label, int x, int y) {
    intv count = 0, across = 0, down = 0, agreed = 0;
#pragma unroll 1
    for (int v = -RIM_WINDOW; v <= RIM_WINDOW; v++)
#pragma unroll 1
        for (int u = -RIM_WINDOW; u <= RIM_WINDOW; u++) {
            const intv marked =
                (bytes_at(corrections, size, x + u, y + v) == label) & (bytes_at(labels, size, x + u, y + v) != label);
            count += marked & 1;
            across += marked & u;
            down += marked & v;
            agreed |= marked & (bytes_at(mask, size, x + u, y + v) == label);
        }
    return agreed & (convert_floatv(across * across + down * down) > squared(OFF_CENTRE * convert_floatv(count)));
}

kernel void seed_corrections(plane_size size, global const uchar *labels, global const uchar *corrections,
                             global const uchar *mask, global float *fields) {
    const int y = get_global_id(1);
    FOR_EACH_VECTOR (x, size.width) {
        const int at = y * size.stride + x;
        const intv label = load_bytes(corrections + at), is_new = label != load_bytes(labels + at);
        intv spreads = is_new & (label != load_bytes(mask + at));
        if (any_lane(spreads))
            spreads &= ~may_have_slipped(size, labels, corrections, mask, label, x, y);
        floatv values[FIELD_WIDTH] = {0};
#pragma unroll
        for (int side = 0; side < 2; side++) {
            const intv on_side = is_new & (label == (side ? LABEL_FOREGROUND : LABEL_BACKGROUND));
            values[TO_CONTRADICTED + side] = distance_seed(on_side & spreads);
            values[TO_CORRECTIONS + side] = distance_seed(on_side);
        }
        store_field(values, fields + field_index(size, FIELD_DISTANCES, x, y));
    }
}

// A correction moves only the pixels that are nearer to it than to any correction of the other side.
kernel void spread_corrections(plane_size size, global const float *fields, float threshold, global float *planes) {
    const int y = get_global_id(1);
    FOR_EACH_VECTOR (x, size.width) {
        global float *scores = planes + plane_start(size, PLANE_SCORE) + y * size.stride + x;
        floatv distances[FIELD_WIDTH];
        load_field(fields + field_index(size, FIELD_DISTANCES, x, y), distances);
        const floatv before = loadv(scores) - threshold;
        floatv after = before;
#pragma unroll
        for (int side = 0; side < 2; side++) {
            const float sign = side ? 1.0f : -1.0f;
            const floatv distance = distances[TO_CONTRADICTED + side];
            const floatv pushed =
                PUSH - FADING * distance + RESISTANCE * at_least(at_most(sign * before, 0.0f), -MOST_RESISTING);
            const intv reached = (distance < PUSH / FADING) & (distance < distances[TO_CORRECTIONS + 1 - side]);
            after = reached ? sign * at_least(sign * before, pushed) : after;
        }
        storev(after + threshold, scores);
        storev(after != before ? (floatv)1.0f : (floatv)0.0f,
               planes + plane_start(size, PLANE_CORRECTED) + y * size.stride + x);
    }
}
