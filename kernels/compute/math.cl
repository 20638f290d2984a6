// Vector exp and log by polynomials, to about 3e-7 relative: several times faster than a CPU driver's own, and quick
// to compile.
#include "compute/vector.cl"

// max() and min() that give `bound` when `value` is NaN, each one instruction on a CPU.
static inline floatv at_least(floatv value, floatv bound) {
    return value > bound ? value : bound;
}

static inline floatv at_most(floatv value, floatv bound) {
    return value < bound ? value : bound;
}

static inline floatv within(floatv value, float lowest, float highest) {
    return at_most(at_least(value, lowest), highest);
}

// 2^x for x from -126 to 127. Adding 1.5 x 2^23 rounds x to an integer, which lands in the low bits.
static inline floatv exp2_in_range(floatv x) {
    const floatv shifted = x + 0x1.8p23f;
    const floatv f = x - (shifted - 0x1.8p23f);
    const floatv power =
        1.0f + f * (0.69314700f + f * (0.24022242f + f * (0.055507337f + f * (0.0096715130f + f * 0.0013264727f))));
    return as_floatv(as_uintv(power) + (as_uintv(shifted) << 23));
}

// Saturates at about 1.6e-38 and 1.6e38, so it is never zero or infinite. Rounding x adds an error of 6e-8 |x|.
static inline floatv fast_exp(floatv x) {
    return exp2_in_range(at_most(at_least(x * M_LOG2E_F, -125.5f), 126.9f));
}

// For positive, finite, normal x. Zero gives about -88.
static inline floatv fast_log(floatv x) {
    // x = 2^exponent m with m from sqrt(1/2) to sqrt(2), and log m = 2 atanh((m - 1) / (m + 1)).
    const intv exponent = (as_intv(x) - 0x3f3504f3) >> 23;
    const floatv m = as_floatv(as_uintv(x) - (as_uintv(exponent) << 23));
    const floatv s = (m - 1.0f) / (m + 1.0f), s2 = s * s;
    const floatv series = 2.0f + s2 * (0.66666776f + s2 * (0.39977542f + s2 * 0.29871727f));
    return convert_floatv(exponent) * M_LN2_F + s * series;
}

static inline floatv fast_sigmoid(floatv x) {
    return 1.0f / (1.0f + fast_exp(at_most(-x, 80.0f)));
}
