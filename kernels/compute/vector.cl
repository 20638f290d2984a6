// The vector types that kernels are written over. LANES is 4 on a GPU and 8 or 16 on a CPU.

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)
#define VECTOR_OF(name) JOIN(name, LANES)

typedef VECTOR_OF(float) floatv;
typedef VECTOR_OF(int) intv;
typedef VECTOR_OF(uint) uintv;
typedef VECTOR_OF(short) shortv;
typedef VECTOR_OF(uchar) ucharv;

#define as_floatv VECTOR_OF(as_float)
#define as_intv VECTOR_OF(as_int)
#define as_uintv VECTOR_OF(as_uint)
#define convert_floatv VECTOR_OF(convert_float)
#define convert_intv VECTOR_OF(convert_int)
#define convert_uintv VECTOR_OF(convert_uint)
#define convert_shortv VECTOR_OF(convert_short)
#define convert_ucharv VECTOR_OF(convert_uchar)

// LANES elements from any address.
#define loadv(pointer) VECTOR_OF(vload)(0, pointer)
#define storev(value, pointer) VECTOR_OF(vstore)(value, 0, pointer)

// Visits x = 0, LANES, 2 LANES... below `width`: a whole row in one CPU item, one step in each GPU item.
#define FOR_EACH_VECTOR(x, width)                                                                                      \
    for (int x = (int)get_global_id(0) * LANES; x < (width); x += (int)get_global_size(0) * LANES)

// 0, 1, 2...
static inline intv lane_numbers(void) {
#if LANES == 4
    return (intv)(0, 1, 2, 3);
#elif LANES == 8
    return (intv)(0, 1, 2, 3, 4, 5, 6, 7);
#else
    return (intv)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
#endif
}

// Four partial sums of a vector's lanes.
#if LANES == 4
#define FOLDED_TO_FOUR(value) (value)
#elif LANES == 8
#define FOLDED_TO_FOUR(value) ((value).lo + (value).hi)
#else
#define FOLDED_TO_FOUR(value) (((value).lo + (value).hi).lo + ((value).lo + (value).hi).hi)
#endif

static inline float sum_lanes(floatv value) {
    const float4 quarter = FOLDED_TO_FOUR(value);
    return (quarter.x + quarter.z) + (quarter.y + quarter.w);
}
