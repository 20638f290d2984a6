// A sampler's parameters as its kernel takes them.
#include "random/random.h"

#include <math.h>

// In the 2^-63 that random/distributions.cl counts in.
static uint64_t chance_of(double probability) {
    return (uint64_t)ldexp(probability, 63);
}

// The last class with any weight reaches the total exactly, so no draw passes it.
static cutout_buffer *cumulative_chances(cutout_context *context, const double *weights, size_t count) {
    cutout_buffer *table = cutout_scratch(context, count * sizeof(uint64_t));
    uint64_t *chances = cutout_buffer_map(table, CUTOUT_OVERWRITE);
    double total = 0, sum = 0;
    for (size_t i = 0; i < count; i++)
        total += weights[i];
    for (size_t i = 0; chances && i < count; i++) {
        sum += weights[i];
        chances[i] = chance_of(sum / total);
    }
    cutout_buffer_unmap(table);
    return table;
}

static uint64_t bits_of(cutout_number_type type, double value) {
    const union {
        double real;
        uint64_t bits;
    } wide = {value};
    if (type == CUTOUT_TYPE_DOUBLE)
        return wide.bits;
    const union {
        float real;
        uint32_t bits;
    } narrow = {(float)value};
    return narrow.bits;
}

static void set_reals(device_sampler *prepared, cutout_number_type type, double first, double second) {
    prepared->parameters[0] = bits_of(type, first);
    prepared->parameters[1] = bits_of(type, second);
}

static void set_parameters(cutout_context *context, const cutout_sampler *sampler, device_sampler *prepared) {
    switch (sampler->distribution) {
    case CUTOUT_SAMPLE_INTEGER:
        prepared->parameters[0] = (uint64_t)sampler->as.integer.low;
        prepared->parameters[1] =
            (uint64_t)sampler->as.integer.high - (uint64_t)sampler->as.integer.low + sampler->as.integer.includes_high;
        break;
    case CUTOUT_SAMPLE_BERNOULLI:
        prepared->parameters[0] = chance_of(sampler->as.bernoulli.p);
        break;
    case CUTOUT_SAMPLE_DISCRETE:
        prepared->parameters[0] = sampler->as.discrete.count;
        prepared->table = cumulative_chances(context, sampler->as.discrete.weights, sampler->as.discrete.count);
        break;
    case CUTOUT_SAMPLE_UNIFORM:
        set_reals(prepared, sampler->type, sampler->as.uniform.low, sampler->as.uniform.high);
        break;
    case CUTOUT_SAMPLE_NORMAL:
        set_reals(prepared, sampler->type, sampler->as.normal.mean, sampler->as.normal.sd);
        break;
    case CUTOUT_SAMPLE_COMPLEX_NORMAL:
        set_reals(prepared, sampler->type, sampler->as.normal.mean, sampler->as.normal.sd * M_SQRT1_2);
        break;
    case CUTOUT_SAMPLE_GAMMA:
        set_reals(prepared, sampler->type, sampler->as.gamma.shape, sampler->as.gamma.scale);
        break;
    case CUTOUT_SAMPLE_VON_MISES:
        set_reals(prepared, sampler->type, remainder(sampler->as.von_mises.mu, 2 * M_PI), sampler->as.von_mises.kappa);
        break;
    default:
        break;
    }
}

device_sampler cutout_sampler_arguments(cutout_context *context, const cutout_sampler *sampler,
                                        cutout_sampler_traits traits) {
    device_sampler prepared = {.traits = traits};
    set_parameters(context, sampler, &prepared);
    return prepared;
}
