// The thresholds' posterior as a model for the sampler. `bins` holds a row each of scores and the three counts.
//
// Proposals are independent draws from Student's t with 4 degrees of freedom about the posterior's mode. Its tails
// are heavier than the posterior's, so no chain sticks in them.
#define ORDINAL_REAL floatv
#include "segment/threshold_posterior.h"

void derive(real *x, const problem_data *data) {
    threshold_derive_cuts(x);
    x[THRESHOLD_GAP_TERM] =
        data->numbers[THRESHOLD_CONDITIONAL] != 0 ? 0 : ordinal_gap_term(x[THRESHOLD_HIGH] - x[THRESHOLD_LOW]).x;
}

real log_prior(const real *x, const problem_data *data) {
    global const real *means = data->numbers + THRESHOLD_MEANS, *sds = data->numbers + THRESHOLD_SDS;
    return threshold_log_prior(x, means[0], means[1], sds[0], sds[1]);
}

realv log_likelihood(const real *x, const problem_data *data, long bin) {
    global const real *column = data->bins + bin;
    const long row = data->observations;
    return threshold_log_likelihood(x, data->numbers[THRESHOLD_CONDITIONAL] != 0, loadv(column), loadv(column + row),
                                    loadv(column + 2 * row), loadv(column + 3 * row));
}

// A chi-squared with 4 degrees of freedom is -2 log of the product of two uniforms.
void propose(real *to, const real *from, int parameter, real scale, const problem_data *data, chain_stream *random) {
    global const real *centre = data->numbers + THRESHOLD_CENTRE, *factor = data->numbers + THRESHOLD_FACTOR;
    const real uniform = draw_uniform(random);
    const real stretch = rsqrt(-random_log_float(uniform * draw_uniform(random)) / 2);
    const real second = stretch * draw_normal(random) / factor[2];
    to[0] = centre[0] + (stretch * draw_normal(random) - factor[1] * second) / factor[0];
    to[1] = centre[1] + second;
}

real log_proposal(const real *to, const real *from, int parameter, real scale, const problem_data *data) {
    global const real *centre = data->numbers + THRESHOLD_CENTRE, *factor = data->numbers + THRESHOLD_FACTOR;
    const real first = factor[0] * (to[0] - centre[0]) + factor[1] * (to[1] - centre[1]);
    const real second = factor[2] * (to[1] - centre[1]);
    return -3 * random_log_float(1 + (first * first + second * second) / 4);
}
