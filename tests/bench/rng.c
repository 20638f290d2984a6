// bench-rng GENERATOR:SAMPLER:COUNT:GENERATORS... times one fill of COUNT values for each argument. With none it
// times the floor: the launch of an empty kernel, and the wait for it.
#include "bench/support/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    cutout_sampler sampler;
} samplers[] = {
    {"words", {.distribution = CUTOUT_SAMPLE_BITS, .type = CUTOUT_TYPE_UINT32}},
    {"integer", {CUTOUT_SAMPLE_INTEGER, CUTOUT_TYPE_INT32, .as.integer = {0, 1000, false}}},
    {"uniform", {CUTOUT_SAMPLE_UNIFORM, CUTOUT_TYPE_FLOAT, .as.uniform = {0, 1}}},
    {"normal", {CUTOUT_SAMPLE_NORMAL, CUTOUT_TYPE_FLOAT, .as.normal = {0, 1}}},
    {"uniform double", {CUTOUT_SAMPLE_UNIFORM, CUTOUT_TYPE_DOUBLE, .as.uniform = {0, 1}}},
    {"normal double", {CUTOUT_SAMPLE_NORMAL, CUTOUT_TYPE_DOUBLE, .as.normal = {0, 1}}},
    {"gamma", {CUTOUT_SAMPLE_GAMMA, CUTOUT_TYPE_FLOAT, .as.gamma = {2, 1}}},
    {"von Mises", {CUTOUT_SAMPLE_VON_MISES, CUTOUT_TYPE_FLOAT, .as.von_mises = {0, 2}}},
};

typedef struct job {
    cutout_random *random;
    const cutout_sampler *sampler;
    cutout_buffer *out;
    size_t draws;
} job;

static void fill(void *user) {
    const job *j = user;
    bench_require(cutout_random_fill(j->random, j->sampler, j->out, 0, j->draws, &bench_error));
}

static cutout_random *create(cutout_context *context, const char *name, size_t generators) {
    cutout_random *random = NULL;
    cutout_bijection bijection;
    if (strcmp(name, "mt19937") == 0) {
        bench_require(cutout_random_create_mt19937(context, CUTOUT_MT19937_DEFAULT_SEED, &random, &bench_error));
        return random;
    }
    bench_require(cutout_bijection_from_name(name, &bijection, &bench_error));
    bench_require(
        cutout_random_create(context, &bijection, &(cutout_random_key){{1}}, generators, &random, &bench_error));
    return random;
}

static bool measure(cutout_context *context, const char *argument) {
    char generator[32], sampler[32], numbers[2][32];
    if (sscanf(argument, "%31[^:]:%31[^:]:%31[0-9]:%31[0-9]", generator, sampler, numbers[0], numbers[1]) != 4)
        return false;
    const size_t count = strtoull(numbers[0], NULL, 10), generators = strtoull(numbers[1], NULL, 10);
    job j = {.random = create(context, generator, generators), .draws = count / generators};
    for (size_t i = 0; i < sizeof samplers / sizeof samplers[0]; i++)
        if (strcmp(sampler, samplers[i].name) == 0)
            j.sampler = &samplers[i].sampler;
    cutout_sampler_traits traits;
    bench_require(cutout_sampler_describe(j.sampler, &traits, &bench_error));
    j.out = cutout_buffer_create(context, count * traits.value_bytes);
    bench_report(context, argument, bench_seconds(context, fill, &j, 0.1));
    cutout_buffer_destroy(j.out);
    cutout_random_destroy(j.random);
    return true;
}

static void launch_nothing(void *program) {
    cutout_launch(program, "nothing", (cutout_grid){.items = {1}}, NULL, 0);
}

static void time_floor(cutout_context *context) {
    cutout_program *program = cutout_program_build(context, "kernel void nothing(void) {}", NULL);
    bench_report(context, "empty kernel", bench_seconds(context, launch_nothing, program, 0.1));
}

int main(int argc, char **argv) {
    cutout_context *context = bench_context();
    if (argc == 1)
        time_floor(context);
    bool understood = true;
    for (int i = 1; i < argc && understood; i++)
        understood = measure(context, argv[i]);
    cutout_context_destroy(context);
    if (!understood)
        fputs("usage: bench-rng [GENERATOR:SAMPLER:COUNT:GENERATORS...]\n", stderr);
    return understood ? 0 : 2;
}
