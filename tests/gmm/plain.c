#include "gmm/plain.h"

#include <math.h>

enum { D = CUTOUT_GMM_MAX_DIMENSIONS, K = CUTOUT_GMM_MAX_COMPONENTS };

// log(weight x density), by Gaussian elimination on the covariance beside the offset.
static double log_term(const cutout_gaussian *component, const float *point, int dimensions) {
    double rows[D][D + 1] = {{0}}, result = log((double)component->weight);
    for (int i = 0; i < dimensions; i++) {
        for (int j = 0; j < dimensions; j++)
            rows[i][j] = component->covariance[i][j];
        rows[i][D] = (double)point[i] - component->mean[i];
    }
    for (int i = 0; i < dimensions; i++) {
        result -= (log(2 * M_PI * rows[i][i]) + rows[i][D] * rows[i][D] / rows[i][i]) / 2;
        for (int below = i + 1; below < dimensions; below++)
            for (int j = D; j >= i; j--)
                rows[below][j] -= rows[below][i] / rows[i][i] * rows[i][j];
    }
    return result;
}

static double log_sum(cutout_gmm_shape shape, const cutout_gaussian *components, const float *point, double terms[K]) {
    double highest = -INFINITY, sum = 0;
    for (int k = 0; k < shape.components; k++) {
        terms[k] = log_term(&components[k], point, shape.dimensions);
        highest = fmax(highest, terms[k]);
    }
    for (int k = 0; k < shape.components; k++)
        sum += exp(terms[k] - highest);
    return highest + log(sum);
}

double plain_nll(cutout_gmm_shape shape, const cutout_gaussian *components, const float *point) {
    double terms[K];
    return -log_sum(shape, components, point, terms);
}

typedef struct raw_moments {
    double count, first[D], second[D][D];
} raw_moments;

static void add_point(raw_moments *moments, const float *point, double share, int dimensions) {
    moments->count += share;
    for (int i = 0; i < dimensions; i++) {
        moments->first[i] += share * point[i];
        for (int j = 0; j < dimensions; j++)
            moments->second[i][j] += share * point[i] * point[j];
    }
}

static cutout_gaussian estimate(cutout_gmm_shape shape, const raw_moments *sums, double total, double variance_floor) {
    cutout_gaussian component = {.weight = (float)(sums->count / total)};
    for (int i = 0; i < shape.dimensions; i++) {
        component.mean[i] = (float)(sums->first[i] / sums->count);
        for (int j = 0; j < shape.dimensions; j++) {
            const double centred = (sums->second[i][j] - sums->first[i] * sums->first[j] / sums->count) / sums->count;
            component.covariance[i][j] = (float)(i == j ? centred + variance_floor : shape.diagonal ? 0 : centred);
        }
    }
    return component;
}

void plain_step(cutout_gmm_shape shape, cutout_gaussian *components, const float *rows, const float *weights,
                size_t count, double variance_floor) {
    raw_moments sums[K] = {{0}};
    double total = 0, terms[K];
    for (size_t n = 0; n < count; n++, rows += shape.dimensions) {
        const double weight = weights ? weights[n] : 1, whole = log_sum(shape, components, rows, terms);
        total += weight;
        for (int k = 0; k < shape.components; k++)
            add_point(&sums[k], rows, weight * exp(terms[k] - whole), shape.dimensions);
    }
    for (int k = 0; k < shape.components; k++)
        components[k] = estimate(shape, &sums[k], total, variance_floor);
}
