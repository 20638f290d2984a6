// The likelihood, the E-step and the sums for the M-step, in one pass over the samples.
//
// A group takes a tile of samples at a time. First its items divide the samples and leave the responsibilities in local
// memory. Then they divide the components, so that each holds one component's moments in registers.
#include "gmm/density.cl"
#include "gmm/group.cl"

typedef struct sample_tile {
    global const floatv *planes;  // from the tile's first vector
    global const floatv *weights; // likewise, or null
    size_t stride;                // in vectors
    int samples, vectors;         // that remain, and that the tile holds
    int size;                     // components
    local floatv *shares;         // [component][vector], not normalised; then a row of weight / their sum
} sample_tile;

// Returns this item's part of the weighted NLL.
SPECIALISED float share_out(sample_tile tile, global const gmm_component *components, int dims) {
    floatv nll = 0.0f;
    FOR_EACH_IN_GROUP (v, tile.vectors) {
        floatv point[GMM_WIDE], highest = -MAXFLOAT, sum = 0.0f;
        FOR_EACH_DIMENSION (i, 0, dims)
            point[i] = tile.planes[i * tile.stride + v];
        local floatv *shares = tile.shares + v;
        for (int k = 0; k < tile.size; k++) {
            const floatv term = component_log2(components + k, point, dims);
            shares[k * tile.vectors] = term;
            highest = at_least(term, highest);
        }
        for (int k = 0; k < tile.size; k++) {
            const floatv share = relative_density(shares[k * tile.vectors] - highest);
            shares[k * tile.vectors] = share;
            sum += share;
        }
        const floatv given = tile.weights ? tile.weights[v] : (floatv)1.0f;
        const floatv weight = (v * LANES + lane_numbers() < tile.samples) ? given : (floatv)0.0f;
        shares[tile.size * tile.vectors] = weight / sum;
        nll -= weight * (M_LN2_F * highest + fast_log(sum));
    }
    return sum_lanes(nll);
}

// Adds component k's moments over every `slices`-th vector to `sums`, whose elements lie `jobs` apart.
SPECIALISED void add_moments(sample_tile tile, global const float *mean, int k, int slice, int slices,
                             local float *sums, int jobs, int dims) {
    floatv count = 0.0f, first[GMM_WIDE] = {0}, second[GMM_TRIANGLE(GMM_WIDE)] = {0};
    for (int v = slice; v < tile.vectors; v += slices) {
        const floatv share = tile.shares[k * tile.vectors + v] * tile.shares[tile.size * tile.vectors + v];
        floatv offset[GMM_WIDE];
        count += share;
        FOR_EACH_DIMENSION (i, 0, dims) {
            offset[i] = tile.planes[i * tile.stride + v] - mean[i];
            const floatv weighted = share * offset[i];
            first[i] += weighted;
            FOR_EACH_DIMENSION (j, FIRST_COLUMN(i), i + 1)
                second[GMM_AT(i, j)] += weighted * offset[j];
        }
    }
    sums[0] += sum_lanes(count);
    FOR_EACH_DIMENSION (i, 0, dims) {
        sums[(1 + i) * jobs] += sum_lanes(first[i]);
        FOR_EACH_DIMENSION (j, FIRST_COLUMN(i), i + 1)
            sums[(1 + dims + GMM_AT(i, j)) * jobs] += sum_lanes(second[GMM_AT(i, j)]);
    }
}

static inline float sum_of(local const float *values, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

// `partials` is [mixture][component and moment, then the NLL][group].
kernel void gmm_expect(global const floatv *planes, global const floatv *weights, global const uint *counts,
                       uint stride, global const gmm_model *models, gmm_step step, int tile_vectors,
                       local floatv *shares, local float *sums, global float *partials) {
    const size_t set = get_global_id(1);
    global const gmm_model *model = models + set;
    const int count = counts[set], vectors = (count + LANES - 1) / LANES;
    if (count < step.components || (step.iteration > 0 && model->converged))
        return;

    const int moments = GMM_MOMENTS(step.dims), slices = max(GROUP_SIZE / step.size, 1), jobs = slices * step.size;
    FOR_EACH_IN_GROUP (i, moments * jobs)
        sums[i] = 0;
    sample_tile tile = {.stride = stride / LANES, .size = step.size, .shares = shares};
    const bool is_narrow = GMM_NARROW == GMM_WIDE || step.dims == GMM_NARROW;
    float nll = 0;
    for (int first = get_group_id(0) * tile_vectors; first < vectors; first += step.groups * tile_vectors) {
        tile.planes = planes + set * step.dims * tile.stride + first;
        tile.weights = weights ? weights + set * tile.stride + first : 0;
        tile.samples = count - first * LANES;
        tile.vectors = min(tile_vectors, vectors - first);
        nll +=
            is_narrow ? share_out(tile, model->components, GMM_NARROW) : share_out(tile, model->components, GMM_WIDE);
        group_barrier();
        FOR_EACH_IN_GROUP (job, jobs) {
            const int k = job / slices;
            global const float *mean = model->components[k].mean;
            if (is_narrow)
                add_moments(tile, mean, k, job % slices, slices, sums + job, jobs, GMM_NARROW);
            else
                add_moments(tile, mean, k, job % slices, slices, sums + job, jobs, GMM_WIDE);
        }
        group_barrier();
    }

    local float *nlls = sums + moments * jobs;
    nlls[GROUP_ITEM] = nll;
    group_barrier();
    const int values = step.size * moments + 1;
    FOR_EACH_IN_GROUP (i, values)
        partials[(set * values + i) * step.groups + get_group_id(0)] =
            i == values - 1 ? sum_of(nlls, GROUP_SIZE)
                            : sum_of(sums + (i % moments) * jobs + (i / moments) * slices, slices);
}
