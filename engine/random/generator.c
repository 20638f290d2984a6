// The life of a generator: making, seeding, copying and saving it.
#include "random/random.h"
#include "random/shared.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAX_GENERATORS ((size_t)1 << 31)

// A generator like `model`, with a state of its own that is not yet set. Null on failure.
static cutout_random *allocate_like(const cutout_random *model) {
    cutout_random *random = cutout_allocate(model->context, 1, sizeof *random);
    if (!random)
        return NULL;
    *random = *model;
    const size_t uints = model->is_mt19937 ? MT_WORDS : model->generators * block_uints(&model->bijection);
    random->state = cutout_buffer_create(model->context, uints * sizeof(uint32_t));
    random->next_state = model->is_mt19937 ? NULL : cutout_buffer_create(model->context, uints * sizeof(uint32_t));
    return random;
}

// Hands over a new generator, or destroys it after a failure.
static cutout_status deliver(cutout_context *context, cutout_random **random, cutout_error *error) {
    if (cutout_failed(context)) {
        cutout_random_destroy(*random);
        *random = NULL;
    }
    return cutout_conclude(context, error);
}

cutout_status cutout_random_create(cutout_context *context, const cutout_bijection *bijection,
                                   const cutout_random_key *key, size_t generators, cutout_random **random,
                                   cutout_error *error) {
    if (!random)
        return null_argument("random", error);
    *random = NULL;
    if (!context || !key)
        return null_argument(context ? "key" : "context", error);
    if (generators < 1 || generators > MAX_GENERATORS)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "generators is %zu, not from 1 to 2^31", generators);
    cutout_random model = {.context = context, .generators = generators, .key = *key};
    if (cutout_resolve_bijection(bijection, &model.bijection, error))
        return CUTOUT_ERROR_ARGUMENT;
    if (!cutout_key_fits(&model.bijection, key))
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "key is larger than this bijection's");
    *random = allocate_like(&model);
    if (*random)
        cutout_buffer_fill((*random)->state, 0);
    return deliver(context, random, error);
}

cutout_status cutout_random_create_mt19937(cutout_context *context, uint32_t seed, cutout_random **random,
                                           cutout_error *error) {
    if (!random)
        return null_argument("random", error);
    *random = NULL;
    if (!context)
        return null_argument("context", error);
    *random = allocate_like(&(cutout_random){.context = context, .is_mt19937 = true, .generators = 1});
    if (*random)
        cutout_mt19937_seed(*random, seed);
    return deliver(context, random, error);
}

void cutout_random_destroy(cutout_random *random) {
    if (!random)
        return;
    cutout_buffer_destroy(random->state);
    cutout_buffer_destroy(random->next_state);
    free(random);
}

cutout_status cutout_random_reseed(cutout_random *random, uint64_t seed, cutout_error *error) {
    if (!random)
        return null_argument("random", error);
    if (random->is_mt19937) {
        if (seed > UINT32_MAX)
            return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "seed is %" PRIu64 ", and MT19937 takes 32 bits",
                                    seed);
        cutout_mt19937_seed(random, (uint32_t)seed);
    } else if (!cutout_failed(random->context)) {
        cutout_random_key_from_seed(&random->bijection, cutout_safest_id_space(&random->bijection), seed, &random->key,
                                    NULL);
        cutout_buffer_fill(random->state, 0);
    }
    return cutout_conclude(random->context, error);
}

cutout_status cutout_random_discard(cutout_random *random, uint64_t words, cutout_error *error) {
    if (!random)
        return null_argument("random", error);
    if (words && random->is_mt19937)
        cutout_mt19937_discard(random, words);
    else if (words)
        cutout_counter_discard(random, words);
    return cutout_conclude(random->context, error);
}

cutout_status cutout_random_copy(const cutout_random *original, cutout_random **copy, cutout_error *error) {
    if (!copy)
        return null_argument("copy", error);
    *copy = NULL;
    if (!original)
        return null_argument("original", error);
    *copy = allocate_like(original);
    if (*copy)
        cutout_buffer_copy((*copy)->state, 0, original->state, 0, cutout_random_state_bytes(original));
    return deliver(original->context, copy, error);
}

cutout_status cutout_random_assign(cutout_random *to, const cutout_random *from, cutout_error *error) {
    if (!to || !from)
        return null_argument(to ? "from" : "to", error);
    if (to->context != from->context)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "to and from belong to different contexts");
    cutout_random *copy = NULL;
    const cutout_status status = cutout_random_copy(from, &copy, error);
    if (copy) {
        const cutout_random replaced = *to;
        *to = *copy;
        *copy = replaced;
        cutout_random_destroy(copy);
    }
    return status;
}

size_t cutout_random_state_bytes(const cutout_random *random) {
    return random ? cutout_buffer_size(random->state) : 0;
}

static cutout_status check_state(const cutout_random *random, const void *state, size_t bytes, cutout_error *error) {
    if (!random || !state)
        return null_argument(random ? "state" : "random", error);
    if (bytes != cutout_random_state_bytes(random))
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "bytes is %zu, and the state has %zu", bytes,
                                cutout_random_state_bytes(random));
    return CUTOUT_OK;
}

cutout_status cutout_random_read_state(const cutout_random *random, void *state, size_t bytes, cutout_error *error) {
    if (check_state(random, state, bytes, error))
        return CUTOUT_ERROR_ARGUMENT;
    cutout_buffer_read(random->state, 0, bytes, state);
    return cutout_conclude(random->context, error);
}

cutout_status cutout_random_write_state(cutout_random *random, const void *state, size_t bytes, cutout_error *error) {
    if (check_state(random, state, bytes, error))
        return CUTOUT_ERROR_ARGUMENT;
    if (random->is_mt19937 && cutout_mt19937_is_stuck(state))
        return cutout_set_error(error, CUTOUT_ERROR_DOMAIN, "state would make MT19937 give zeros for ever");
    cutout_buffer_write(random->state, 0, bytes, state);
    return cutout_conclude(random->context, error);
}
