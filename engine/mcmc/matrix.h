// Small symmetric matrices on the host, stored by rows.
#ifndef CUTOUT_MCMC_MATRIX_H
#define CUTOUT_MCMC_MATRIX_H

#include <stdbool.h>

// Replaces the lower triangle by L, where L L^T is the matrix, and leaves the rest. False unless positive definite.
bool cutout_cholesky(double *matrix, int side);

#endif
