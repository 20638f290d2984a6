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
#define convert_floatv(value) CONVERTED(value, float)
#define convert_intv(value) CONVERTED(value, int)
#define convert_uintv(value) CONVERTED(value, uint)
#define convert_shortv(value) CONVERTED(value, short)
#define convert_ucharv(value) CONVERTED(value, uchar)

// loadv() and storev() move LANES elements at any address. A CPU driver builds the standard functions from single
// elements, which are slow to compile and often stay apart, so there the compiler's own take their place.
#if ON_CPU && defined(__clang__)
#define CONVERTED(value, type) __builtin_convertvector(value, VECTOR_OF(type))
#define loadv(pointer)                                                                                                 \
    ({                                                                                                                 \
        __typeof__(VECTOR_OF(vload)(0, pointer)) loaded;                                                               \
        __builtin_memcpy(&loaded, pointer, sizeof loaded);                                                             \
        loaded;                                                                                                        \
    })
#define storev(value, pointer)                                                                                         \
    ({                                                                                                                 \
        const __typeof__(VECTOR_OF(vload)(0, pointer)) stored = value;                                                 \
        __builtin_memcpy(pointer, &stored, sizeof stored);                                                             \
    })
#else
#define CONVERTED(value, type) VECTOR_OF(JOIN(convert_, type))(value)
#define loadv(pointer) VECTOR_OF(vload)(0, pointer)
#define storev(value, pointer) VECTOR_OF(vstore)(value, 0, pointer)
#endif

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
