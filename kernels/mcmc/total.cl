// Sums of log-likelihoods: a double or, without fp64, a float and what rounding took from it.
#include "mcmc/model.cl"

#if HAS_DOUBLES
typedef double mcmc_total;

static inline mcmc_total mcmc_total_of(real value) {
    return value;
}

static inline mcmc_total mcmc_add(mcmc_total a, mcmc_total b) {
    return a + b;
}

static inline real mcmc_rounded(mcmc_total total) {
    return (real)total;
}
#else
typedef float2 mcmc_total;

static inline mcmc_total mcmc_total_of(real value) {
    return (float2)(value, 0.0f);
}

// Knuth's two-sum. An infinite sum has no remainder.
static inline mcmc_total mcmc_add(mcmc_total a, mcmc_total b) {
    const float sum = a.x + b.x, from_b = sum - a.x;
    const float lost = ((a.x - (sum - from_b)) + (b.x - from_b)) + (a.y + b.y);
    const float high = sum + lost;
    return isfinite(sum) ? (float2)(high, lost - (high - sum)) : (float2)(sum, 0.0f);
}

static inline real mcmc_rounded(mcmc_total total) {
    return total.x;
}
#endif

static inline real mcmc_difference(mcmc_total a, mcmc_total b) {
    return mcmc_rounded(mcmc_add(a, -b));
}
