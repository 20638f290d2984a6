// Drawing into buffers, from any generator: fills and shuffles.
#include "random/random.h"
#include "random/shared.h"

#include <stdlib.h>

// Records a failure unless `buffer`, the argument `name`, holds `rows` rows of items from item `first` on.
static bool holds(cutout_context *context, const cutout_buffer *buffer, const char *name, size_t item_bytes,
                  size_t first, size_t rows, size_t row_length) {
    const size_t capacity = cutout_buffer_size(buffer) / item_bytes;
    if (!buffer)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "%s is null", name);
    else if (first > capacity || rows > (capacity - first) / row_length)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT,
                    "%s holds %zu items of %zu bytes, too few for %zu x %zu from %zu on", name, capacity, item_bytes,
                    rows, row_length, first);
    return !cutout_failed(context);
}

static cutout_program *program_for(cutout_random *random, const cutout_sampler *sampler, cutout_sampler_traits traits) {
    const bool is_like_last = sampler->distribution == random->last_fill.distribution &&
                              sampler->distribution != CUTOUT_SAMPLE_TRANSFORM &&
                              sampler->type == random->last_fill.type;
    if (is_like_last && random->last_fill.program)
        return random->last_fill.program;
    char *source = cutout_sampler_source(random->context, sampler, traits,
                                         random->is_mt19937 ? "random/mt19937_fill.cl" : "random/counter_fill.cl");
    random->last_fill.distribution = sampler->distribution;
    random->last_fill.type = sampler->type;
    random->last_fill.program = random->is_mt19937
                                    ? cutout_mt19937_program(random, source)
                                    : cutout_random_program(random->context, &random->bijection, source, NULL);
    free(source);
    return random->last_fill.program;
}

static void queue_fill(cutout_random *random, const cutout_sampler *sampler, cutout_buffer *out, size_t first,
                       size_t draws) {
    cutout_context *context = random->context;
    cutout_sampler_traits traits;
    cutout_error refusal;
    if (cutout_sampler_describe(sampler, &traits, &refusal)) {
        cutout_fail(context, refusal.status, "%s", refusal.message);
        return;
    }
    if (!holds(context, out, "out", traits.value_bytes, first, draws, random->generators) || !draws)
        return;
    const size_t mark = cutout_scratch_mark(context);
    cutout_program *program = program_for(random, sampler, traits);
    const device_sampler arguments = cutout_sampler_arguments(context, sampler, traits);
    if (random->is_mt19937)
        cutout_mt19937_fill(random, program, &arguments, out, first, draws);
    else
        cutout_counter_fill(random, program, &arguments, out, first, draws);
    cutout_scratch_rewind(context, mark);
}

cutout_status cutout_random_fill(cutout_random *random, const cutout_sampler *sampler, cutout_buffer *out, size_t first,
                                 size_t draws, cutout_error *error) {
    if (!random)
        return null_argument("random", error);
    queue_fill(random, sampler, out, first, draws);
    return cutout_conclude(random->context, error);
}

// `offset` is in bytes.
static void queue_shuffle(cutout_random *random, cutout_buffer *elements, size_t element_bytes, size_t offset,
                          size_t count) {
    cutout_context *context = random->context;
    const size_t mark = cutout_scratch_mark(context), rows = divide_up(count, random->generators);
    const cutout_sampler raw = {.distribution = CUTOUT_SAMPLE_BITS, .type = CUTOUT_TYPE_UINT64};
    cutout_buffer *draws = cutout_scratch(context, rows * random->generators * sizeof(uint64_t));
    queue_fill(random, &raw, draws, 0, rows);

    cutout_program *program = cutout_program_file(context, "random/shuffle.cl");
    const cutout_arg steps = cutout_arg_uint((uint32_t)count);
    if (cutout_context_device(context)->is_cpu) {
        CUTOUT_LAUNCH(program, "swap_in_turn", grid_of(1), cutout_arg_buffer(draws), steps, cutout_arg_buffer(elements),
                      cutout_arg_ulong(offset), cutout_arg_ulong(element_bytes));
    } else {
        cutout_buffer *heads = cutout_scratch(context, count * sizeof(uint32_t));
        cutout_buffer *links = cutout_scratch(context, count * sizeof(uint32_t));
        cutout_buffer *original = cutout_scratch(context, count * element_bytes);
        cutout_buffer_fill(heads, (unsigned char)SHUFFLE_NONE);
        cutout_buffer_copy(original, 0, elements, offset, count * element_bytes);
        CUTOUT_LAUNCH(program, "list_steps", grid_of(count), cutout_arg_buffer(draws), steps, cutout_arg_buffer(heads),
                      cutout_arg_buffer(links));
        CUTOUT_LAUNCH(program, "follow_paths", grid_of(count), cutout_arg_buffer(draws), steps,
                      cutout_arg_buffer(heads), cutout_arg_buffer(links), cutout_arg_buffer(original),
                      cutout_arg_buffer(elements), cutout_arg_ulong(offset), cutout_arg_ulong(element_bytes));
    }
    cutout_scratch_rewind(context, mark);
}

cutout_status cutout_random_shuffle(cutout_random *random, cutout_buffer *elements, size_t element_bytes, size_t first,
                                    size_t count, cutout_error *error) {
    if (!random)
        return null_argument("random", error);
    if (!element_bytes)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "element_bytes is 0");
    if (count > UINT32_MAX)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "count is %zu, not below 2^32", count);
    if (holds(random->context, elements, "elements", element_bytes, first, count, 1) && count)
        queue_shuffle(random, elements, element_bytes, first * element_bytes, count);
    return cutout_conclude(random->context, error);
}
