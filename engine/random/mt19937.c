// Seeding and launching MT19937. random/mt19937.cl explains its state.
#include "random/random.h"
#include "random/shared.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GPU_GROUP = 256 };

static size_t group_size(const cutout_random *random) {
    const cutout_device *device = cutout_context_device(random->context);
    const size_t wanted = device->is_cpu ? 1 : GPU_GROUP;
    return wanted < device->max_group_size ? wanted : device->max_group_size;
}

static cutout_grid one_group(const cutout_random *random) {
    const size_t size = group_size(random);
    return (cutout_grid){.items = {size}, .group = {size}};
}

cutout_program *cutout_mt19937_program(const cutout_random *random, const char *source) {
    char options[32];
    snprintf(options, sizeof options, "-DMEMBERS=%zu", group_size(random));
    return cutout_program_build(random->context, source, options);
}

void cutout_mt19937_seed(cutout_random *random, uint32_t seed) {
    uint32_t words[MT_WORDS] = {seed};
    for (uint32_t i = 1; i < MT_WORDS; i++)
        words[i] = 1812433253U * (words[i - 1] ^ (words[i - 1] >> 30)) + i;
    cutout_buffer_write(random->state, 0, sizeof words, words);
}

// Only the top bit of the oldest word is ever used.
bool cutout_mt19937_is_stuck(const void *state) {
    uint32_t words[MT_WORDS];
    memcpy(words, state, sizeof words);
    uint32_t any = words[0] >> 31;
    for (int i = 1; i < MT_WORDS; i++)
        any |= words[i];
    return !any;
}

void cutout_mt19937_fill(cutout_random *random, cutout_program *program, const device_sampler *sampler,
                         cutout_buffer *out, size_t first, size_t draws) {
    CUTOUT_LAUNCH(program, "fill", one_group(random), cutout_arg_buffer(out), cutout_arg_ulong(first),
                  cutout_arg_ulong(draws), cutout_arg_ulong(sampler->parameters[0]),
                  cutout_arg_ulong(sampler->parameters[1]), cutout_arg_buffer(sampler->table),
                  cutout_arg_buffer(random->state));
}

void cutout_mt19937_discard(cutout_random *random, uint64_t words) {
    uint16_t *exponents = cutout_allocate(random->context, MT_DEGREE, sizeof *exponents);
    if (!exponents)
        return;
    const int count = cutout_mt19937_jump_terms(words, exponents);
    cutout_buffer *terms = cutout_buffer_upload(random->context, exponents, (size_t)count * sizeof *exponents);
    CUTOUT_LAUNCH(cutout_mt19937_program(random, "#include \"random/mt19937_jump.cl\""), "jump", one_group(random),
                  cutout_arg_buffer(random->state), cutout_arg_buffer(terms), cutout_arg_int(count));
    cutout_buffer_destroy(terms);
    free(exponents);
}
