#include "ordinal/whitened.h"

#include "compute/compute.h"
#include "mcmc/matrix.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A GPU's neighbouring items read one tile together; a CPU reads a tile a vector.
enum { MOST = CUTOUT_MCMC_MAX_PARAMETERS, GPU_TILE = 128 };

// The affine row of coefficients . beta.
static void combine(const ordinal_laplace *laplace, const double *coefficients, double *row) {
    const size_t size = laplace->size, predictors = (size_t)laplace->data->predictors;
    memset(row, 0, size * sizeof *row);
    for (size_t j = 0; j < predictors; j++)
        add_multiple(row + j, coefficients[j], laplace->factor + j * size + j, size - j);
    row[size] = cutout_dot(coefficients, laplace->mode, predictors);
}

static void whiten_cuts(ordinal_whitened *whitened) {
    const ordinal_laplace *laplace = whitened->laplace;
    const size_t size = laplace->size, first = (size_t)laplace->data->predictors;
    for (size_t i = first; i < size; i++) {
        double *row = whitened->unconstrained + (i - first) * (size + 1);
        const double gap = i > first ? laplace->mode[i] - laplace->mode[i - 1] : 1;
        add_multiple(row, 1 / gap, laplace->factor + i * size, size);
        if (i > first)
            add_multiple(row, -1 / gap, laplace->factor + (i - 1) * size, size);
        row[size] = i > first ? log(gap) : laplace->mode[i];
        whitened->cut_precisions[i - first] = laplace->prior_rows[i * size + i];
    }
}

static void whiten_prior(ordinal_whitened *whitened) {
    const ordinal_laplace *laplace = whitened->laplace;
    for (size_t i = 0; i < laplace->size; i++) {
        double *row = whitened->residuals + i * (laplace->size + 1);
        combine(laplace, laplace->prior_rows + i * laplace->size, row);
        row[laplace->size] -= laplace->prior_targets[i];
    }
}

// Gives each class whole vectors. `starts` gets each one's first place, and the end after them.
static void place_classes(const cutout_ordinal_data *data, size_t lanes, size_t *starts) {
    for (size_t row = 0; row < data->rows; row++)
        starts[data->y[row]]++;
    for (int k = 1; k <= data->classes; k++)
        starts[k] = starts[k - 1] + round_up(starts[k], lanes);
}

// Places that no row takes keep a weight of 0.
CUTOUT_WIDE_VECTORS static void whiten_rows(ordinal_whitened *whitened, size_t *next_places) {
    const ordinal_laplace *laplace = whitened->laplace;
    const cutout_ordinal_data *data = laplace->data;
    const size_t length = laplace->size + 2, tile = whitened->tile;
    double centred[MOST] = {0}, values[MOST + 2] = {0};
    for (size_t row = 0; row < data->rows; row++) {
        centre_row(laplace, row, centred);
        combine(laplace, centred, values);
        values[length - 1] = weight_of(data, row);
        const size_t place = next_places[data->y[row] - 1]++;
        for (size_t j = 0; j < length; j++)
            whitened->tiles[(place / tile * length + j) * tile + place % tile] = values[j];
        whitened->vector_classes[place / whitened->lanes] = data->y[row];
    }
}

static void describe_model(ordinal_whitened *whitened, size_t observations) {
    const ordinal_laplace *laplace = whitened->laplace;
    const size_t size = laplace->size, cuts = (size_t)laplace->data->classes - 1;
    const cutout_mcmc_data fields[WHITENED_FIELDS] = {
        {"classes", CUTOUT_MCMC_INT, &laplace->data->classes, 0, false},
        {"class_weights", CUTOUT_MCMC_REAL, laplace->class_weights, cuts + 1, false},
        {"unconstrained", CUTOUT_MCMC_REAL, whitened->unconstrained, cuts * (size + 1), false},
        {"residuals", CUTOUT_MCMC_REAL, whitened->residuals, size * (size + 1), false},
        {"cut_precisions", CUTOUT_MCMC_REAL, whitened->cut_precisions, cuts, false},
        {"tiles", CUTOUT_MCMC_REAL, whitened->tiles, round_up(observations, whitened->tile) * (size + 2), false},
        {"vector_classes", CUTOUT_MCMC_INT, whitened->vector_classes, observations / whitened->lanes, false},
    };
    memcpy(whitened->fields, fields, sizeof fields);
    snprintf(whitened->options, sizeof whitened->options, "-DTILE=%zu", whitened->tile);
    whitened->model = (cutout_mcmc_model){
        .source = "#include \"ordinal/posterior.cl\"",
        .options = whitened->options,
        .parameters = (int)size,
        .problems = 1,
        .observations = observations,
        .data = whitened->fields,
        .data_count = WHITENED_FIELDS,
        .vectorised = true,
        .derived = (int)cuts + 2,
        .hooks = {.start = true, .propose = true, .log_proposal = true},
    };
}

bool cutout_ordinal_whiten(cutout_context *context, const ordinal_laplace *laplace, ordinal_whitened *whitened) {
    const size_t size = laplace->size, cuts = (size_t)laplace->data->classes - 1;
    const cutout_device *device = cutout_context_device(context);
    const size_t lanes = (size_t)device->lanes, tile = device->is_cpu ? lanes : GPU_TILE;
    size_t starts[MOST + 2] = {0};
    place_classes(laplace->data, lanes, starts);
    const size_t observations = starts[cuts + 1];
    *whitened = (ordinal_whitened){.laplace = laplace, .lanes = lanes, .tile = tile};
    whitened->unconstrained = cutout_allocate(context, cuts * (size + 1), sizeof(double));
    whitened->residuals = cutout_allocate(context, size * (size + 1), sizeof(double));
    whitened->cut_precisions = cutout_allocate(context, cuts, sizeof(double));
    whitened->tiles = cutout_allocate(context, round_up(observations, tile), (size + 2) * sizeof(double));
    whitened->vector_classes = cutout_allocate(context, observations / lanes, sizeof(int32_t));
    if (cutout_failed(context))
        return false;
    whiten_cuts(whitened);
    whiten_prior(whitened);
    whiten_rows(whitened, starts);
    describe_model(whitened, observations);
    return true;
}

void cutout_ordinal_whitened_free(ordinal_whitened *whitened) {
    free(whitened->unconstrained);
    free(whitened->residuals);
    free(whitened->cut_precisions);
    free(whitened->tiles);
    free(whitened->vector_classes);
}

void cutout_ordinal_unwhiten(const ordinal_whitened *whitened, double *point) {
    const ordinal_laplace *laplace = whitened->laplace;
    const size_t size = laplace->size, predictors = (size_t)laplace->data->predictors;
    double z[MOST + 1];
    memcpy(z, point, size * sizeof *z);
    z[size] = 1;
    for (size_t j = 0; j < predictors; j++)
        point[j] = laplace->mode[j] + cutout_dot(laplace->factor + j * size, z, size);
    for (size_t j = predictors; j < size; j++) {
        const double u = cutout_dot(whitened->unconstrained + (j - predictors) * (size + 1), z, size + 1);
        point[j] = j > predictors ? point[j - 1] + exp(u) : u + cutout_dot(laplace->centre, point, predictors);
    }
}
