// A buffered counter-based generator and its samplers, for use in any kernel. From the same key and counter it gives
// what a bulk fill gives.
#include "random/bijection.cl"
#include "random/distributions.cl"

typedef struct random_stream {
    random_key key;
    random_counter next;
    uint uints[RANDOM_BLOCK_UINTS];
    uint used;
} random_stream;

static inline random_stream random_start(random_key key, random_counter counter) {
    const random_stream stream = {key, counter, {0}, RANDOM_BLOCK_UINTS};
    return stream;
}

// Where to start again. What is left of the current block is not drawn.
static inline random_counter random_next_counter(const random_stream *stream) {
    return stream->next;
}

static inline uint random_uint(random_stream *stream) {
    if (stream->used == RANDOM_BLOCK_UINTS) {
        random_block_uints(stream->next, stream->key, stream->uints);
        stream->next = random_counter_add(stream->next, 1);
        stream->used = 0;
    }
    return stream->uints[stream->used++];
}

// Skips what is left of a 64-bit word.
static inline ulong random_ulong(random_stream *stream) {
    if (RANDOM_WORD_BITS == 64)
        stream->used += stream->used % 2;
    const uint first = random_uint(stream);
    return random_join(first, random_uint(stream));
}

// In [0, count); a count of 0 stands for the whole type. Add `low` for a range, signed or not.
static inline uint random_uint_below(random_stream *stream, uint count) {
    uint value;
    while (!random_try_uint(random_uint(stream), count, &value))
        continue;
    return value;
}

static inline ulong random_ulong_below(random_stream *stream, ulong count) {
    ulong value;
    while (!random_try_ulong(random_ulong(stream), count, &value))
        continue;
    return value;
}

static inline void random_draw_bits(random_stream *stream, random_bits *draws, int count) {
    for (int i = 0; i < count; i++)
        draws[i] = sizeof(random_bits) == sizeof(ulong) ? random_ulong(stream) : random_uint(stream);
}

// In [low, high).
static inline random_real random_uniform(random_stream *stream, random_real low, random_real high) {
    random_bits draw;
    random_draw_bits(stream, &draw, 1);
    return random_to_uniform(draw, low, high);
}

// Two independent unit normals. Divided by sqrt(2), they are the parts of a complex one.
static inline void random_normals(random_stream *stream, random_real pair[2]) {
    random_bits draws[2];
    random_draw_bits(stream, draws, 2);
    RANDOM_REAL(random_box_muller)(draws[0], draws[1], pair);
}

// NaN unless the shape is positive and finite.
static inline random_real random_gamma(random_stream *stream, random_real shape, random_real scale) {
    if (!(shape > 0 && isfinite(shape)))
        return NAN;
    random_bits draws[4];
    random_real value;
    do
        random_draw_bits(stream, draws, 4);
    while (!random_try_gamma(draws, shape, &value));
    return value * scale;
}

// In [-pi, pi]; NaN unless kappa is from 0 to 1e24.
static inline random_real random_von_mises(random_stream *stream, random_real mu, random_real kappa) {
    if (!(kappa >= 0 && kappa <= 0x1p80f)) // a float that is just above 1e24
        return NAN;
    mu = remainder(mu, 2 * RANDOM_PI);
    random_bits draws[2];
    random_real value;
    do
        random_draw_bits(stream, draws, 2);
    while (!random_try_von_mises(draws, mu, kappa, &value));
    return value;
}

// True with probability p.
static inline bool random_bernoulli(random_stream *stream, random_real p) {
    return random_to_bernoulli(random_ulong(stream), convert_ulong_sat(p * 0x1p63f));
}
