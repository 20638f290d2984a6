// The negative log-likelihood (NLL) of vectors of points under a mixture. Pass `dims` as a constant.
#include "compute/math.cl"
#include "gmm/dimensions.cl"

#define SPECIALISED static inline __attribute__((always_inline))

// log2(weight x density)
SPECIALISED floatv component_log2(global const gmm_component *component, const floatv *point, int dims) {
    floatv offset[GMM_WIDE], result = component->peak;
    FOR_EACH_DIMENSION (i, 0, dims) {
        offset[i] = point[i] - component->mean[i];
        floatv whitened = component->whitening[GMM_AT(i, i)] * offset[i];
        FOR_EACH_DIMENSION (j, FIRST_COLUMN(i), i)
            whitened += component->whitening[GMM_AT(i, j)] * offset[j];
        result -= whitened * whitened;
    }
    return result;
}

// 2^x for x up to 0. The lower bound keeps products of the result clear of denormals, which are slow.
static inline floatv relative_density(floatv x) {
    return exp2_in_range(at_least(x, -60.0f));
}

// `point` holds a vector for each dimension: red, green and blue from 0 to 255, then x and y times their scale.
SPECIALISED floatv gmm_nll(global const gmm_model *model, const floatv *point, int dims) {
    floatv highest = component_log2(model->components, point, dims), sum = 1.0f;
    for (int k = 1; k < model->size; k++) {
        const floatv term = component_log2(model->components + k, point, dims);
        const floatv ratio = relative_density(-fabs(term - highest));
        sum = term > highest ? sum * ratio + 1.0f : sum + ratio;
        highest = at_least(term, highest);
    }
    return -M_LN2_F * highest - fast_log(sum);
}
