// A sampler as OpenCL C. Its parameters stay out of the source, so they cost no new program.
#include "compute/text.h"
#include "random/random.h"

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

char *cutout_sampler_source(cutout_context *context, const cutout_sampler *sampler, cutout_sampler_traits traits,
                            const char *kernel_file) {
    const cutout_device *device = cutout_context_device(context);
    if (sampler->distribution != CUTOUT_SAMPLE_TRANSFORM && sampler->type == CUTOUT_TYPE_DOUBLE && !device->has_doubles)
        cutout_fail(context, CUTOUT_ERROR_UNSUPPORTED, "sampler.type is double, and %s has no doubles", device->name);
    const fill_program program = {sampler, traits, kernel_file};
    return cutout_compose(context, write_source, &program);
}
