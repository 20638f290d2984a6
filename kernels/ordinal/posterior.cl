// The ordered-logistic posterior as a model for the sampler. engine/ordinal/whitened.h explains its coordinates z, in
// which the posterior is nearly a unit normal.
#define ORDINAL_REAL realv
#include "ordinal/logistic.h"

// What derive() leaves after the parameters: the cuts with -INFINITY and INFINITY round them.
#define CUT_ABOVE(z, k) (z)[PARAMETERS + (k)]
#define CUT_COUNT(data) ((data)->classes - 1)

// The tails of the proposal: Student's t with this many degrees of freedom. FREEDOM + PARAMETERS is even.
#define FREEDOM (3 * PARAMETERS + 10)

// A row of PARAMETERS slopes and then its value at z = 0.
static inline real affine(global const real *rows, int row, const real *z) {
    rows += row * (PARAMETERS + 1);
    real change = 0;
    for (int j = 0; j < PARAMETERS; j++)
        change += rows[j] * z[j];
    return rows[PARAMETERS] + change;
}

static inline real squared_length(const real *z) {
    real sum = 0;
    for (int j = 0; j < PARAMETERS; j++)
        sum += z[j] * z[j];
    return sum;
}

void derive(real *z, const problem_data *data) {
    CUT_ABOVE(z, 0) = -INFINITY;
    CUT_ABOVE(z, 1) = affine(data->unconstrained, 0, z);
    for (int k = 2; k <= CUT_COUNT(data); k++)
        CUT_ABOVE(z, k) = CUT_ABOVE(z, k - 1) + exp(affine(data->unconstrained, k - 1, z));
    CUT_ABOVE(z, data->classes) = INFINITY;
}

// With the log-Jacobian, and with the likelihood's gap terms, which are the same for all rows of a class.
real log_prior(const real *z, const problem_data *data) {
    const int predictors = PARAMETERS - CUT_COUNT(data);
    real sum = 0;
    for (int j = 0; j < PARAMETERS; j++) {
        real residual = affine(data->residuals, j, z);
        if (j >= predictors)
            residual += data->cut_precisions[j - predictors] * CUT_ABOVE(z, j - predictors + 1);
        sum -= residual * residual / 2;
    }
    for (int k = 2; k <= CUT_COUNT(data); k++) {
        const real log_gap = affine(data->unconstrained, k - 1, z);
        sum += log_gap + data->class_weights[k - 1] * ordinal_gap_term((realv)exp(log_gap)).s0;
    }
    return sum;
}

// A tile holds TILE rows: their slopes for each parameter in turn, then their lambda at z = 0, then their weights. Each
// LANES rows are of one class, and are read as an aligned vector, which a GPU does in one load.
realv log_likelihood(const real *z, const problem_data *data, long observation) {
    enum { STRIDE = TILE / LANES };
    const long tile = observation / TILE, place = observation % TILE;
    global const realv *rows = (global const realv *)(data->tiles + tile * TILE * (PARAMETERS + 2) + place);
    realv sums[4] = {0, 0, 0, 0}; // apart, so that the additions overlap
#pragma unroll
    for (int j = 0; j < PARAMETERS; j++)
        sums[j % 4] += z[j] * rows[j * STRIDE];
    const realv lambda = (sums[0] + sums[1]) + (sums[2] + sums[3]) + rows[PARAMETERS * STRIDE];
    const int y = data->vector_classes[observation / LANES];
    const realv low = CUT_ABOVE(z, y - 1), high = CUT_ABOVE(z, y);
    return rows[(PARAMETERS + 1) * STRIDE] * ordinal_tails_at(lambda, low, high).log_p;
}

// Wider than the posterior, as R-hat assumes.
void start(real *z, const problem_data *data, chain_stream *random) {
    for (int j = 0; j < PARAMETERS; j++)
        z[j] = 1.5f * draw_normal(random);
}

#define LONG_STEP_SHARE 0.85f
#define SHORT_STEP 0.4f

// An autoregressive step that leaves the t distribution invariant. At a step of 1 it forgets `from`; the scale shrinks
// it if that is seldom accepted, and a share of short steps frees a chain from a place where the t fits badly.
void propose(real *to, const real *from, int parameter, real scale, const problem_data *data, chain_stream *random) {
    const real stride = min(scale, (real)1) * (draw_uniform(random) < LONG_STEP_SHARE ? 1.0f : SHORT_STEP);
    real chi_squared = 0;
    for (int i = 0; i < (FREEDOM + PARAMETERS) / 2; i++)
        chi_squared -= 2 * log(draw_uniform(random));
    const real spread = stride * sqrt((FREEDOM + squared_length(from)) / chi_squared), kept = sqrt(1 - stride * stride);
    for (int j = 0; j < PARAMETERS; j++)
        to[j] = kept * from[j] + spread * draw_normal(random);
}

// The step is reversible, so log q(to | from) is the t's log density at `to` plus terms that are symmetric.
real log_proposal(const real *to, const real *from, int parameter, real scale, const problem_data *data) {
    return -(FREEDOM + PARAMETERS) / 2 * log(FREEDOM + squared_length(to));
}
