// Reading planes: bytes, neighbours and scattered elements.
#include "compute/math.cl"
#include "compute/plane_size.h"

#define INLINE static inline __attribute__((always_inline))

INLINE intv load_bytes(global const uchar *bytes) {
    return convert_intv(loadv(bytes));
}

INLINE void store_bytes(intv values, global uchar *bytes) {
    storev(convert_ucharv(values), bytes);
}

INLINE intv clamp_ints(intv values, int lowest, int highest) {
    values = values < lowest ? lowest : values;
    return values > highest ? highest : values;
}

INLINE floatv bounded(floatv value, float limit) {
    return within(value, -limit, limit);
}

INLINE floatv squared(floatv value) {
    return value * value;
}

INLINE bool any_lane(intv condition) {
#if ON_CPU && __clang_major__ >= 14
    return __builtin_reduce_or(condition) < 0;
#else
    return any(condition);
#endif
}

#if LANES == 4
#define EACH_LANE(from, at) from[at.s0], from[at.s1], from[at.s2], from[at.s3]
#elif LANES == 8
#define EACH_LANE(from, at)                                                                                            \
    from[at.s0], from[at.s1], from[at.s2], from[at.s3], from[at.s4], from[at.s5], from[at.s6], from[at.s7]
#else
#define EACH_LANE(from, at)                                                                                            \
    from[at.s0], from[at.s1], from[at.s2], from[at.s3], from[at.s4], from[at.s5], from[at.s6], from[at.s7],            \
        from[at.s8], from[at.s9], from[at.sa], from[at.sb], from[at.sc], from[at.sd], from[at.se], from[at.sf]
#endif

INLINE floatv gather_floats(global const float *from, intv at) {
    return (floatv)(EACH_LANE(from, at));
}

INLINE uintv gather_words(global const uint *from, intv at) {
    return (uintv)(EACH_LANE(from, at));
}

INLINE intv gather_bytes(global const uchar *from, intv at) {
    return (intv)(EACH_LANE(from, at));
}

// Vectors that may stick out of their plane, whose border then repeats. The slow paths stay loops, to compile quickly.
INLINE uintv words_at(global const uint *plane, plane_size size, int x, int y) {
    global const uint *row = plane + clamp(y, 0, size.height - 1) * size.stride;
    if (x >= 0 && x + LANES <= size.width)
        return loadv(row + x);
    uint lanes[LANES];
#pragma unroll 1
    for (int i = 0; i < LANES; i++)
        lanes[i] = row[clamp(x + i, 0, size.width - 1)];
    return loadv(lanes);
}

INLINE floatv floats_at(global const float *plane, plane_size size, int x, int y) {
    return as_floatv(words_at((global const uint *)plane, size, x, y));
}

INLINE intv bytes_at(global const uchar *plane, plane_size size, int x, int y) {
    global const uchar *row = plane + clamp(y, 0, size.height - 1) * size.stride;
    if (x >= 0 && x + LANES <= size.width)
        return load_bytes(row + x);
    int lanes[LANES];
#pragma unroll 1
    for (int i = 0; i < LANES; i++)
        lanes[i] = row[clamp(x + i, 0, size.width - 1)];
    return loadv(lanes);
}
