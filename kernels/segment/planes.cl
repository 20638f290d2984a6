// Reading the solver's planes: points between pixels, labels and log-odds.
#include "compute/planes.cl"
#include "segment/shared.h"

// The four pixels round each of a vector of points, for bilinear interpolation.
typedef struct footprint {
    intv left, right;
    int top, bottom; // the offsets of the rows
    floatv across;
    float down;
} footprint;

INLINE footprint footprint_of(grid_map map, plane_size size, int x, int y) {
    const floatv u = within(convert_floatv(x + lane_numbers()) * map.scale_x + map.offset_x, 0.0f, size.width - 1.0f);
    const float v = clamp(y * map.scale_y + map.offset_y, 0.0f, size.height - 1.0f);
    footprint at;
    at.left = convert_intv(u);
    at.right = clamp_ints(at.left + 1, 0, size.width - 1);
    at.top = (int)v * size.stride;
    at.bottom = min((int)v + 1, size.height - 1) * size.stride;
    at.across = u - convert_floatv(at.left);
    at.down = v - (int)v;
    return at;
}

// Corners 0 to 3 in reading order.
INLINE intv corner_index(footprint at, int corner) {
    return (corner & 1 ? at.right : at.left) + (corner & 2 ? at.bottom : at.top);
}

INLINE floatv corner_weight(footprint at, int corner) {
    return (corner & 1 ? at.across : 1.0f - at.across) * (corner & 2 ? at.down : 1.0f - at.down);
}

INLINE floatv interpolate_floats(global const float *plane, footprint at) {
    floatv sum = 0.0f;
#pragma unroll 1
    for (int corner = 0; corner < 4; corner++)
        sum += corner_weight(at, corner) * gather_floats(plane, corner_index(at, corner));
    return sum;
}

INLINE floatv interpolate_bytes(global const uchar *plane, footprint at) {
    floatv sum = 0.0f;
#pragma unroll 1
    for (int corner = 0; corner < 4; corner++)
        sum += corner_weight(at, corner) * convert_floatv(gather_bytes(plane, corner_index(at, corner)));
    return sum;
}

// `values` where the labels are undecided, else the labels.
INLINE intv keep_labels(intv values, intv labels) {
    return labels == LABEL_UNDECIDED ? values : labels;
}

// Merges the labels of the pixels under a coarser one: any label wins over none, and opposite ones cancel.
INLINE intv merge_labels(intv any_background, intv any_foreground) {
    const intv label = any_foreground ? (intv)LABEL_FOREGROUND : (intv)LABEL_BACKGROUND;
    return any_background == any_foreground ? (intv)LABEL_UNDECIDED : label;
}

// The side of each score that is further than `margin` from 0.
INLINE intv label_beyond(floatv score, float margin) {
    return merge_labels(-score > margin, score > margin);
}

// The elements of a draft's plane.
INLINE int plane_start(plane_size size, int plane) {
    return plane * size.stride * size.height;
}

INLINE floatv log_odds(floatv share, float margin) {
    return fast_log((at_least(share, 0.0f) + margin) / (at_least(1.0f - share, 0.0f) + margin));
}

// sign(x) log(1 + |x|)
INLINE floatv compressed(floatv value) {
    const floatv size = fast_log(1.0f + fabs(value));
    return value < 0.0f ? -size : size;
}
