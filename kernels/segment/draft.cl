// Making the draft: the part of the photo that matters, at the size where the decisions are made.
#include "segment/colour.cl"

// What transparent pixels hide is often the subject itself, so they show as magenta, which little else is.
#define NOTHING 0xff00ffu

// `map` leads to a level that is at most twice as fine, so that every label of it is seen.
kernel void resample(global const uint *level, global const uchar *level_labels, plane_size level_size, grid_map map,
                     global const uchar *prior, plane_size prior_size, grid_map prior_map, plane_size size,
                     global uint *pixels, global uchar *labels, global float *planes) {
    const int y = get_global_id(1);
    FOR_EACH_VECTOR (x, size.width) {
        const footprint from = footprint_of(map, level_size, x, y);
        floatv red = 0.0f, green = 0.0f, blue = 0.0f;
        intv background = 0, foreground = 0;
#pragma unroll 1
        for (int corner = 0; corner < 4; corner++) {
            const uintv stored = gather_words(level, corner_index(from, corner));
            const uintv pixel = stored < 0x1000000u ? (uintv)NOTHING : stored;
            const intv label = gather_bytes(level_labels, corner_index(from, corner));
            const floatv weight = corner_weight(from, corner);
            red += weight * channel_of(pixel, 0);
            green += weight * channel_of(pixel, 1);
            blue += weight * channel_of(pixel, 2);
            background |= label == LABEL_BACKGROUND;
            foreground |= label == LABEL_FOREGROUND;
        }
        const int at = y * size.stride + x;
        const colour mean = opponent(red, green, blue);
        storev(pack_colour(red, green, blue), pixels + at);
        store_bytes(merge_labels(background, foreground), labels + at);
        storev(mean.lightness, planes + plane_start(size, PLANE_COLOUR) + at);
        storev(mean.red, planes + plane_start(size, PLANE_COLOUR + 1) + at);
        storev(mean.yellow, planes + plane_start(size, PLANE_COLOUR + 2) + at);
        floatv belief = 0.0f;
        if (prior)
            belief = log_odds(interpolate_bytes(prior, footprint_of(prior_map, prior_size, x, y)) / 255.0f, 0.02f);
        storev((floatv)0.0f, planes + plane_start(size, PLANE_CORRECTED) + at);
        storev(belief, planes + plane_start(size, PLANE_PRIOR) + at);
    }
}

kernel void measure_steps(plane_size size, global float *planes) {
    const int y = get_global_id(1);
    FOR_EACH_VECTOR (x, size.width) {
        floatv left = 0.0f, above = 0.0f;
#pragma unroll 1
        for (int channel = 0; channel < 3; channel++) {
            global const float *plane = planes + plane_start(size, PLANE_COLOUR + channel);
            const floatv here = loadv(plane + y * size.stride + x);
            left += squared(here - floats_at(plane, size, x - 1, y));
            above += squared(here - loadv(plane + max(y - 1, 0) * size.stride + x));
        }
        storev(sqrt(left), planes + plane_start(size, PLANE_STEP) + y * size.stride + x);
        storev(sqrt(above), planes + plane_start(size, PLANE_STEP + 1) + y * size.stride + x);
    }
}
