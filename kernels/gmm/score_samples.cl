// Each sample's NLL under every mixture, for GMM_DIMS dimensions.
#include "gmm/density.cl"
#include "gmm/partial.cl"

// Row get_global_id(1) holds the samples from that number times `row_length`.
kernel void gmm_score_samples(global const float *planes, uint stride, int set, int samples, int row_length,
                              global const gmm_model *models, int count, global float *scores, ulong offset,
                              ulong step) {
    const int first = get_global_id(1) * row_length, width = min(row_length, samples - first);
    FOR_EACH_VECTOR (x, width) {
        floatv point[GMM_DIMS];
#pragma unroll
        for (int i = 0; i < GMM_DIMS; i++)
            point[i] = loadv(planes + ((size_t)set * GMM_DIMS + i) * stride + first + x);
        for (int m = 0; m < count; m++)
            store_up_to(gmm_nll(models + m, point, GMM_DIMS), scores + offset + m * step + first + x, width - x);
    }
}
