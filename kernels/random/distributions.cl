// The distributions, as functions of raw draws, so that every generator shares them. A random_try_ function takes a
// fixed number of draws and returns whether it accepts them; its caller tries again with fresh ones.
//
// Reals are float, or double where RANDOM_DOUBLE is 1.
#include "random/bits.cl"

#if RANDOM_DOUBLE
typedef double random_real;
typedef ulong random_bits;
#define RANDOM_REAL(name) name##_double
#define RANDOM_PI M_PI
#else
typedef float random_real;
typedef uint random_bits;
#define RANDOM_REAL(name) name##_float
#define RANDOM_PI 0x1.921fb4p1f // rounded down, so that angles stay within pi
#endif

// Lemire's method: the high half of draw x count is below count, and uniform once the products whose low half is below
// 2^width mod count are rejected. A count of 0 stands for 2^width.
static inline bool random_try_uint(uint draw, uint count, uint *value) {
    const ulong product = (ulong)draw * count;
    *value = count ? (uint)(product >> 32) : draw;
    return (uint)product >= (-count) % (count ? count : 1);
}

static inline bool random_try_ulong(ulong draw, ulong count, ulong *value) {
    *value = count ? mul_hi(draw, count) : draw;
    return draw * count >= (-count) % (count ? count : 1);
}

// In [low, high): what rounds up to high wraps round to low.
static inline random_real random_to_uniform(random_bits draw, random_real low, random_real high) {
    const random_real value = low + RANDOM_REAL(random_unit)(draw) * (high - low);
    return value < high ? value : low;
}

// Marsaglia and Tsang: with d = shape - 1/3, x = z / sqrt(9 d) and v = (1 + x)^3, accept d v if v > 0 and
//     log u < z^2 / 2 + d - d v + d log v = 3 d (log(1 + x) - x + x^2 / 2 - x^3 / 3).
// For small x the bracket cancels, so its series stands in. A shape below 1 draws at shape + 1, times u^(1 / shape).
static inline bool random_try_gamma(const random_bits draws[4], random_real shape, random_real *value) {
    const random_real one = 1, d = shape + (shape < 1 ? 2 : -1) * (one / 3);
    random_real z[2];
    RANDOM_REAL(random_box_muller)(draws[0], draws[1], z);
    const random_real x = z[0] * (one / (3 * sqrt(d))), root = 1 + x;
    const random_real series = x * x * x * x * (-one / 4 + x * (one / 5 + x * (-one / 6 + x * (one / 7))));
    const random_real direct = RANDOM_REAL(random_log)(root) - x * (1 - x * (one / 2 - x * (one / 3)));
    *value = d * root * root * root;
    if (shape < 1)
        *value *= exp(RANDOM_REAL(random_log)(RANDOM_REAL(random_open)(draws[3])) / shape);
    const random_real log_u = RANDOM_REAL(random_log)(RANDOM_REAL(random_open)(draws[2]));
    return (root > 0) & (log_u < d * (3 * ((x * x < 1e-3f) ? series : direct)));
}

// atan(y / x) without branches, as in bits.cl: the angle is halved four times, after which its series is short.
static inline random_real random_atan(random_real y, random_real x) {
    y = x < 0 ? -y : y;
    x = x < 0 ? -x : x;
#pragma unroll
    for (int i = 0; i < 4; i++)
        x += sqrt(x * x + y * y);
    const random_real tangent = y / x;
    random_real series = 0;
#pragma unroll
    for (int power = 2 * sizeof(random_real) - 1; power > 0; power -= 2)
        series = (random_real)16 / power - series * tangent * tangent;
    return tangent * series;
}

// Best and Fisher, in a form that holds from kappa = 0 up. Their r is t / (2 kappa) with t = 1 + sqrt(1 + 4 kappa^2).
// With q = 1 / r and an angle a uniform on the circle, which also gives the sign,
//     1 / c = 1 - q + 2 q cos^2 a,    tan(theta / 2) = sqrt((1 - q) / (1 + q)) tan a,
// and mu + theta is accepted if log(c / u) + 1 >= c. Like mu, the value lies in [-pi, pi].
static inline bool random_try_von_mises(const random_bits draws[2], random_real mu, random_real kappa,
                                        random_real *value) {
    const random_real root = kappa < 1e9f ? sqrt(1 + 4 * kappa * kappa) : 2 * kappa;
    const random_real q = 2 * kappa / (1 + root), one_less_q = (1 + 1 / (root + 2 * kappa)) / (1 + root);
    random_real point[2];
    RANDOM_REAL(random_circle)(draws[0], point);
    const random_real c = 1 / (one_less_q + 2 * q * point[0] * point[0]);
    const random_real angle = mu + 2 * random_atan(sqrt(one_less_q / (1 + q)) * point[1], point[0]);
    *value = angle + (angle > RANDOM_PI ? -2 * RANDOM_PI : angle < -RANDOM_PI ? 2 * RANDOM_PI : 0);
    return RANDOM_REAL(random_log)(c / RANDOM_REAL(random_open)(draws[1])) + 1 >= c;
}

// Chances are counted in 2^-63, so that certainty has a value.
static inline bool random_to_bernoulli(ulong draw, ulong chance) {
    return (draw >> 1) < chance;
}

// The first of `count` classes whose cumulative chance the draw is below.
static inline uint random_to_discrete(ulong draw, global const ulong *cumulative, uint count) {
    uint first = 0;
    for (; count > 1; count -= count / 2)
        first += random_to_bernoulli(draw, cumulative[first + count / 2 - 1]) ? 0 : count / 2;
    return first;
}
