// Random bits as uniform and normal numbers.
//
// The logarithm, sine and cosine are series cut off at the type's precision. They have no branches, so a CPU compiler
// turns a loop over them into vector code, which it cannot do with the driver's own.

// In [0, 1), from the top 24 bits.
static inline float random_unit_float(uint bits) {
    return (float)(int)(bits >> 8) * 0x1p-24f;
}

// In (0, 1), so that its logarithm is finite.
static inline float random_open_float(uint bits) {
    return (bits >> 8) ? random_unit_float(bits) : 0x1p-25f;
}

// For positive, normal x = 2^exponent m with m from sqrt(1/2) to sqrt(2): log m = 2 atanh((m - 1) / (m + 1)).
static inline float random_log_float(float x) {
    const int exponent = (as_int(x) - 0x3f3504f3) >> 23;
    const float m = as_float(as_uint(x) - ((uint)exponent << 23));
    const float s = (m - 1) / (m + 1), q = s * s;
    return exponent * M_LN2_F + s * (2 + q * (2.0f / 3 + q * (2.0f / 5 + q * (2.0f / 7 + q * (2.0f / 9)))));
}

// The cosine and sine of 2 pi random_unit_float(bits). Quarter turns come off exactly, in integers.
static inline void random_circle_float(uint bits, float point[2]) {
    const uint quarters = (bits + (1u << 29)) >> 30;
    const float x = (float)as_int((bits & ~0xffu) - (quarters << 30)) * (M_PI_F * 0x1p-31f), q = -x * x;
    const float cosine = 1 + q * (1.0f / 2 + q * (1.0f / 24 + q * (1.0f / 720 + q * (1.0f / 40320))));
    const float sine = x + x * q * (1.0f / 6 + q * (1.0f / 120 + q * (1.0f / 5040 + q * (1.0f / 362880))));
    const float sign = (quarters & 2) ? -1.0f : 1.0f;
    point[0] = sign * ((quarters & 1) ? -sine : cosine);
    point[1] = sign * ((quarters & 1) ? cosine : sine);
}

// Two independent unit normals, by Box and Muller's method.
static inline void random_box_muller_float(uint first, uint second, float pair[2]) {
    const float radius = sqrt(-2 * random_log_float(random_open_float(first)));
    random_circle_float(second, pair);
    pair[0] *= radius;
    pair[1] *= radius;
}

static inline float2 random_normal_floats(uint first, uint second) {
    float pair[2];
    random_box_muller_float(first, second, pair);
    return (float2)(pair[0], pair[1]);
}

// The same in double, from the top 53 bits.
#if HAS_DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

static inline double random_unit_double(ulong bits) {
    return (double)(long)(bits >> 11) * 0x1p-53;
}

static inline double random_open_double(ulong bits) {
    return (bits >> 11) ? random_unit_double(bits) : 0x1p-54;
}

static inline double random_log_double(double x) {
    const long exponent = (as_long(x) - 0x3fe6a09e667f3bcdL) >> 52;
    const double m = as_double(as_ulong(x) - ((ulong)exponent << 52));
    const double s = (m - 1) / (m + 1), q = s * s;
    double series = 0;
#pragma unroll
    for (int power = 19; power > 0; power -= 2)
        series = series * q + 2.0 / power;
    return exponent * M_LN2 + s * series;
}

static inline void random_circle_double(ulong bits, double point[2]) {
    const ulong quarters = (bits + (1ul << 61)) >> 62;
    const double x = (double)as_long((bits & ~0x7fful) - (quarters << 62)) * (M_PI * 0x1p-63), q = -x * x;
    double cosine = 0, sine = 0, factorial = 20922789888000; // 16!
#pragma unroll
    for (int power = 16; power >= 0; power -= 2) {
        cosine = cosine * q + 1 / factorial;
        sine = sine * q + 1 / (factorial * (power + 1));
        factorial /= power ? power * (power - 1) : 1;
    }
    const double sign = (quarters & 2) ? -1.0 : 1.0;
    point[0] = sign * ((quarters & 1) ? -x * sine : cosine);
    point[1] = sign * ((quarters & 1) ? cosine : x * sine);
}

static inline void random_box_muller_double(ulong first, ulong second, double pair[2]) {
    const double radius = sqrt(-2 * random_log_double(random_open_double(first)));
    random_circle_double(second, pair);
    pair[0] *= radius;
    pair[1] *= radius;
}

static inline double2 random_normal_doubles(ulong first, ulong second) {
    double pair[2];
    random_box_muller_double(first, second, pair);
    return (double2)(pair[0], pair[1]);
}
#endif
