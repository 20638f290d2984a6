// The ordered-logistic model. An outcome is in the class between the cuts `low` and `high` when lambda plus logistic
// noise falls between them; the end classes have -INFINITY and INFINITY for their absent cut.
//
// With S(x) = 1 / (1 + exp(-x)), softplus(x) = -log S(-x) and gap = high - low:
//
//     p         = S(high - lambda) S(lambda - low) (1 - exp(-gap))
//     log p     = -softplus(lambda - high) - softplus(low - lambda) + log(1 - exp(-gap))
//     d/dlambda =  S(low - lambda) - S(lambda - high)
//     d/dhigh   =  S(lambda - high) + 1 / expm1(gap)
//     d/dlow    = -S(low - lambda) - 1 / expm1(gap)
//
// Only exp(-|x|) is taken, so nothing overflows, and the gap comes from the cuts alone, so nothing cancels.
//
// This is OpenCL C and C at once. Before including it, define ORDINAL_REAL as the scalar or vector type to work in;
// the default is float. C needs <math.h> and double.
#ifndef CUTOUT_ORDINAL_LOGISTIC_H
#define CUTOUT_ORDINAL_LOGISTIC_H

#ifndef ORDINAL_REAL
#define ORDINAL_REAL float
#endif
typedef ORDINAL_REAL ordinal_real;

// S(x), given exp(-|x|).
static inline ordinal_real logistic_from(ordinal_real x, ordinal_real decay) {
    return (x < 0 ? decay : (ordinal_real)1) / (1 + decay);
}

// P(outcome above a cut) is logistic(lambda - cut).
static inline ordinal_real logistic(ordinal_real x) {
    return logistic_from(x, exp(-fabs(x)));
}

// The parts of log p that depend on lambda.
typedef struct ordinal_tails {
    ordinal_real below, above; // the probabilities of a lower and of a higher class
    ordinal_real log_p;        // without the gap's term
} ordinal_tails;

static inline ordinal_tails ordinal_tails_at(ordinal_real lambda, ordinal_real low, ordinal_real high) {
    const ordinal_real under = low - lambda, over = lambda - high, zero = 0;
    const ordinal_real under_decay = exp(-fabs(under)), over_decay = exp(-fabs(over));
    // Both softplus terms share one logarithm. Adding back what 1 + excess rounds away makes it log1p, but faster.
    const ordinal_real excess = under_decay + over_decay + under_decay * over_decay, product = 1 + excess;
    const ordinal_real inverse = 1 / product;
    const ordinal_real logarithm = log(product) + (excess - (product - 1)) * inverse;
    const ordinal_tails tails = {
        (under < 0 ? under_decay : zero + 1) * (1 + over_decay) * inverse,
        (over < 0 ? over_decay : zero + 1) * (1 + under_decay) * inverse,
        -(under < 0 ? zero : under) - (over < 0 ? zero : over) - logarithm,
    };
    return tails;
}

// log(1 - exp(-gap)), which is 0 for the end classes. With shared cuts, take it once a class.
static inline ordinal_real ordinal_gap_term(ordinal_real gap) {
    const ordinal_real log_of_two = 0.6931472F;
    return gap < log_of_two ? log(-expm1(-gap)) : log1p(-exp(-gap));
}

// The derivative of ordinal_gap_term().
static inline ordinal_real ordinal_gap_slope(ordinal_real gap) {
    return 1 / expm1(gap);
}

static inline ordinal_real ordinal_log_probability(ordinal_real lambda, ordinal_real low, ordinal_real high) {
    return ordinal_tails_at(lambda, low, high).log_p + ordinal_gap_term(high - low);
}

static inline ordinal_real ordinal_probability(ordinal_real lambda, ordinal_real low, ordinal_real high) {
    return logistic(high - lambda) * logistic(lambda - low) * -expm1(low - high);
}

#endif
