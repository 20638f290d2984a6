// `real` and `realv`, for programs that are built in either precision. The host defines REAL_IS_DOUBLE.
#include "compute/vector.cl"

#if REAL_IS_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#else
#define REAL float
#endif

typedef REAL real;
typedef VECTOR_OF(REAL) realv;
#define convert_realv(value) CONVERTED(value, REAL)

static inline real sum_reals(realv value) {
    const JOIN(REAL, 4) quarter = FOLDED_TO_FOUR(value);
    return (quarter.x + quarter.z) + (quarter.y + quarter.w);
}
