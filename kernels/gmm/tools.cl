// What only the public calls need: laying out a caller's samples, picking means, and adding up scores.
#include "gmm/model.h"
#include "gmm/partial.cl"

#define CANDIDATES 1024

// Fills the set's planes, with zeros up to `stride`. `first_invalid` gets the lowest index of a bad value or weight.
kernel void gmm_import(global const float *values, global const float *weights, int count, int packed, int dims,
                       int set, uint stride, int chunk, global float *planes, global float *weight_planes,
                       global uint *first_invalid) {
    const size_t first = get_global_id(0) * chunk;
    for (size_t at = first; at < min(first + chunk, (size_t)stride); at++) {
        const float weight = at >= count ? 0 : weights ? weights[at] : 1;
        bool valid = weight >= 0 && weight < INFINITY;
        for (int i = 0; i < dims; i++) {
            const float value = at >= count ? 0
                                : packed    ? (float)(((global const uint *)values)[at] >> 8 * i & 255)
                                            : values[at * dims + i];
            valid &= fabs(value) <= 1e12f;
            planes[((size_t)set * dims + i) * stride + at] = value;
        }
        if (weight_planes)
            weight_planes[(size_t)set * stride + at] = weight;
        if (!valid)
            atomic_min(first_invalid + set, (uint)at);
    }
}

static inline uint scramble(uint value) {
    value = (value + 1) * 0x9e3779b9u;
    value = (value ^ value >> 15) * 0x85ebca6bu;
    return value ^ value >> 13;
}

// One sample from each of up to CANDIDATES equal runs.
static inline uint candidate(uint number, uint count) {
    if (count <= CANDIDATES)
        return number;
    return (ulong)number * count / CANDIDATES + scramble(number) % (count / CANDIDATES);
}

// The k-means++ draw: a candidate's odds are its weight times its squared distance to the nearest earlier mean.
// `nearest` carries those distances from one call to the next.
static inline uint draw_mean(global const float *planes, global const float *weights, uint count, uint stride, int dims,
                             global const gmm_component *components, int k, local float *nearest) {
    float total = 0;
    uint pick = 0;
    for (uint c = 0; c < min(count, (uint)CANDIDATES); c++) {
        const uint at = candidate(c, count);
        float square = k == 0;
        for (int i = 0; i < dims && k > 0; i++) {
            const float offset = planes[(size_t)i * stride + at] - components[k - 1].mean[i];
            square += offset * offset;
        }
        nearest[c] = k < 2 ? square : min(nearest[c], square);
        const float odds = nearest[c] * (weights ? weights[at] : 1);
        total += odds;
        if ((scramble(k * CANDIDATES + c) >> 8) * 0x1p-24f * total < odds)
            pick = at;
    }
    return pick;
}

// A group of one item for each mixture.
kernel void gmm_pick(global const float *planes, global const float *weights, global const uint *counts, uint stride,
                     int dims, int size, int spread, float variance, global gmm_model *models) {
    local float nearest[CANDIDATES];
    const size_t set = get_global_id(0);
    const uint count = counts[set];
    global gmm_component *components = models[set].components;
    planes += set * dims * stride;
    weights = weights ? weights + set * stride : 0;
    for (int k = 0; k < size; k++) {
        const uint pick = spread ? draw_mean(planes, weights, count, stride, dims, components, k, nearest)
                                 : (ulong)k * (max(count, 1u) - 1) / max(size - 1, 1);
        reset_component(components + k, 1.0f / size, variance, dims);
        for (int i = 0; i < dims; i++)
            components[k].mean[i] = planes[(size_t)i * stride + pick];
    }
}

// An item sums `length` scores of one row of one plane; the host adds the pieces in double.
kernel void gmm_total(global const float *scores, ulong offset, ulong step, int stride, int width, int length,
                      global const float *weights, ulong weight_offset, global float *pieces) {
    const int across = (width + length - 1) / length, first = get_global_id(0) * length;
    const size_t y = get_global_id(1), plane = get_global_id(2);
    if (get_global_id(0) >= across)
        return;
    global const uint *row = (global const uint *)scores + offset + plane * step + y * stride;
    floatv sum = 0.0f;
    for (int x = first; x < min(first + length, width); x += LANES)
        sum +=
            as_floatv(load_up_to(row + x, width - x)) * (weights ? loadv(weights + weight_offset + x) : (floatv)1.0f);
    pieces[(plane * get_global_size(1) + y) * across + get_global_id(0)] = sum_lanes(sum);
}
