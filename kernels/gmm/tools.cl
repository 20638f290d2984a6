// What only the public calls need: laying out a caller's samples, picking means, and adding up scores.
#include "gmm/model.h"
#include "gmm/partial.cl"

#define CANDIDATES 1024
#define TRIALS 3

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
                                : packed    ? (float)((((global const uint *)values)[at] >> (8 * i)) & 255)
                                            : values[at * dims + i];
            valid &= (fabs(value) <= 1e12f);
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
    value = (value ^ (value >> 15)) * 0x85ebca6bu;
    return value ^ (value >> 13);
}

// One sample from each of up to CANDIDATES equal runs.
static inline uint candidate(uint number, uint count) {
    if (count <= CANDIDATES)
        return number;
    return (ulong)number * count / CANDIDATES + scramble(number) % (count / CANDIDATES);
}

typedef struct candidates {
    global const float *planes, *weights;
    uint count, stride, size; // of the set, and of the candidates
    int dims;
    local float *costs; // weight x squared distance to the nearest mean so far; before the first, the weight alone
} candidates;

static inline float weight_of(const candidates *all, uint c) {
    return all->weights ? all->weights[candidate(c, all->count)] : 1;
}

// The total cost with one more mean at sample `pick`.
static inline float cost_with(const candidates *all, uint pick, bool is_first, bool keep) {
    float total = 0;
    for (uint c = 0; c < all->size; c++) {
        const uint at = candidate(c, all->count);
        float square = 0;
        for (int i = 0; i < all->dims; i++) {
            global const float *plane = all->planes + (size_t)i * all->stride;
            square += (plane[at] - plane[pick]) * (plane[at] - plane[pick]);
        }
        const float cost = min(square * weight_of(all, c), is_first ? MAXFLOAT : all->costs[c]);
        if (keep)
            all->costs[c] = cost;
        total += cost;
    }
    return total;
}

// A sample, with odds in proportion to its cost.
static inline uint draw(const candidates *all, uint number) {
    float total = 0;
    uint pick = 0;
    for (uint c = 0; c < all->size; c++) {
        total += all->costs[c];
        if ((scramble(number * CANDIDATES + c) >> 8) * 0x1p-24f * total < all->costs[c])
            pick = c;
    }
    return candidate(pick, all->count);
}

// Greedy k-means++: the best of a few draws.
static inline uint spread_pick(const candidates *all, int k) {
    for (uint c = 0; k == 0 && c < all->size; c++)
        all->costs[c] = weight_of(all, c);
    float least = INFINITY;
    uint best = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const uint pick = draw(all, k * TRIALS + trial);
        const float cost = cost_with(all, pick, k == 0, false);
        best = cost < least ? pick : best;
        least = min(cost, least);
    }
    cost_with(all, best, k == 0, true);
    return best;
}

// A group of one item for each mixture.
kernel void gmm_pick(global const float *planes, global const float *weights, global const uint *counts, uint stride,
                     int dims, int size, int spread, float variance, global gmm_model *models) {
    local float costs[CANDIDATES];
    const size_t set = get_global_id(0);
    const uint count = counts[set];
    global gmm_component *components = models[set].components;
    planes += set * dims * stride;
    const candidates all = {
        planes, weights ? weights + set * stride : 0, count, stride, min(count, (uint)CANDIDATES), dims, costs};
    for (int k = 0; k < size; k++) {
        const uint pick = spread ? spread_pick(&all, k) : (ulong)k * (max(count, 1u) - 1) / max(size - 1, 1);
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
