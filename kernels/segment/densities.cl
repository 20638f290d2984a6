// Sums over all regions j of weights[j][column] x likeness(i, j), for each region i. Close neighbours count less,
// since they are alike whatever side they are on.
#include "segment/team.cl"

// In cells: densities discount regions this close, and local ones also those this far.
#define CLOSE 1.5f
#define LOCALITY 8.0f

// A CPU has too few registers for the points and the sums at once, so it takes them in turns, for this many regions.
#define BATCH (ON_CPU ? 32 : 1)

// Adds a batch of regions to one half of the columns.
INLINE void add_batch(floatv *sums, global const float *weights, const floatv *likenesses, int count) {
#pragma unroll 1
    for (int k = 0; k < count; k++)
#pragma unroll
        for (int column = 0; column < FIRST_LOCAL_COLUMN; column++)
            sums[column] += weights[k * DENSITY_COLUMNS + column] * likenesses[k];
}

// A team a vector of regions i. `points` has a plane for each part of a point, and `out` one for each result.
kernel void sum_densities(global const float *points, int count, int stride, global const float *weights,
                          int local_only, global float *out) {
    local floatv shared[LARGEST_TEAM];
    const int i = get_group_id(0) * LANES;
    floatv own[POINT_INSIDE], sums[DENSITY_RESULTS], least = MAXFLOAT;
#pragma unroll
    for (int d = 0; d < POINT_INSIDE; d++)
        own[d] = loadv(points + d * stride + i);
#pragma unroll
    for (int column = 0; column < DENSITY_COLUMNS; column++)
        sums[column] = 0.0f;
    for (int first = MEMBER * BATCH; first < count; first += MEMBERS * BATCH) {
        const int size = min(BATCH, count - first);
        floatv nearby[BATCH], anywhere[BATCH];
#pragma unroll 1
        for (int k = 0; k < size; k++) {
            global const float *other = points + first + k;
            floatv unlike = 1.0f, apart = 0.0f;
#pragma unroll
            for (int d = 0; d < DESCRIPTOR_SIZE; d++)
                unlike += squared(own[d] - other[d * stride]);
#pragma unroll
            for (int d = POINT_X; d < POINT_INSIDE; d++)
                apart += squared(own[d] - other[d * stride]);
            least = at_most(unlike + other[POINT_INSIDE * stride], least);
            const floatv fading = squared(1.0f + apart / (LOCALITY * LOCALITY));
            nearby[k] = apart / (squared(squared(unlike)) * ((apart + CLOSE * CLOSE) * fading));
            anywhere[k] = nearby[k] * fading;
        }
        if (!local_only)
            add_batch(sums, weights + first * DENSITY_COLUMNS, anywhere, size);
        add_batch(sums + FIRST_LOCAL_COLUMN, weights + first * DENSITY_COLUMNS + FIRST_LOCAL_COLUMN, nearby, size);
    }
#pragma unroll
    for (int column = 0; column < DENSITY_COLUMNS; column++)
        sums[column] = team_sums(sums[column], shared);
    sums[LIKEST_OUTSIDE] = 1.0f / team_minima(least, shared);
    if (MEMBER > 0)
        return;
#pragma unroll
    for (int column = 0; column < DENSITY_RESULTS; column++)
        storev(sums[column], out + column * stride + i);
}
