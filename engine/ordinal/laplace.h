// The Laplace approximation of an ordered-logistic posterior, on the host and in doubles.
//
// Its parameters theta are beta and then the cuts less centre . beta, which go with centred predictors.
#ifndef CUTOUT_ORDINAL_LAPLACE_H
#define CUTOUT_ORDINAL_LAPLACE_H

#include <cutout/ordinal.h>

// Matrices are size x size, by rows.
typedef struct ordinal_laplace {
    const cutout_ordinal_data *data;
    size_t size;           // parameters
    double *centre;        // the predictors' means
    double *class_weights; // the total weight of each class
    double total_weight;
    double *prior_rows, *prior_targets; // the log prior is -|prior_rows theta - prior_targets|^2 / 2
    double *mode;
    double *factor; // upper triangular: theta = mode + factor z, for unit normal z
} ordinal_laplace;

static inline double weight_of(const cutout_ordinal_data *data, size_t row) {
    return data->weights ? data->weights[row] : 1;
}

// Fills the predictors of one row, less their means.
static inline void centre_row(const ordinal_laplace *laplace, size_t row, double *centred) {
    const size_t predictors = (size_t)laplace->data->predictors;
    for (size_t j = 0; j < predictors; j++)
        centred[j] = laplace->data->x[row * predictors + j] - laplace->centre[j];
}

// The data and priors have been checked. Always follow it with cutout_ordinal_laplace_free().
bool cutout_ordinal_laplace(cutout_context *context, const cutout_ordinal_data *data,
                            const cutout_ordinal_fit_settings *settings, ordinal_laplace *laplace);
void cutout_ordinal_laplace_free(ordinal_laplace *laplace);

#endif
