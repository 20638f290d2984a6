// A round over the draft's pixels: from the last scores and the mixtures to fields, to cues, to new scores.
#include "segment/colour.cl"
#include "segment/fields.cl"

#define SAMPLED_SCORE 0.5f // the mixtures learn from pixels that are at least this sure
#define CORE_SCORE 3.0f

// FIELD_DISTANCES holds pairs: to the background, then to the foreground.
enum { TO_LABELS = 0, TO_LABELS_BY_COLOUR = 2, TO_LABELS_BY_RATIO = 4, TO_CORES = 6 };
enum { SHARE_NEAR, SHARE_FAR, SHARE_BLURRED, RATIO_NEAR, RATIO_FAR, PLACED_NEAR, PRIOR_NEAR, SHARE_SHARP };
// FIELD_COLOURS holds a weight and the weighted colour of the background, then of the foreground.
enum { LOCAL_BACKGROUND = 0, LOCAL_FOREGROUND = 4 };

INLINE floatv score_with_labels(floatv score, intv labels) {
    const floatv labelled = labels == LABEL_FOREGROUND ? (floatv)(float)LABELLED_SCORE : (floatv)(float)-LABELLED_SCORE;
    return labels == LABEL_UNDECIDED ? bounded(score, SCORE_LIMIT) : labelled;
}

INLINE void store_score(floatv score, global const uchar *labels, plane_size size, int at, global float *planes,
                        global uchar *sides) {
    score = score_with_labels(score, load_bytes(labels + at));
    storev(score, planes + plane_start(size, PLANE_SCORE) + at);
    store_bytes(label_beyond(score, SAMPLED_SCORE), sides + at);
}

// `values` has each region's score, then the search's.
kernel void paint_regions(plane_size size, global const int *owners, global const float *values, int count,
                          global const uchar *labels, global float *planes, global uchar *sides) {
    const int y = get_global_id(1);
    FOR_EACH_VECTOR (x, size.width) {
        const int at = y * size.stride + x;
        const intv owner = loadv(owners + at);
        store_score(gather_floats(values, owner), labels, size, at, planes, sides);
        storev(gather_floats(values + count, owner), planes + plane_start(size, PLANE_SEARCH) + at);
    }
}

INLINE floatv mixture_ratio(global const float *planes, plane_size size, int first_plane, int at) {
    global const float *nll = planes + plane_start(size, first_plane) + at;
    return compressed(loadv(nll) - loadv(nll + plane_start(size, 1)));
}

INLINE void weigh_colour(colour own, floatv share, floatv *values) {
    const floatv weight = squared(squared(share)) + 1e-6f;
    values[0] = weight;
    values[1] = weight * own.lightness;
    values[2] = weight * own.red;
    values[3] = weight * own.yellow;
}

kernel void seed_fields(plane_size size, global const uchar *labels, int with_places, global float *planes,
                        global float *fields) {
    const int y = get_global_id(1);
    FOR_EACH_VECTOR (x, size.width) {
        const int at = y * size.stride + x;
        const intv label = load_bytes(labels + at);
        const floatv score = loadv(planes + plane_start(size, PLANE_SCORE) + at), share = fast_sigmoid(score);
        const floatv ratio = mixture_ratio(planes, size, PLANE_NLL, at);
        storev(ratio, planes + plane_start(size, PLANE_RATIO) + at);

        floatv values[FIELD_WIDTH];
#pragma unroll
        for (int i = 0; i < TO_CORES; i++)
            values[i] = distance_seed(label == (i % 2 ? LABEL_FOREGROUND : LABEL_BACKGROUND));
        values[TO_CORES] = distance_seed(score < -CORE_SCORE);
        values[TO_CORES + 1] = distance_seed(score > CORE_SCORE);
        store_field(values, fields + field_index(size, FIELD_DISTANCES, x, y));

        values[SHARE_NEAR] = values[SHARE_FAR] = values[SHARE_BLURRED] = values[SHARE_SHARP] = share;
        values[RATIO_NEAR] = values[RATIO_FAR] = ratio;
        values[PLACED_NEAR] = with_places ? mixture_ratio(planes, size, PLANE_PLACED_NLL, at) : (floatv)0.0f;
        values[PRIOR_NEAR] = loadv(planes + plane_start(size, PLANE_PRIOR) + at);
        store_field(values, fields + field_index(size, FIELD_SCORES, x, y));

        const colour own = draft_colour(planes, size, at);
        weigh_colour(own, 1.0f - share, values + LOCAL_BACKGROUND);
        weigh_colour(own, share, values + LOCAL_FOREGROUND);
        store_field(values, fields + field_index(size, FIELD_COLOURS, x, y));
    }
}

// From -1 at the background to 1 at the foreground.
INLINE floatv relative_distance(const floatv *pair) {
    return (pair[0] - pair[1]) / (pair[0] + pair[1] + 1.0f);
}

INLINE colour mean_colour(const floatv *sums) {
    const floatv scale = 1.0f / sums[0];
    const colour mean = {sums[1] * scale, sums[2] * scale, sums[3] * scale};
    return mean;
}

// An item tallies every other row of a strip of CELL rows.
kernel void gauge_band(plane_size size, global const float *fields, global const uchar *labels,
                       global const float *planes, global band_tally *strips) {
    const int strip = get_global_id(0);
    if (strip * CELL >= size.height)
        return;
    floatv total = 0.0f, log_width = 0.0f, agreeing = 0.0f;
    for (int y = strip * CELL; y < (strip + 1) * CELL; y += 2) {
        for (int x = 0; x < size.width; x += LANES) {
            const int at = y * size.stride + x;
            floatv distances[FIELD_WIDTH];
            load_field(fields + field_index(size, FIELD_DISTANCES, x, y), distances);
            const floatv width = 1.0f + distances[TO_LABELS] + distances[TO_LABELS + 1];
            const floatv weight = load_bytes(labels + at) == LABEL_UNDECIDED ? 1.0f / width : 0.0f;
            const intv scored = loadv(planes + plane_start(size, PLANE_SCORE) + at) > 0.0f;
            total += weight;
            log_width += weight * fast_log(width);
            agreeing += scored == (distances[TO_LABELS] > distances[TO_LABELS + 1]) ? weight : 0.0f;
        }
    }
    strips[strip] = (band_tally){sum_lanes(total), sum_lanes(log_width), sum_lanes(agreeing)};
}

// A band that was traced along the outline has the outline near its middle, which then says more than colour does.
typedef struct band_shape {
    floatv width, centred;
} band_shape;

INLINE band_shape shape_of_band(global const band_tally *strips, plane_size size) {
    band_tally all = {1e-6f, 0.0f, 0.0f};
    for (int strip = 0; strips && strip < size.height / CELL; strip++) {
        all.weight += strips[strip].weight;
        all.log_width += strips[strip].log_width;
        all.agreeing += strips[strip].agreeing;
    }
    const band_shape shape = {fast_exp(all.log_width / all.weight),
                              1.0f / (1.0f + squared(10.0f * (1.0f - all.agreeing / all.weight)))};
    return shape;
}

INLINE void distance_cues(global const float *field, band_shape band, floatv *cues) {
    floatv distances[FIELD_WIDTH];
    load_field(field, distances);
    const floatv unevenness = (1.0f + distances[TO_LABELS] + distances[TO_LABELS + 1]) / band.width - 1.0f;
    cues[PIXEL_CORE_GEODESIC] = relative_distance(distances + TO_CORES);
    cues[PIXEL_COLOUR_GEODESIC] = relative_distance(distances + TO_LABELS_BY_COLOUR);
    cues[PIXEL_RATIO_GEODESIC] = relative_distance(distances + TO_LABELS_BY_RATIO);
    cues[PIXEL_DISTANCE] = relative_distance(distances + TO_LABELS);
    cues[PIXEL_DEPTH] = bounded(fast_log((2.0f * distances[TO_LABELS] + 1.0f) / band.width), 1.5f);
    cues[PIXEL_CENTRED_DISTANCE] = band.centred * cues[PIXEL_DISTANCE];
    cues[PIXEL_CENTRED_WHERE_EVEN] = cues[PIXEL_CENTRED_DISTANCE] / (1.0f + 4.0f * squared(unevenness));
}

// Returns the smoothed prior.
INLINE floatv smoothed_cues(global const float *field, floatv *cues) {
    floatv smoothed[FIELD_WIDTH];
    load_field(field, smoothed);
    cues[PIXEL_PREVIOUS_SHARP] = log_odds(smoothed[SHARE_SHARP], 0.005f);
    cues[PIXEL_PREVIOUS_NEAR] = log_odds(smoothed[SHARE_NEAR], 0.005f);
    cues[PIXEL_PREVIOUS_FAR] = log_odds(smoothed[SHARE_FAR], 0.005f);
    cues[PIXEL_PREVIOUS_BLURRED] = log_odds(smoothed[SHARE_BLURRED], 0.005f);
    cues[PIXEL_COLOUR_NEAR] = smoothed[RATIO_NEAR];
    cues[PIXEL_COLOUR_FAR] = smoothed[RATIO_FAR];
    cues[PIXEL_PLACED_COLOUR] = smoothed[PLACED_NEAR];
    return smoothed[PRIOR_NEAR];
}

// From -1 to 1, and near 0 where the two sides are alike.
INLINE floatv local_mix(global const float *field, colour own) {
    floatv sums[FIELD_WIDTH];
    load_field(field, sums);
    const colour background = mean_colour(sums + LOCAL_BACKGROUND), foreground = mean_colour(sums + LOCAL_FOREGROUND);
    const floatv leaning = squared_distance(own, background) - squared_distance(own, foreground);
    return bounded(leaning / (squared_distance(background, foreground) + 300.0f), 1.0f);
}

// From 0 to 1, by the colour steps to the four neighbours.
INLINE floatv edge_strength(global const float *planes, plane_size size, int x, int y) {
    global const float *across = planes + plane_start(size, PLANE_STEP), *down = across + plane_start(size, 1);
    const floatv steps = loadv(across + y * size.stride + x) + floats_at(across, size, x + 1, y) +
                         loadv(down + y * size.stride + x) +
                         loadv(down + min(y + 1, size.height - 1) * size.stride + x);
    return steps / (steps + 100.0f);
}

// `strips` is null unless the hint is a band. `observed`, if given, takes a plane for each cue.
kernel void fuse_cues(plane_size size, global const float *fields, global const band_tally *strips, pixel_fusion fusion,
                      global const uchar *labels, global float *planes, global uchar *sides, global float *observed) {
    const int y = get_global_id(1);
    const band_shape band = shape_of_band(strips, size);
    FOR_EACH_VECTOR (x, size.width) {
        const int at = y * size.stride + x;
        if (!any_lane(load_bytes(labels + at) == LABEL_UNDECIDED))
            continue;
        floatv cues[PIXEL_CUES];
        distance_cues(fields + field_index(size, FIELD_DISTANCES, x, y), band, cues);
        const floatv prior = smoothed_cues(fields + field_index(size, FIELD_SCORES, x, y), cues);
        const floatv doubt = 1.0f / (1.0f + 0.25f * squared(cues[PIXEL_PREVIOUS_BLURRED]));
        cues[PIXEL_EDGE] = edge_strength(planes, size, x, y);
        cues[PIXEL_PREVIOUS] = bounded(loadv(planes + plane_start(size, PLANE_SCORE) + at), LABELLED_SCORE);
        cues[PIXEL_PREVIOUS_ON_EDGES] = cues[PIXEL_EDGE] * cues[PIXEL_PREVIOUS];
        cues[PIXEL_CENTRED_PREVIOUS] = band.centred * cues[PIXEL_PREVIOUS_NEAR];
        cues[PIXEL_SEARCH] = loadv(planes + plane_start(size, PLANE_SEARCH) + at);
        cues[PIXEL_COLOUR] = loadv(planes + plane_start(size, PLANE_RATIO) + at);
        cues[PIXEL_COLOUR_IN_DOUBT] = doubt * cues[PIXEL_COLOUR];
        cues[PIXEL_LOCAL_MIX] =
            local_mix(fields + field_index(size, FIELD_COLOURS, x, y), draft_colour(planes, size, at));
        cues[PIXEL_LOCAL_MIX_IN_DOUBT] = doubt * cues[PIXEL_LOCAL_MIX];

        floatv score = fusion.prior * prior - fusion.middle;
#pragma unroll
        for (int i = 0; i < PIXEL_CUES; i++)
            score += fusion.weights[i] * cues[i];
        store_score(score, labels, size, at, planes, sides);
        if (observed) {
#pragma unroll
            for (int i = 0; i < PIXEL_CUES; i++)
                storev(cues[i], observed + plane_start(size, i) + at);
        }
    }
}
