// Vectors and small matrices on the host, stored by rows.
#ifndef CUTOUT_MCMC_MATRIX_H
#define CUTOUT_MCMC_MATRIX_H

#include <stdbool.h>
#include <stddef.h>

static inline void add_multiple(double *restrict sum, double factor, const double *restrict values, size_t count) {
    for (size_t j = 0; j < count; j++)
        sum[j] += factor * values[j];
}

double cutout_dot(const double *a, const double *b, size_t count);

// Replaces the lower triangle by L, where L L^T is the matrix, and leaves the rest. False unless positive definite.
bool cutout_cholesky(double *matrix, int side);

#endif
