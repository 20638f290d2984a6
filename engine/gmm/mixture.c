// The life of a mixture, and its parameters as the caller sees them.
#include "gmm/internal.h"

#include <math.h>
#include <stdlib.h>

cutout_gmm *cutout_new_gmm(cutout_context *context, int dimensions, int components, int count, bool diagonal) {
    cutout_gmm *gmm = cutout_allocate(context, 1, sizeof *gmm);
    if (!gmm)
        return NULL;
    *gmm = (cutout_gmm){
        .context = context, .dimensions = dimensions, .components = components, .count = count, .diagonal = diagonal};
    gmm->models = cutout_buffer_create(context, (size_t)count * sizeof(gmm_model));
    return gmm;
}

cutout_status cutout_gmm_create(cutout_context *context, cutout_gmm_shape shape, cutout_gmm **gmm,
                                cutout_error *error) {
    if (!context || !gmm)
        return null_argument(context ? "gmm" : "context", error);
    *gmm = NULL;
    if (cutout_require_range(context, "dimensions", shape.dimensions, 1, GMM_MAX_DIMS) &&
        cutout_require_range(context, "components", shape.components, 1, GMM_MAX_COMPONENTS) &&
        cutout_require_range(context, "mixtures", shape.mixtures, 0, MAX_SETS))
        *gmm = cutout_new_gmm(context, shape.dimensions, shape.components, shape.mixtures ? shape.mixtures : 1,
                              shape.diagonal);
    if (cutout_failed(context)) {
        cutout_gmm_destroy(*gmm);
        *gmm = NULL;
    }
    return cutout_conclude(context, error);
}

void cutout_gmm_destroy(cutout_gmm *gmm) {
    if (!gmm)
        return;
    cutout_buffer_destroy(gmm->models);
    cutout_buffer_destroy(gmm->history);
    free(gmm);
}

gmm_model *cutout_read_models(const cutout_gmm *gmm) {
    if (!require_parameters(gmm))
        return NULL;
    gmm_model *models = cutout_allocate(gmm->context, (size_t)gmm->count, sizeof *models);
    if (models && cutout_buffer_read(gmm->models, 0, (size_t)gmm->count * sizeof *models, models))
        return models;
    free(models);
    return NULL;
}

static bool pack_component(const cutout_gmm *gmm, const cutout_gaussian *given, float total, gmm_component *packed) {
    packed->weight = given->weight / total;
    bool valid = given->weight >= 0 && isfinite(packed->weight);
    for (int i = 0; i < gmm->dimensions; i++) {
        packed->mean[i] = given->mean[i];
        valid &= isfinite(given->mean[i]) != 0;
        for (int j = gmm->diagonal ? i : 0; j <= i; j++) {
            packed->covariance[GMM_AT(i, j)] = given->covariance[i][j];
            valid &= isfinite(given->covariance[i][j]) != 0;
        }
    }
    return valid;
}

static void upload_parameters(cutout_gmm *gmm, const cutout_gaussian *components) {
    gmm_model *models = cutout_allocate(gmm->context, (size_t)gmm->count, sizeof *models);
    for (int m = 0; models && m < gmm->count; m++, components += gmm->components) {
        float total = 0;
        for (int k = 0; k < gmm->components; k++)
            total += components[k].weight;
        for (int k = 0; k < gmm->components; k++)
            if (!pack_component(gmm, &components[k], total, &models[m].components[k]))
                cutout_fail(gmm->context, CUTOUT_ERROR_DOMAIN,
                            "components[%d] must be finite, with weights that are not negative and not all zero",
                            m * gmm->components + k);
    }
    cutout_buffer_write(gmm->models, 0, (size_t)gmm->count * sizeof *models, models);
    free(models);
}

static void check_definite(const cutout_gmm *gmm) {
    gmm_model *models = cutout_read_models(gmm);
    for (int i = 0; models && i < gmm->count * gmm->components; i++)
        if (!isfinite(models[i / gmm->components].components[i % gmm->components].peak))
            cutout_fail(gmm->context, CUTOUT_ERROR_DOMAIN, "components[%d].covariance is not positive definite", i);
    free(models);
}

cutout_status cutout_gmm_set(cutout_gmm *gmm, const cutout_gaussian *components, cutout_error *error) {
    if (!gmm)
        return null_argument("gmm", error);
    if (!require(gmm->context, components, "components is null"))
        return cutout_conclude(gmm->context, error);
    // Work on a stand-in, so that a refusal leaves the old parameters.
    cutout_gmm next = *gmm;
    next.models = cutout_buffer_create(gmm->context, cutout_buffer_size(gmm->models));
    next.has_parameters = true;
    upload_parameters(&next, components);
    cutout_queue_factorising(&next);
    check_definite(&next);
    const bool accepted = !cutout_failed(gmm->context);
    cutout_buffer_destroy(accepted ? gmm->models : next.models);
    if (accepted)
        *gmm = next;
    return cutout_conclude(gmm->context, error);
}

static cutout_gaussian unpack_component(const gmm_component *packed, int dimensions) {
    cutout_gaussian component = {.weight = packed->weight};
    for (int i = 0; i < dimensions; i++) {
        component.mean[i] = packed->mean[i];
        for (int j = 0; j <= i; j++)
            component.covariance[i][j] = component.covariance[j][i] = packed->covariance[GMM_AT(i, j)];
    }
    return component;
}

cutout_status cutout_gmm_get(const cutout_gmm *gmm, cutout_gaussian *components, cutout_error *error) {
    if (!gmm)
        return null_argument("gmm", error);
    gmm_model *models = require(gmm->context, components, "components is null") ? cutout_read_models(gmm) : NULL;
    for (int i = 0; models && i < gmm->count * gmm->components; i++)
        components[i] = unpack_component(&models[i / gmm->components].components[i % gmm->components], gmm->dimensions);
    free(models);
    return cutout_conclude(gmm->context, error);
}

cutout_status cutout_gmm_history(const cutout_gmm *gmm, int mixture, float *history, cutout_error *error) {
    if (!gmm)
        return null_argument("gmm", error);
    cutout_context *context = gmm->context;
    const bool valid = cutout_require_range(context, "mixture", mixture, 0, gmm->count - 1) &&
                       require(context, history, "history is null");
    gmm_model *models = valid ? cutout_read_models(gmm) : NULL;
    const float *recorded = models ? cutout_buffer_map(gmm->history, CUTOUT_READ) : NULL;
    for (int i = 0; recorded && i < models[mixture].iterations; i++)
        history[i] = recorded[(size_t)i * (size_t)gmm->count + (size_t)mixture];
    cutout_buffer_unmap(gmm->history);
    free(models);
    return cutout_conclude(context, error);
}
