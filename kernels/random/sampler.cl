// The sampler of a bulk fill. The host defines the type `sampled`, one SAMPLE_ macro, and:
//     TRY_UINTS   the 32-bit words that a try takes
//     TRY_VALUES  the values that it gives
//     WIDE_DRAWS  whether a draw is two words
//     REJECTS     whether a try can fail
// The generator defines random_join().
#include "random/distributions.cl"
#include "random/loops.cl"

#if WIDE_DRAWS
typedef ulong sampler_draw;
#define DRAW_AT(uints, i) random_join((uints)[2 * (i)], (uints)[2 * (i) + 1])
#else
typedef uint sampler_draw;
#define DRAW_AT(uints, i) (uints)[i]
#endif

#if RANDOM_DOUBLE
#define AS_REAL(bits) as_double(bits)
#else
#define AS_REAL(bits) as_float((uint)(bits))
#endif

typedef struct sampler_parameters {
    ulong first, second;       // integers, or the bits of reals
    global const ulong *table; // a discrete sampler's
} sampler_parameters;

ALWAYS_INLINE bool sampler_try(const uint uints[TRY_UINTS], sampler_parameters parameters, sampled *values) {
    const ulong first = parameters.first, second = parameters.second;
    sampler_draw draws[TRY_UINTS];
#pragma unroll
    for (uint i = 0; i < TRY_UINTS * sizeof(uint) / sizeof(sampler_draw); i++)
        draws[i] = DRAW_AT(uints, i);

    bool accepted = true;
#if SAMPLE_BITS
    *values = (sampled)draws[0];
#elif SAMPLE_INTEGER
    sampler_draw offset;
#if WIDE_DRAWS
    accepted = random_try_ulong(draws[0], second, &offset);
#else
    accepted = random_try_uint(draws[0], (uint)second, &offset);
#endif
    *values = (sampled)(first + offset);
#elif SAMPLE_UNIFORM
    *values = random_to_uniform(draws[0], AS_REAL(first), AS_REAL(second));
#elif SAMPLE_NORMAL
    RANDOM_REAL(random_box_muller)(draws[0], draws[1], values);
    values[0] = AS_REAL(first) + AS_REAL(second) * values[0];
    values[1] = AS_REAL(first) + AS_REAL(second) * values[1];
#elif SAMPLE_COMPLEX_NORMAL
    random_real parts[2];
    RANDOM_REAL(random_box_muller)(draws[0], draws[1], parts);
    values->real = AS_REAL(first) + AS_REAL(second) * parts[0];
    values->imaginary = AS_REAL(second) * parts[1];
#elif SAMPLE_GAMMA
    accepted = random_try_gamma(draws, AS_REAL(first), values);
    *values *= AS_REAL(second);
#elif SAMPLE_VON_MISES
    accepted = random_try_von_mises(draws, AS_REAL(first), AS_REAL(second), values);
#elif SAMPLE_BERNOULLI
    *values = random_to_bernoulli(draws[0], first);
#elif SAMPLE_DISCRETE
    *values = (sampled)random_to_discrete(draws[0], parameters.table, (uint)first);
#elif SAMPLE_TRANSFORM
    *values = transform(draws[0]);
#endif
    return accepted;
}
