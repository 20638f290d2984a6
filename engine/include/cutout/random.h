// Filling device buffers with random numbers, from counter-based generators or MT19937.
#ifndef CUTOUT_RANDOM_H
#define CUTOUT_RANDOM_H

#include <cutout/bijection.h>
#include <cutout/sampler.h>

#ifdef __cplusplus
extern "C" {
#endif

// Generators whose state is on the device. They work on their context's queue, and only the thread that is using the
// context may use them.
typedef struct cutout_random cutout_random;

#define CUTOUT_MT19937_DEFAULT_SEED 5489u

// `generators` independent generators, 1 to 2^31, whose ids count from 0 and whose counters start at zero.
// One generator keeps a whole device busy if the sampler has a fixed use. Other samplers need thousands.
cutout_status cutout_random_create(cutout_context *context, const cutout_bijection *bijection,
                                   const cutout_random_key *key, size_t generators, cutout_random **random,
                                   cutout_error *error);

// One generator with the stream of C++'s std::mt19937.
cutout_status cutout_random_create_mt19937(cutout_context *context, uint32_t seed, cutout_random **random,
                                           cutout_error *error);

// Accepts null.
void cutout_random_destroy(cutout_random *random);

// Queues `draws` values from each generator into `out`, from value number `first` on, and moves the generators on.
// Draw d of generator g is value first + d * generators + g: in an array of any shape, the trailing dimensions are the
// generators and the leading ones the draws. Only a discrete sampler waits, to upload its weights.
//
// MT19937 continues with the very next word. A counter-based generator continues with its next block, and drops the
// rest of the last one: 9 floats move Philox4x64 on by 2 blocks of 8.
cutout_status cutout_random_fill(cutout_random *random, const cutout_sampler *sampler, cutout_buffer *out, size_t first,
                                 size_t draws, cutout_error *error);

// Queues a uniformly random reordering of `count` elements, below 2^32, from element number `first` on.
cutout_status cutout_random_shuffle(cutout_random *random, cutout_buffer *elements, size_t element_bytes, size_t first,
                                    size_t count, cutout_error *error);

// Moves each generator on as a fill of that many 32-bit words would. Any distance takes milliseconds at most.
cutout_status cutout_random_discard(cutout_random *random, uint64_t words, cutout_error *error);

// Starts again: MT19937 from a seed below 2^32; others from zero counters and the seed's key, with ids reserved where
// the bijection has room.
cutout_status cutout_random_reseed(cutout_random *random, uint64_t seed, cutout_error *error);

// A copy has its own state in the same context, and gives what the original would have.
cutout_status cutout_random_copy(const cutout_random *original, cutout_random **copy, cutout_error *error);

// Makes `to` a copy of `from`, of whatever kind. They must share a context.
cutout_status cutout_random_assign(cutout_random *to, const cutout_random *from, cutout_error *error);

// The state, for checkpoints: each generator's next counter as an array of words, the least significant last; or
// MT19937's last 624 words before tempering, oldest first. `bytes` must be its size. Reading and writing wait.
size_t cutout_random_state_bytes(const cutout_random *random);
cutout_status cutout_random_read_state(const cutout_random *random, void *state, size_t bytes, cutout_error *error);
cutout_status cutout_random_write_state(cutout_random *random, const void *state, size_t bytes, cutout_error *error);

#ifdef __cplusplus
}
#endif
#endif
