// Carrying a mask to a finer level, where only pixels near its edge, or of a colour that contradicts it, are free.
#include "gmm/density.cl"
#include "segment/cut.cl"
#include "segment/team.cl"

// Neighbours are sampled this far each way, in steps of 2.
#define REACH 4
#define TAPS (REACH + 1)
#define ALIKE_COLOUR 15.0f // a distance
#define SURE_COLOUR 2.2f   // evidence from which a pixel may contradict the coarser level: a ratio of 3,000
#define CERTAIN_TOTAL 2.0f

// A tile's rows are more streams than a CPU follows by itself.
#if ON_CPU && (defined(__x86_64__) || defined(__aarch64__))
#define FETCH_AHEAD(address) __builtin_prefetch((const void *)(size_t)(address))
#else
#define FETCH_AHEAD(address)
#endif

// A byte of a mask, from -1 to 1.
INLINE floatv side_of(intv guess) {
    return convert_floatv(guess) * (2.0f / 255.0f) - 1.0f;
}

// Thin parts that the draft blurred away end up in light components of the other side, so those are left out.
#define LEAST_WEIGHT 0.03f
// The log2 density that the foreground has at least, since thin parts may be of any colour.
#define ANY_COLOUR -30.0f

// The log2 density of the likeliest component.
INLINE floatv likeliest(global const gmm_model *model, const floatv *point, float least_weight) {
    floatv highest = -1e6f;
#pragma unroll 1
    for (int k = 0; k < model->size; k++)
        if (model->components[k].weight >= least_weight)
            highest = at_least(component_log2(model->components + k, point, 3), highest);
    return highest;
}

// The compressed log ratio of the pair of mixtures, at the middle of each bin of colours.
kernel void tabulate_colours(global const gmm_model *models, int seek_thin_parts, global float *table) {
    const float least_weight = seek_thin_parts ? LEAST_WEIGHT : 0.0f;
    FOR_EACH_VECTOR (i, TABLE_STEPS * TABLE_STEPS) {
        const int start = get_global_id(1) * TABLE_STEPS * TABLE_STEPS + i;
        floatv point[3];
#pragma unroll
        for (int c = 0; c < 3; c++)
            point[c] = (convert_floatv(((start + lane_numbers()) >> (c * TABLE_BITS)) & (TABLE_STEPS - 1)) + 0.5f) *
                       (256 / TABLE_STEPS);
        floatv foreground = likeliest(models + 1, point, least_weight);
        if (seek_thin_parts)
            foreground = at_least(foreground, ANY_COLOUR);
        const floatv ratio = M_LN2_F * (foreground - likeliest(models, point, least_weight));
        storev(compressed(ratio), table + start);
    }
}

INLINE floatv colour_evidence(global const float *table, uintv pixels) {
    uintv bin = 0u;
#pragma unroll
    for (int c = 0; c < 3; c++)
        bin |= ((pixels >> (8 * c + 8 - TABLE_BITS)) & (uint)(TABLE_STEPS - 1)) << (c * TABLE_BITS);
    return gather_floats(table, as_intv(bin));
}

INLINE intv contradicts(floatv evidence, intv guess) {
    return (guess < LABEL_UNDECIDED ? evidence : -evidence) > SURE_COLOUR;
}

// The value of all coarse pixels under a tile and round it, or LABEL_UNDECIDED if they differ.
INLINE int common_value(global const uchar *coarse, plane_size size, grid_map map, int left, int top,
                        local floatv *shared) {
    const int x0 = clamp((int)((left - REACH) * map.scale_x + map.offset_x), 0, size.width - 1);
    const int x1 = clamp((int)((left + TILE + REACH) * map.scale_x + map.offset_x), 0, size.width - 1);
    const int y0 = clamp((int)((top - REACH) * map.scale_y + map.offset_y), 0, size.height - 1);
    const int y1 = clamp((int)((top + TILE + REACH) * map.scale_y + map.offset_y), 0, size.height - 1);
    const int value = coarse[y0 * size.stride + x0];
    intv differs = 0;
    for (int y = y0 + MEMBER; y <= y1; y += MEMBERS)
        for (int x = x0; x <= x1; x += LANES)
            differs |= (bytes_at(coarse, size, x, y) != value) & (x + lane_numbers() <= x1);
    return team_any(differs, shared) ? LABEL_UNDECIDED : value;
}

// A team a tile. `guess` is the coarse mask interpolated, `mask` that rounded, and `busy` says which tiles to solve.
kernel void enlarge_mask(global const uchar *coarse, plane_size coarse_size, grid_map map, plane_size size,
                         global const uint *pixels, global const uchar *labels, global const float *table,
                         global uchar *guess, global uchar *mask, global uchar *busy) {
    local floatv shared[LARGEST_TEAM];
    const int columns = size.stride / TILE, tile = get_group_id(0);
    const int left = tile % columns * TILE, top = tile / columns * TILE;
    const int common = common_value(coarse, coarse_size, map, left, top, shared);
    intv open = 0, suspect = 0;
    for (int index = MEMBER * LANES; index < TILE * min(TILE, size.height - top); index += MEMBERS * LANES) {
        const int x = left + index % TILE, y = top + index / TILE, at = y * size.stride + x;
        FETCH_AHEAD(labels + at + 128);
        FETCH_AHEAD(guess + at + 128);
        FETCH_AHEAD(mask + at + 128);
        const intv label = x + lane_numbers() < size.width ? load_bytes(labels + at) : (intv)LABEL_BACKGROUND;
        intv value = common;
        if (common == LABEL_UNDECIDED)
            value = convert_intv(interpolate_bytes(coarse, footprint_of(map, coarse_size, x, y)) + 0.5f);
        value = keep_labels(value, label);
        store_bytes(value, guess + at);
        store_bytes((value >= LABEL_UNDECIDED) & LABEL_FOREGROUND, mask + at);
        open |= label == LABEL_UNDECIDED;
        if (common != LABEL_UNDECIDED && any_lane(label == LABEL_UNDECIDED)) {
            FETCH_AHEAD(pixels + at + 2 * TILE);
            suspect |= (label == LABEL_UNDECIDED) & contradicts(colour_evidence(table, loadv(pixels + at)), value);
        }
    }
    const bool is_busy = team_any(common == LABEL_UNDECIDED ? open : suspect, shared);
    if (MEMBER == 0)
        busy[tile] = is_busy;
}

// The guess round a pixel.
typedef struct neighbourhood {
    floatv side;  // its mean, from -1 to 1
    floatv alike; // the log-odds of foreground among the neighbours of the pixel's colour
} neighbourhood;

INLINE neighbourhood look_around(global const uint *pixels, global const uchar *guess, plane_size size, int2 pixel) {
    const colour own = colour_of(loadv(pixels + pixel.y * size.stride + pixel.x));
    floatv sides = 0.0f, like_foreground = 1e-2f, like_background = 1e-2f;
#pragma unroll 1
    for (int tap = 0; tap < TAPS * TAPS; tap++) {
        const int x = pixel.x + tap % TAPS * 2 - REACH, y = pixel.y + tap / TAPS * 2 - REACH;
        const floatv side = side_of(bytes_at(guess, size, x, y));
        const floatv distance = squared_distance(own, colour_of(words_at(pixels, size, x, y)));
        const floatv likeness = 1.0f / (1.0f + distance * (1.0f / (ALIKE_COLOUR * ALIKE_COLOUR)));
        sides += side;
        like_foreground += likeness * at_least(side, 0.0f);
        like_background += likeness * at_least(-side, 0.0f);
    }
    const neighbourhood around = {sides / (TAPS * TAPS), fast_log(like_foreground / like_background)};
    return around;
}

// Without `use_scores`, the guess stands in for the draft's score. Colour never contradicts a correction.
kernel void pose_level(plane_size size, global const int *tiles, global const uint *pixels, global const uchar *labels,
                       global const uchar *guess, global const float *table, global const float *planes,
                       plane_size draft_size, grid_map to_draft, int use_scores, float threshold, global uchar *mask,
                       global float *evidence) {
    FOR_EACH_VECTOR (index, TILE_AREA) {
        const int2 pixel = tile_pixel(tiles, size, index);
        if (pixel.y >= size.height)
            continue;
        const int at = pixel.y * size.stride + pixel.x;
        const intv coarse = load_bytes(guess + at), inside = coarse >= LABEL_UNDECIDED;
        const neighbourhood around = look_around(pixels, guess, size, pixel);
        const floatv by_colour = colour_evidence(table, loadv(pixels + at));
        const footprint from = footprint_of(to_draft, draft_size, pixel.x, pixel.y);
        floatv score = side_of(coarse);
        if (use_scores)
            score = bounded(interpolate_floats(planes + plane_start(draft_size, PLANE_SCORE), from) - threshold, 3.0f);
        intv suspect = contradicts(by_colour, coarse);
        if (any_lane(suspect))
            suspect &= interpolate_floats(planes + plane_start(draft_size, PLANE_CORRECTED), from) == 0.0f;
        const floatv total =
            0.5f * (side_of(coarse) + around.side + around.alike + score) + 0.3f * bounded(by_colour, 3.0f);
        const intv far_from_edge = (inside ? around.side : -around.side) > 0.99f;
        const intv state = far_from_edge ? inside & LABEL_FOREGROUND : label_beyond(total, CERTAIN_TOTAL);
        storev(suspect ? by_colour : total, evidence + get_global_id(1) * TILE_AREA + index);
        store_bytes(keep_labels(suspect ? (intv)LABEL_UNDECIDED : state, load_bytes(labels + at)), mask + at);
    }
}
