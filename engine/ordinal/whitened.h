// An ordered-logistic posterior as the sampler's model, in coordinates z where it is nearly a unit normal.
//
// The cuts are c[1] = u[1] and c[k] = c[k - 1] + exp(u[k]). beta and u are affine in z, and agree with the Laplace
// approximation to first order. So lambda is affine in z too, with slopes so small that floats lose nothing, whatever
// the predictors' scales and correlations.
#ifndef CUTOUT_ORDINAL_WHITENED_H
#define CUTOUT_ORDINAL_WHITENED_H

#include "ordinal/laplace.h"

#include <cutout/mcmc.h>

enum { WHITENED_FIELDS = 7 };

// An affine row is a slope for each parameter, then the value at z = 0.
typedef struct ordinal_whitened {
    const ordinal_laplace *laplace;
    double *unconstrained;  // an affine row for each u
    double *residuals;      // an affine row for each of the prior's residuals, without its cut...
    double *cut_precisions; // ...which comes in times this
    size_t lanes, tile;     // rows in a vector and in a tile
    double *tiles;          // see kernels/ordinal/posterior.cl
    int32_t *vector_classes;
    char options[32];
    cutout_mcmc_data fields[WHITENED_FIELDS];
    cutout_mcmc_model model; // points into this struct
} ordinal_whitened;

// Always follow it with cutout_ordinal_whitened_free().
bool cutout_ordinal_whiten(cutout_context *context, const ordinal_laplace *laplace, ordinal_whitened *whitened);
void cutout_ordinal_whitened_free(ordinal_whitened *whitened);

// Replaces a point z with its beta and cuts.
void cutout_ordinal_unwhiten(const ordinal_whitened *whitened, double *point);

#endif
