// Carrying a mask to a finer level, where only pixels near its edge, or of a colour that contradicts it, are free.
#include "gmm/density.cl"
#include "segment/cut.cl"

// Neighbours are sampled this far each way, in steps of 2.
#define REACH 4

// The compressed log ratio of the pair of mixtures, at the middle of each bin of colours.
kernel void tabulate_colours(global const gmm_model *models, global float *table) {
    FOR_EACH_VECTOR (i, 1 << 2 * TABLE_BITS) {
        const int start = get_global_id(1) << 2 * TABLE_BITS | i;
        floatv point[3], ratio = 0.0f;
#pragma unroll
        for (int c = 0; c < 3; c++)
            point[c] = (convert_floatv(start + lane_numbers() >> c * TABLE_BITS & (1 << TABLE_BITS) - 1) + 0.5f) *
                       (256 >> TABLE_BITS);
#pragma unroll 1
        for (int side = 0; side < 2; side++)
            ratio = gmm_nll(models + 1 - side, point, 3) - ratio;
        storev(compressed(ratio), table + start);
    }
}

INLINE floatv colour_evidence(global const float *table, uintv pixels) {
    const uint drop = 8 - TABLE_BITS, keep = (1 << TABLE_BITS) - 1;
    return gather_floats(table, as_intv(pixels >> drop & keep | (pixels >> 8 + drop & keep) << TABLE_BITS |
                                        (pixels >> 16 + drop & keep) << 2 * TABLE_BITS));
}

INLINE intv contradicts(floatv evidence, intv guess, float sure) {
    return (guess < LABEL_UNDECIDED ? evidence : -evidence) > sure;
}

// The value of all coarse pixels under a tile and round it, or LABEL_UNDECIDED if they differ.
INLINE int common_value(global const uchar *coarse, plane_size size, grid_map map, int left, int top) {
    const int x0 = clamp((int)((left - REACH) * map.scale_x + map.offset_x), 0, size.width - 1);
    const int x1 = clamp((int)((left + TILE + REACH) * map.scale_x + map.offset_x), 0, size.width - 1);
    const int y0 = clamp((int)((top - REACH) * map.scale_y + map.offset_y), 0, size.height - 1);
    const int y1 = clamp((int)((top + TILE + REACH) * map.scale_y + map.offset_y), 0, size.height - 1);
    const int value = coarse[y0 * size.stride + x0];
    intv differs = 0;
    for (int y = y0; y <= y1; y++)
        for (int x = x0; x <= x1; x += LANES)
            differs |= bytes_at(coarse, size, x, y) != value & x + lane_numbers() <= x1;
    return any_lane(differs) ? LABEL_UNDECIDED : value;
}

// An item a tile. `guess` is the coarse mask interpolated, `mask` that rounded, and `busy` says which tiles to solve.
kernel void enlarge_mask(global const uchar *coarse, plane_size coarse_size, grid_map map, plane_size size,
                         global const uint *pixels, global const uchar *labels, global const float *table, float sure,
                         global uchar *guess, global uchar *mask, global uchar *busy) {
    const int columns = size.stride / TILE, tile = get_global_id(0);
    const int left = tile % columns * TILE, top = tile / columns * TILE;
    if (top >= size.height)
        return;
    const int common = common_value(coarse, coarse_size, map, left, top);
    intv open = 0, suspect = 0;
    for (int y = top; y < min(top + TILE, size.height); y++) {
        for (int x = left; x < left + TILE; x += LANES) {
            const int at = y * size.stride + x;
            const intv label = x + lane_numbers() < size.width ? load_bytes(labels + at) : (intv)LABEL_BACKGROUND;
            intv value = common;
            if (common == LABEL_UNDECIDED)
                value = convert_intv(interpolate_bytes(coarse, footprint_of(map, coarse_size, x, y)) + 0.5f);
            value = keep_labels(value, label);
            store_bytes(value, guess + at);
            store_bytes(value >= LABEL_UNDECIDED & LABEL_FOREGROUND, mask + at);
            open |= label == LABEL_UNDECIDED;
            if (common != LABEL_UNDECIDED && any_lane(label == LABEL_UNDECIDED))
                suspect |=
                    label == LABEL_UNDECIDED & contradicts(colour_evidence(table, loadv(pixels + at)), value, sure);
        }
    }
    busy[tile] = any_lane(common == LABEL_UNDECIDED ? open : suspect);
}

kernel void pose_level(plane_size size, global const int *tiles, global const uint *pixels, global const uchar *labels,
                       global const uchar *guess, global const float *table, global const float *planes,
                       plane_size draft_size, grid_map to_draft, float threshold, edge_weights weights,
                       global uchar *mask, global float *evidence) {
    FOR_EACH_VECTOR (index, TILE_AREA) {
        const int2 pixel = tile_pixel(tiles, size, index);
        if (pixel.y >= size.height)
            continue;
        const int at = pixel.y * size.stride + pixel.x;
        const colour own = colour_of(loadv(pixels + at));
        // The guess in the neighbourhood: plainly, and where the colour is like this pixel's.
        floatv around = 0.0f, like_foreground = 1e-2f, like_background = 1e-2f;
#pragma unroll 1
        for (int tap = 0; tap < (REACH + 1) * (REACH + 1); tap++) {
            const int x = pixel.x + tap % (REACH + 1) * 2 - REACH, y = pixel.y + tap / (REACH + 1) * 2 - REACH;
            const floatv share = convert_floatv(bytes_at(guess, size, x, y)) * (1.0f / 255.0f);
            const floatv distance = squared_distance(own, colour_of(words_at(pixels, size, x, y)));
            const floatv likeness = 1.0f / (1.0f + distance * (1.0f / (weights.bandwidth * weights.bandwidth)));
            around += share * (2.0f / ((REACH + 1) * (REACH + 1))) - 1.0f / ((REACH + 1) * (REACH + 1));
            like_foreground += likeness * at_least(2.0f * share - 1.0f, 0.0f);
            like_background += likeness * at_least(1.0f - 2.0f * share, 0.0f);
        }
        const intv coarse = load_bytes(guess + at);
        const floatv by_colour = colour_evidence(table, loadv(pixels + at));
        const floatv score = interpolate_floats(planes + plane_start(draft_size, PLANE_SCORE),
                                                footprint_of(to_draft, draft_size, pixel.x, pixel.y));
        floatv total = weights.coarse * (convert_floatv(coarse) / 127.5f - 1.0f) + weights.around * around +
                       weights.alike * fast_log(like_foreground / like_background) + weights.colour * by_colour +
                       weights.score * bounded(score - threshold, 3.0f);
        const intv suspect = contradicts(by_colour, coarse, weights.sure);
        total = suspect ? by_colour : total;
        const intv far_from_edge = fabs(around) > 0.99f & (around > 0.0f) == (coarse >= LABEL_UNDECIDED);
        intv state =
            far_from_edge ? coarse >= LABEL_UNDECIDED & LABEL_FOREGROUND : first_decision(total, weights.certain);
        state = suspect ? (intv)LABEL_UNDECIDED : state;
        storev(total, evidence + get_global_id(1) * TILE_AREA + index);
        store_bytes(keep_labels(state, load_bytes(labels + at)), mask + at);
    }
}
