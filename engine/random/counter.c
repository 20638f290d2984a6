// Launching counter-based generators. random/counter_fill.cl explains steps, phases and rounds.
#include "random/random.h"

#include <stdlib.h>
enum { GPU_TILE = 128, MAX_GRID_ROWS = 65535 };

void cutout_counter_fill(cutout_random *random, const device_sampler *sampler, cutout_buffer *out, size_t first,
                         size_t draws) {
    const cutout_device *device = cutout_context_device(random->context);
    const size_t width = device->is_cpu ? (size_t)device->lanes : 1;
    size_t phases = 1, chunks = 1;
    uint64_t rounds = UINT64_MAX;
    if (sampler->traits.fixed_use) {
        const size_t tries = divide_up(block_uints(&random->bijection), (size_t)sampler->traits.words_per_try);
        const size_t steps = divide_up(draws, tries * (size_t)sampler->traits.values_per_call);
        const size_t tile = device->is_cpu ? width : GPU_TILE;
        phases = random->generators < tile ? tile / random->generators : 1;
        rounds = getenv("ROUNDS") ? atoi(getenv("ROUNDS")) : 16;
        if (divide_up(steps, phases * rounds) > MAX_GRID_ROWS)
            rounds = divide_up(steps, phases * MAX_GRID_ROWS);
        chunks = divide_up(steps, phases * rounds);
    }
    const cutout_grid grid = {.items = {divide_up(random->generators * phases, width), chunks}};
    CUTOUT_LAUNCH(cutout_random_program(random->context, &random->bijection, sampler->source, NULL), "fill", grid,
                  cutout_arg_buffer(out), cutout_arg_ulong(first), cutout_arg_ulong(draws),
                  cutout_arg_ulong(sampler->parameters[0]), cutout_arg_ulong(sampler->parameters[1]),
                  cutout_arg_buffer(sampler->table), cutout_arg_bytes(&random->key, sizeof random->key),
                  cutout_arg_buffer(random->state), cutout_arg_buffer(random->next_state),
                  cutout_arg_uint((uint32_t)random->generators), cutout_arg_uint((uint32_t)phases),
                  cutout_arg_ulong(rounds));
    if (cutout_failed(random->context))
        return;
    cutout_buffer *spent = random->state;
    random->state = random->next_state;
    random->next_state = spent;
}

void cutout_counter_discard(cutout_random *random, uint64_t words) {
    const size_t block = block_uints(&random->bijection);
    CUTOUT_LAUNCH(
        cutout_random_program(random->context, &random->bijection, "#include \"random/counter_skip.cl\"", NULL), "skip",
        grid_of(random->generators), cutout_arg_buffer(random->state), cutout_arg_uint((uint32_t)random->generators),
        cutout_arg_ulong(words / block + (words % block > 0)));
}
