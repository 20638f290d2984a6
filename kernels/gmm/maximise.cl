// The M-step, the convergence test and the growth of a mixture by splitting: a group for each mixture.
#include "gmm/dimensions.cl"
#include "gmm/group.cl"

// Unrolling or vectorising these short loops would only slow a CPU's compiler.
#if ON_CPU
#define FOR_A_FEW(i, first, end)                                                                                       \
    _Pragma("clang loop unroll(disable) vectorize(disable)") for (int i = (first); i < (end); i++)
#else
#define FOR_A_FEW(i, first, end) for (int i = (first); i < (end); i++)
#endif

// Below this share of the samples a component is empty, and keeps its mean and covariance.
#define LEAST_WEIGHT 1e-12f

enum { POWER_ITERATIONS = 4 };

// Nearly flat over the values 0 to 255. The means differ, so that a later fit can separate them.
static inline void make_broad(global gmm_component *component, int k, gmm_step step) {
    reset_component(component, 1.0f / step.components, 80 * 80, step.dims);
    FOR_A_FEW (i, 0, step.dims)
        component->mean[i] = 127.5f + (((k >> i) & 1) ? 1 : -1) * (16 + k);
}

static inline void update_component(global gmm_component *component, local const float *moments, float total,
                                    gmm_step step) {
    const float count = moments[0];
    component->weight = count > LEAST_WEIGHT * total ? count / total : LEAST_WEIGHT;
    if (!(count > LEAST_WEIGHT * total))
        return;
    local const float *first = moments + 1, *second = first + step.dims;
    FOR_A_FEW (i, 0, step.dims) {
        const float shift = first[i] / count;
        component->mean[i] += shift;
        FOR_A_FEW (j, FIRST_COLUMN(i), i + 1) {
            const float centred = (second[GMM_AT(i, j)] - shift * first[j]) / count;
            component->covariance[GMM_AT(i, j)] = (i == j) ? max(centred, 0.0f) + step.floor : centred;
        }
    }
}

// By power iteration from the widest dimension. Leaves the principal axis in `axis`, scaled to the distance from the
// mean to the mean of either half, and returns how much splitting there would gain.
static inline float find_split(global const gmm_component *component, local float *axis, gmm_step step) {
    global const float *covariance = component->covariance;
    int widest = 0;
    FOR_A_FEW (i, 1, step.dims)
        widest = covariance[GMM_AT(i, i)] > covariance[GMM_AT(widest, widest)] ? i : widest;
    FOR_A_FEW (i, 0, step.dims)
        axis[i] = (i == widest) ? 1 : 0;
    const float unit = 1 / covariance[GMM_AT(widest, widest)];
    float norm = 1;
    FOR_A_FEW (round, 0, POWER_ITERATIONS) {
        float product[GMM_MAX_DIMS], square = 0;
        FOR_A_FEW (i, 0, step.dims) {
            float sum = 0;
            FOR_A_FEW (j, 0, step.dims)
                sum += covariance[i > j ? GMM_AT(i, j) : GMM_AT(j, i)] * axis[j];
            product[i] = sum * unit;
            square += product[i] * product[i];
        }
        norm = sqrt(square);
        FOR_A_FEW (i, 0, step.dims)
            axis[i] = product[i] / norm;
    }
    const float variance = norm / unit > step.floor ? norm / unit - step.floor : 0;
    FOR_A_FEW (i, 0, step.dims)
        axis[i] *= sqrt(M_2_PI_F * variance);
    return component->weight * variance;
}

static inline int rank_of(local const float *gains, int k, int size) {
    int rank = 0;
    FOR_A_FEW (other, 0, size)
        rank += (gains[other] > gains[k] || (gains[other] == gains[k] && other < k));
    return rank;
}

static inline void split(global gmm_component *parent, global gmm_component *child, local const float *axis, int dims) {
    parent->weight /= 2;
    child->weight = parent->weight;
    FOR_A_FEW (i, 0, dims) {
        child->mean[i] = parent->mean[i] + axis[i];
        parent->mean[i] -= axis[i];
        FOR_A_FEW (j, 0, i + 1) {
            const float narrowed = parent->covariance[GMM_AT(i, j)] - axis[i] * axis[j];
            child->covariance[GMM_AT(i, j)] = parent->covariance[GMM_AT(i, j)] = narrowed;
        }
    }
}

// Inverts the Cholesky factor. Rounding cannot push a pivot below the floor; with no floor, a covariance that is not
// positive definite leaves a peak that is not finite.
static inline void factorise(global gmm_component *component, gmm_step step) {
    float factor[GMM_TRIANGLE(GMM_MAX_DIMS)], inverse[GMM_TRIANGLE(GMM_MAX_DIMS)];
    float peak = log2(max(component->weight, LEAST_WEIGHT));
    FOR_A_FEW (i, 0, step.dims) {
        float pivot = component->covariance[GMM_AT(i, i)];
        const float least = step.floor > 0 ? max(step.floor, 1e-6f * pivot) : 0;
        FOR_A_FEW (j, 0, i) {
            float sum = component->covariance[GMM_AT(i, j)];
            FOR_A_FEW (m, 0, j)
                sum -= factor[GMM_AT(i, m)] * factor[GMM_AT(j, m)];
            factor[GMM_AT(i, j)] = sum * inverse[GMM_AT(j, j)];
            pivot -= factor[GMM_AT(i, j)] * factor[GMM_AT(i, j)];
        }
        const float scale = 1 / sqrt(max(pivot, least));
        FOR_A_FEW (j, 0, i + 1) {
            float sum = (i == j) ? 1 : 0;
            FOR_A_FEW (m, j, i)
                sum -= factor[GMM_AT(i, m)] * inverse[GMM_AT(m, j)];
            inverse[GMM_AT(i, j)] = sum * scale;
            component->whitening[GMM_AT(i, j)] = sum * scale * 0.84932180f; // sqrt(log2(e) / 2)
        }
        peak += log2(scale * 0.39894228f); // 1 / sqrt(2 pi)
    }
    component->peak = peak;
}

static inline float sum_partials(global const float4 *partials, int count) {
    float4 sum = 0;
#if !ON_CPU
#pragma unroll 16 // keeps many loads in flight
#endif
    for (int i = 0; i < count; i++)
        sum += partials[i];
    return (sum.x + sum.y) + (sum.z + sum.w);
}

static inline void record_step(global gmm_model *model, global float *history, float nll, gmm_step step) {
    model->iterations = step.iteration + 1;
    model->converged = step.iteration >= 2 && fabs(nll - model->nll) < step.tolerance;
    model->nll = nll;
    if (step.iteration >= 0)
        history[step.iteration * get_global_size(1) + get_global_id(1)] = nll;
}

kernel void gmm_maximise(global const float *planes, global const uint *counts, uint stride,
                         global const float4 *partials, gmm_step step, global gmm_model *models,
                         global float *history) {
    local float sums[GMM_MAX_COMPONENTS * GMM_MOMENTS(GMM_WIDE) + 1];
    local float axes[GMM_MAX_COMPONENTS][GMM_WIDE], gains[GMM_MAX_COMPONENTS];
    const size_t set = get_global_id(1);
    global gmm_model *model = models + set;
    global gmm_component *components = model->components;
    if (step.iteration > 0 && model->converged)
        return;

    const bool too_few = step.action != GMM_KEEP && counts[set] < step.components;
    const bool stepping = step.action == GMM_STEP && !too_few;
    const int moments = GMM_MOMENTS(step.dims), values = stepping ? step.size * moments + 1 : 0;
    FOR_EACH_IN_GROUP (i, values)
        sums[i] = sum_partials(partials + (set * values + i) * (step.groups / 4), step.groups / 4);
    group_barrier();

    float total = 0;
    for (int i = 0; i < values - 1; i += moments)
        total += sums[i];
    const bool broad = too_few || (stepping && !(total > 0));
    const bool growing = !broad && step.next_size > step.size;
    FOR_EACH_IN_GROUP (k, broad ? step.components : step.size) {
        if (broad) {
            make_broad(components + k, k, step);
        } else if (stepping) {
            update_component(components + k, sums + k * moments, total, step);
        } else if (step.action == GMM_BEGIN) {
            reset_component(components, 1, 1, step.dims);
            FOR_A_FEW (i, 0, step.dims)
                components->mean[i] = planes[(set * step.dims + i) * stride];
        }
        if (growing)
            gains[k] = find_split(components + k, axes[k], step);
    }
    group_barrier();

    FOR_EACH_IN_GROUP (k, growing ? step.size : 0) {
        const int child = step.size + rank_of(gains, k, step.size);
        if (child < step.next_size)
            split(components + k, components + child, axes[k], step.dims);
    }
    group_barrier();

    const int size = broad ? step.components : step.next_size;
    FOR_EACH_IN_GROUP (k, size)
        factorise(components + k, step);
    if (GROUP_ITEM == 0) {
        model->size = size;
        model->total_weight = total;
        record_step(model, history, total > 0 ? sums[values - 1] / total : 0, step);
    }
}
