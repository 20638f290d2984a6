// Turning a sampler into a program and its arguments. Parameters are arguments, so they cost no new program.
#include "compute/text.h"
#include "random/random.h"

#include <math.h>
#include <stdio.h>

static const char *const macro_names[] = {
    [CUTOUT_SAMPLE_BITS] = "BITS",
    [CUTOUT_SAMPLE_INTEGER] = "INTEGER",
    [CUTOUT_SAMPLE_BERNOULLI] = "BERNOULLI",
    [CUTOUT_SAMPLE_DISCRETE] = "DISCRETE",
    [CUTOUT_SAMPLE_UNIFORM] = "UNIFORM",
    [CUTOUT_SAMPLE_NORMAL] = "NORMAL",
    [CUTOUT_SAMPLE_COMPLEX_NORMAL] = "COMPLEX_NORMAL",
    [CUTOUT_SAMPLE_GAMMA] = "GAMMA",
    [CUTOUT_SAMPLE_VON_MISES] = "VON_MISES",
    [CUTOUT_SAMPLE_TRANSFORM] = "TRANSFORM",
};

// Signed integers are made as unsigned ones, which wrap to the same bits.
static const char *type_name(cutout_number_type type) {
    static const char *const integers[] = {[1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong"};
    return type == CUTOUT_TYPE_FLOAT ? "float" : type == CUTOUT_TYPE_DOUBLE ? "double" : integers[type_bytes(type)];
}

static void write_value_type(FILE *out, const cutout_sampler *sampler) {
    if (sampler->distribution == CUTOUT_SAMPLE_TRANSFORM) {
        fprintf(out, "#line 1 \"transform\"\n%s\n#line 1 \"type\"\ntypedef %s sampled;\n", sampler->as.transform.source,
                sampler->as.transform.type);
        fprintf(out, "typedef char value_bytes_must_be_the_size_of_the_type[sizeof(sampled) == %zu ? 1 : -1];\n",
                sampler->as.transform.value_bytes);
        return;
    }
    const bool chances =
        sampler->distribution == CUTOUT_SAMPLE_BERNOULLI || sampler->distribution == CUTOUT_SAMPLE_DISCRETE;
    fprintf(out, "#define WIDE_DRAWS %d\n#define RANDOM_DOUBLE %d\n#include \"random/bits.cl\"\n",
            chances || type_bytes(sampler->type) == 8, sampler->type == CUTOUT_TYPE_DOUBLE);
    if (sampler->distribution == CUTOUT_SAMPLE_COMPLEX_NORMAL)
        fprintf(out, "typedef struct { %s real, imaginary; } sampled;\n", type_name(sampler->type));
    else
        fprintf(out, "typedef %s sampled;\n", type_name(sampler->type));
}

typedef struct fill_program {
    const cutout_sampler *sampler;
    cutout_sampler_traits traits;
    const char *kernel_file;
} fill_program;

static void write_source(FILE *out, const void *subject) {
    const fill_program *program = subject;
    const cutout_sampler_traits traits = program->traits;
    write_value_type(out, program->sampler);
    fprintf(out, "#define SAMPLE_%s 1\n#define TRY_UINTS %d\n#define TRY_VALUES %d\n#define REJECTS %d\n",
            macro_names[program->sampler->distribution], traits.words_per_try, traits.values_per_call,
            !traits.fixed_use);
    fprintf(out, "#include \"%s\"\n", program->kernel_file);
}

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

device_sampler cutout_prepare_sampler(cutout_context *context, const cutout_sampler *sampler,
                                      cutout_sampler_traits traits, const char *kernel_file) {
    const cutout_device *device = cutout_context_device(context);
    if (sampler->distribution != CUTOUT_SAMPLE_TRANSFORM && sampler->type == CUTOUT_TYPE_DOUBLE && !device->has_doubles)
        cutout_fail(context, CUTOUT_ERROR_UNSUPPORTED, "sampler.type is double, and %s has no doubles", device->name);
    const fill_program program = {sampler, traits, kernel_file};
    device_sampler prepared = {.traits = traits, .source = cutout_compose(context, write_source, &program)};
    set_parameters(context, sampler, &prepared);
    return prepared;
}
