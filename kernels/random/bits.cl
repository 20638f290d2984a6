// Random bits as uniform and normal numbers.

// In [0, 1), from the top 24 bits.
static inline float random_unit_float(uint bits) {
    return (float)(bits >> 8) * 0x1p-24f;
}

// In (0, 1), so that its logarithm is finite.
static inline float random_open_float(uint bits) {
    return max(random_unit_float(bits), 0x1p-25f);
}

// Two independent unit normals, by Box and Muller's method.
static inline float2 random_normal_floats(uint first, uint second) {
    const float angle = 2 * M_PI_F * random_unit_float(second);
    return sqrt(-2 * log(random_open_float(first))) * (float2)(cos(angle), sin(angle));
}

#if HAS_DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

static inline double random_unit_double(ulong bits) {
    return (double)(bits >> 11) * 0x1p-53;
}

static inline double random_open_double(ulong bits) {
    return max(random_unit_double(bits), 0x1p-54);
}

static inline double2 random_normal_doubles(ulong first, ulong second) {
    const double angle = 2 * M_PI * random_unit_double(second);
    return sqrt(-2 * log(random_open_double(first))) * (double2)(cos(angle), sin(angle));
}
#endif
