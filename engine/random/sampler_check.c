// What a sampler may ask for, and what it takes and gives.
#include "random/random.h"

#include <float.h>
#include <math.h>

static bool is_finite_in(cutout_number_type type, double value) {
    return fabs(value) <= (type == CUTOUT_TYPE_FLOAT ? FLT_MAX : DBL_MAX);
}

// The value that a kernel will see; NaN if it is not finite there.
static double rounded_to(cutout_number_type type, double value) {
    return !is_finite_in(type, value) ? NAN : type == CUTOUT_TYPE_FLOAT ? (float)value : value;
}

static bool is_signed_integer(cutout_number_type type) {
    return type >= CUTOUT_TYPE_INT8 && type <= CUTOUT_TYPE_INT64;
}

static uint64_t largest_of(cutout_number_type type) {
    const uint64_t all_bits = UINT64_MAX >> (64 - 8 * type_bytes(type));
    return is_signed_integer(type) ? all_bits / 2 : all_bits;
}

// The functions below return what is wrong with a sampler, or null.

static const char *integer_fault(const cutout_sampler *sampler) {
    const int64_t low = sampler->as.integer.low, high = sampler->as.integer.high;
    const bool wide_unsigned = sampler->type == CUTOUT_TYPE_UINT64, closed = sampler->as.integer.includes_high;
    if ((wide_unsigned ? (uint64_t)high < (uint64_t)low : high < low) || (high == low && !closed))
        return "as.integer.high must be above low";
    if (wide_unsigned)
        return NULL;
    const int64_t largest = (int64_t)largest_of(sampler->type);
    if (low < (is_signed_integer(sampler->type) ? -largest - 1 : 0))
        return "as.integer.low is too small for the type";
    const int64_t last = closed ? high : high - 1;
    return last > largest ? "as.integer.high is too large for the type" : NULL;
}

static const char *discrete_fault(const cutout_sampler *sampler) {
    const double *weights = sampler->as.discrete.weights;
    const size_t count = sampler->as.discrete.count;
    if (!count || count > UINT32_MAX || count - 1 > largest_of(sampler->type))
        return "as.discrete.count must be from 1 to as many as the type can number";
    if (!weights)
        return "as.discrete.weights is null";
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        if (weights[i] < 0)
            return "as.discrete.weights must not be negative";
        total += weights[i];
    }
    return total > 0 && isfinite(total) ? NULL : "as.discrete.weights must have a positive, finite sum";
}

static const char *uniform_fault(const cutout_sampler *sampler) {
    const double low = rounded_to(sampler->type, sampler->as.uniform.low);
    const double high = rounded_to(sampler->type, sampler->as.uniform.high);
    if (!is_finite_in(sampler->type, high - low))
        return "as.uniform.low, high and their difference must be finite";
    return low < high ? NULL : "as.uniform.high must be above low";
}

static const char *parameter_fault(const cutout_sampler *sampler) {
    const cutout_number_type type = sampler->type;
    switch (sampler->distribution) {
    case CUTOUT_SAMPLE_INTEGER:
        return integer_fault(sampler);
    case CUTOUT_SAMPLE_BERNOULLI:
        return sampler->as.bernoulli.p >= 0 && sampler->as.bernoulli.p <= 1 ? NULL
                                                                            : "as.bernoulli.p must be from 0 to 1";
    case CUTOUT_SAMPLE_DISCRETE:
        return discrete_fault(sampler);
    case CUTOUT_SAMPLE_UNIFORM:
        return uniform_fault(sampler);
    case CUTOUT_SAMPLE_NORMAL:
    case CUTOUT_SAMPLE_COMPLEX_NORMAL:
        if (!is_finite_in(type, sampler->as.normal.mean))
            return "as.normal.mean must be finite";
        return rounded_to(type, sampler->as.normal.sd) >= 0 ? NULL : "as.normal.sd must be finite and not negative";
    case CUTOUT_SAMPLE_GAMMA:
        if (!(rounded_to(type, sampler->as.gamma.shape) > 0))
            return "as.gamma.shape must be positive and finite";
        return rounded_to(type, sampler->as.gamma.scale) > 0 ? NULL : "as.gamma.scale must be positive and finite";
    case CUTOUT_SAMPLE_VON_MISES:
        if (!is_finite_in(type, sampler->as.von_mises.mu))
            return "as.von_mises.mu must be finite";
        return sampler->as.von_mises.kappa >= 0 && sampler->as.von_mises.kappa <= 1e24
                   ? NULL
                   : "as.von_mises.kappa must be from 0 to 1e24";
    default:
        return NULL;
    }
}

static const char *fault(const cutout_sampler *sampler) {
    if ((unsigned)sampler->distribution > CUTOUT_SAMPLE_TRANSFORM)
        return "distribution is unknown";
    if (sampler->distribution == CUTOUT_SAMPLE_TRANSFORM) {
        if (!sampler->as.transform.source || !sampler->as.transform.type)
            return "as.transform needs a source and a type";
        return sampler->as.transform.value_bytes ? NULL : "as.transform.value_bytes is 0";
    }
    if ((unsigned)sampler->type > CUTOUT_TYPE_DOUBLE)
        return "type is unknown";
    const bool gives_reals = sampler->distribution >= CUTOUT_SAMPLE_UNIFORM;
    if (gives_reals != is_real_type(sampler->type))
        return gives_reals ? "type must be float or double" : "type must be an integer type";
    return parameter_fault(sampler);
}

static cutout_sampler_traits traits_of(const cutout_sampler *sampler) {
    if (sampler->distribution == CUTOUT_SAMPLE_TRANSFORM)
        return (cutout_sampler_traits){sampler->as.transform.value_bytes, 1, 1, true};
    const size_t bytes = type_bytes(sampler->type);
    const int draw = bytes == 8 ? 2 : 1;
    // Bytes of a value, values a call, words a try, fixed use.
    const cutout_sampler_traits traits[] = {
        [CUTOUT_SAMPLE_BITS] = {bytes, 1, draw, true},
        [CUTOUT_SAMPLE_INTEGER] = {bytes, 1, draw, false},
        [CUTOUT_SAMPLE_BERNOULLI] = {bytes, 1, 2, true},
        [CUTOUT_SAMPLE_DISCRETE] = {bytes, 1, 2, true},
        [CUTOUT_SAMPLE_UNIFORM] = {bytes, 1, draw, true},
        [CUTOUT_SAMPLE_NORMAL] = {bytes, 2, 2 * draw, true},
        [CUTOUT_SAMPLE_COMPLEX_NORMAL] = {2 * bytes, 1, 2 * draw, true},
        [CUTOUT_SAMPLE_GAMMA] = {bytes, 1, 4 * draw, false},
        [CUTOUT_SAMPLE_VON_MISES] = {bytes, 1, 2 * draw, false},
    };
    return traits[sampler->distribution];
}

cutout_status cutout_sampler_describe(const cutout_sampler *sampler, cutout_sampler_traits *traits,
                                      cutout_error *error) {
    if (!sampler || !traits)
        return null_argument(sampler ? "traits" : "sampler", error);
    const char *wrong = fault(sampler);
    if (wrong)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "sampler.%s", wrong);
    *traits = traits_of(sampler);
    return CUTOUT_OK;
}
