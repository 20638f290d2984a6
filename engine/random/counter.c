// Launching counter-based generators. random/counter_fill.cl explains steps, phases and rounds.
#include "random/random.h"

enum { GPU_TILE = 128, TILES_PER_UNIT = 4, CPU_ROUNDS = 64, GPU_ROUNDS = 8, MAX_GRID_ROWS = 65535 };

typedef struct fill_plan {
    size_t phases;
    uint64_t rounds;
    size_t grid_rows;
} fill_plan;

// An item takes several rounds, which pays for its set-up, but not so many that part of the device stays idle.
static fill_plan plan_steps(const cutout_device *device, size_t generators, size_t steps) {
    const size_t tile = device->is_cpu ? (size_t)device->lanes : GPU_TILE;
    const size_t phases = generators < tile ? tile / generators : 1;
    const size_t most = device->is_cpu ? CPU_ROUNDS : GPU_ROUNDS, fewest = divide_up(steps, phases * MAX_GRID_ROWS);
    size_t rounds = divide_up(generators * steps, tile * TILES_PER_UNIT * (size_t)device->compute_units);
    rounds = rounds < most ? rounds : most;
    rounds = rounds > fewest ? rounds : fewest;
    return (fill_plan){phases, rounds, divide_up(steps, phases * rounds)};
}

void cutout_counter_fill(cutout_random *random, cutout_program *program, const device_sampler *sampler,
                         cutout_buffer *out, size_t first, size_t draws) {
    const cutout_device *device = cutout_context_device(random->context);
    const size_t step_tries = divide_up(block_uints(&random->bijection), (size_t)sampler->traits.words_per_try);
    const size_t steps = divide_up(draws, step_tries * (size_t)sampler->traits.values_per_call);
    const fill_plan plan = sampler->traits.fixed_use ? plan_steps(device, random->generators, steps)
                                                     : (fill_plan){.phases = 1, .rounds = UINT64_MAX, .grid_rows = 1};
    const size_t width = device->is_cpu ? (size_t)device->lanes : 1;
    const cutout_grid grid = {.items = {divide_up(random->generators * plan.phases, width), plan.grid_rows}};
    CUTOUT_LAUNCH(program, "fill", grid, cutout_arg_buffer(out), cutout_arg_ulong(first), cutout_arg_ulong(draws),
                  cutout_arg_ulong(sampler->parameters[0]), cutout_arg_ulong(sampler->parameters[1]),
                  cutout_arg_buffer(sampler->table), cutout_arg_bytes(&random->key, sizeof random->key),
                  cutout_arg_buffer(random->state), cutout_arg_buffer(random->next_state),
                  cutout_arg_uint((uint32_t)random->generators), cutout_arg_uint((uint32_t)plan.phases),
                  cutout_arg_ulong(plan.rounds));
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
