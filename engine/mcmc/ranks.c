// What needs the draws in order: quantiles, and the rank-normalised split R-hat of Vehtari and others (2021).
//
// Each chain is halved to length n, dropping a middle draw. The S pooled ranks, ties averaged, become the scores
// Phi^-1((rank - 3/8) / (S + 1/4)), and R-hat = sqrt((n - 1) / n + var(means) / mean(variances)) over the halves.
// The same for |x - median| catches chains that differ only in spread.
#include "mcmc/draws.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct draw {
    double value;
    size_t half; // which half chain it is in
} draw;

typedef struct half_chain {
    double sum, squares;
} half_chain;

typedef struct ranking {
    size_t halves, length, size;
    draw *sorted, *spare;
    half_chain *totals;
    double *scores; // by twice the rank, up to the middle; 0 until needed
} ranking;

// A merge sort without branches, several times faster than qsort() on random draws. Returns the array that is sorted.
static draw *sort(draw *from, draw *to, size_t size) {
    for (size_t run = 1; run < size; run *= 2) {
        for (size_t first = 0; first < size; first += 2 * run) {
            const draw *left = from + first, *middle = from + (first + run < size ? first + run : size);
            const draw *right = middle, *end = from + (first + 2 * run < size ? first + 2 * run : size);
            draw *out = to + first;
            while (left < middle && right < end) {
                const bool from_right = right->value < left->value;
                *out++ = *(from_right ? right : left);
                right += from_right;
                left += !from_right;
            }
            for (const draw *rest = left < middle ? left : right; out < to + (end - from);)
                *out++ = *rest++;
        }
        draw *merged = to;
        to = from;
        from = merged;
    }
    return from;
}

static double quantile(const ranking *ranks, double probability) {
    const double place = probability * (double)(ranks->size - 1);
    const draw *below = ranks->sorted + (size_t)place;
    return below->value + (place - floor(place)) * (below[1].value - below->value);
}

// The score of the tied draws from `first` up to `end`. Scores are symmetric about the middle rank.
static double score_of(const ranking *ranks, size_t first, size_t end) {
    const size_t twice = first + end + 1, middle = ranks->size + 1;
    const size_t lower = twice < middle ? twice : 2 * middle - twice;
    if (ranks->scores[lower] == 0 && lower < middle)
        ranks->scores[lower] = cutout_normal_quantile(((double)lower / 2 - 0.375) / ((double)ranks->size + 0.25));
    return twice < middle ? ranks->scores[lower] : -ranks->scores[lower];
}

static double rhat_of(const ranking *ranks, const draw *sorted) {
    memset(ranks->totals, 0, ranks->halves * sizeof *ranks->totals);
    double sum = 0;
    for (size_t first = 0, end = 0; first < ranks->size; first = end) {
        while (end < ranks->size && sorted[end].value == sorted[first].value)
            end++;
        const double score = score_of(ranks, first, end);
        for (size_t i = first; i < end; i++) {
            ranks->totals[sorted[i].half].sum += score;
            ranks->totals[sorted[i].half].squares += score * score;
            sum += score;
        }
    }
    const double n = (double)ranks->length, grand_mean = sum / (double)ranks->size;
    double between = 0, within = 0;
    for (size_t half = 0; half < ranks->halves; half++) {
        const double mean = ranks->totals[half].sum / n;
        between += (mean - grand_mean) * (mean - grand_mean) / (double)(ranks->halves - 1);
        within += (ranks->totals[half].squares - n * mean * mean) / (n - 1) / (double)ranks->halves;
    }
    if (within > 1e-12)
        return sqrt((n - 1) / n + between / within);
    return between > 0 ? INFINITY : NAN;
}

// Walking outwards from the middle sorts the distances from the median. They are measured from the two middle draws,
// so that rounding cannot break the tie between those.
static const draw *fold(const ranking *ranks) {
    const draw *sorted = ranks->sorted;
    size_t below = ranks->size / 2, above = below;
    const double low = sorted[below - 1].value, high = sorted[above].value;
    for (size_t i = 0; i < ranks->size; i++) {
        const double down = below > 0 ? low - sorted[below - 1].value : INFINITY;
        const double up = above < ranks->size ? sorted[above].value - high : INFINITY;
        ranks->spare[i] = down < up ? (draw){down, sorted[--below].half} : (draw){up, sorted[above++].half};
    }
    return ranks->spare;
}

static void estimate_from_ranks(const mcmc_series *series, ranking *ranks, draw *room, cutout_estimate *estimate) {
    for (size_t half = 0; half < ranks->halves; half++) {
        const double *values = series->values + half / 2 * series->count + half % 2 * (series->count - ranks->length);
        for (size_t i = 0; i < ranks->length; i++)
            room[half * ranks->length + i] = (draw){values[i], half};
    }
    ranks->sorted = sort(room, room + ranks->size, ranks->size);
    ranks->spare = ranks->sorted == room ? room + ranks->size : room;
    estimate->low = series->mean + quantile(ranks, 0.025);
    estimate->median = series->mean + quantile(ranks, 0.5);
    estimate->high = series->mean + quantile(ranks, 0.975);
    // fmax() passes over a NaN: draws of two values can all be equally far from the median.
    const double rhat = fmax(rhat_of(ranks, ranks->sorted), rhat_of(ranks, fold(ranks)));
    estimate->rhat = isnan(rhat) ? INFINITY : rhat;
}

cutout_status cutout_estimate_parameter(const cutout_draws *draws, int parameter, cutout_estimate *estimate,
                                        cutout_error *error) {
    mcmc_series series;
    cutout_status status = cutout_take_series(draws, parameter, estimate, &series, error);
    if (status != CUTOUT_OK)
        return status;
    ranking ranks = {.halves = 2 * series.chains, .length = series.count / 2};
    ranks.size = ranks.halves * ranks.length;
    ranks.totals = calloc(ranks.halves, sizeof *ranks.totals);
    ranks.scores = calloc(ranks.size + 2, sizeof *ranks.scores);
    draw *room = calloc(2 * ranks.size, sizeof *room);
    if (ranks.totals && ranks.scores && room) {
        const double ess = (double)series_size(&series) / cutout_series_tau(&series), sd = sqrt(series.variance);
        *estimate = (cutout_estimate){.mean = series.mean, .sd = sd, .ess = ess};
        estimate->mcse = ess > 0 ? sd / sqrt(ess) : INFINITY;
        estimate_from_ranks(&series, &ranks, room, estimate);
    } else {
        status = cutout_set_error(error, CUTOUT_ERROR_MEMORY, "out of memory for %zu ranks", ranks.size);
    }
    free(room);
    free(ranks.scores);
    free(ranks.totals);
    free(series.values);
    return status;
}

cutout_status cutout_split_rhat(const cutout_draws *draws, int parameter, double *rhat, cutout_error *error) {
    if (!rhat)
        return null_argument("rhat", error);
    cutout_estimate estimate = {0};
    const cutout_status status = cutout_estimate_parameter(draws, parameter, &estimate, error);
    if (status == CUTOUT_OK)
        *rhat = estimate.rhat;
    return status;
}
