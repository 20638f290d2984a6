// The distributions that random.h draws from. A sampler is a plain struct without defaults, which threads may share,
// and every generator takes the same ones:
//     cutout_sampler sampler = {CUTOUT_SAMPLE_NORMAL, CUTOUT_TYPE_FLOAT, .as.normal = {.mean = 0, .sd = 1}};
#ifndef CUTOUT_SAMPLER_H
#define CUTOUT_SAMPLER_H

#include <cutout/status.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cutout_distribution {
    // Of any integer type:
    CUTOUT_SAMPLE_BITS,      // raw draws: 64 bits for a 64-bit type, else 32, of which the low ones are kept
    CUTOUT_SAMPLE_INTEGER,   // uniform in a range, without bias
    CUTOUT_SAMPLE_BERNOULLI, // 0 or 1
    CUTOUT_SAMPLE_DISCRETE,  // a position in a list of weights
    // Of float or double:
    CUTOUT_SAMPLE_UNIFORM,        // from the top 24 or 53 bits of a draw
    CUTOUT_SAMPLE_NORMAL,         // two values a call; an odd fill drops the last
    CUTOUT_SAMPLE_COMPLEX_NORMAL, // a real and an imaginary part, each with deviation sd / sqrt(2); the mean is real
    CUTOUT_SAMPLE_GAMMA,
    CUTOUT_SAMPLE_VON_MISES, // angles from -pi to pi
    // Of the caller's own type:
    CUTOUT_SAMPLE_TRANSFORM, // the caller's function of each 32-bit draw
} cutout_distribution;

typedef enum cutout_number_type {
    CUTOUT_TYPE_UINT8,
    CUTOUT_TYPE_UINT16,
    CUTOUT_TYPE_UINT32,
    CUTOUT_TYPE_UINT64,
    CUTOUT_TYPE_INT8,
    CUTOUT_TYPE_INT16,
    CUTOUT_TYPE_INT32,
    CUTOUT_TYPE_INT64,
    CUTOUT_TYPE_FLOAT,
    CUTOUT_TYPE_DOUBLE, // needs a device with doubles
} cutout_number_type;

// Real parameters must be finite in the sampler's type.
typedef struct cutout_sampler {
    cutout_distribution distribution;
    cutout_number_type type; // of a value; a transform ignores it
    union {
        struct {
            int64_t low, high;  // [low, high), not empty and within the type; CUTOUT_TYPE_UINT64 reads them as unsigned
            bool includes_high; // [low, high], which can reach the top of a 64-bit type
        } integer;
        struct {
            double p; // the probability of 1, from 0 to 1
        } bernoulli;
        struct {
            const double *weights; // in host memory; none negative, not all zero
            size_t count;          // from 1 to as many as the type can number, and below 2^32
        } discrete;
        struct {
            double low, high; // [low, high), not empty
        } uniform;
        struct {
            double mean, sd; // sd from 0 up
        } normal;            // complex too
        struct {
            double shape, scale; // both positive; the mean is shape x scale
        } gamma;
        struct {
            double mu, kappa; // the mean angle in radians; the concentration, from 0 (uniform) to 1e24
        } von_mises;
        struct {
            const char *source; // OpenCL C that defines `TYPE transform(uint word)`; it may include the engine's files
            const char *type;   // TYPE, such as "float2" or a struct that the source defines
            size_t value_bytes; // sizeof(TYPE), which the compiler checks
        } transform;
    } as;
} cutout_sampler;

typedef struct cutout_sampler_traits {
    size_t value_bytes;  // in a filled buffer
    int values_per_call; // 2 for a real normal, else 1
    int words_per_try;   // of 32 bits
    bool fixed_use;      // a call is one try; otherwise it tries until one is accepted
} cutout_sampler_traits;

// Checks a sampler and says what it takes and gives.
cutout_status cutout_sampler_describe(const cutout_sampler *sampler, cutout_sampler_traits *traits,
                                      cutout_error *error);

#ifdef __cplusplus
}
#endif
#endif
