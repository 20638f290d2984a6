// What Random123's bijections need in OpenCL C. It also defines uint8_t, uint32_t and uint64_t.
#define R123_STATIC_INLINE static inline

#if ON_CPU
// The high half of a 64-bit product, from the 32-bit products that vector units have.
static inline ulong random_mul_hi(ulong a, ulong b) {
    const ulong half_word = 0xffffffff;
    const ulong low = (a & half_word) * (b & half_word);
    const ulong middle = (a >> 32) * (b & half_word) + (low >> 32);
    const ulong crossed = (a & half_word) * (b >> 32) + (middle & half_word);
    return (a >> 32) * (b >> 32) + (middle >> 32) + (crossed >> 32);
}
#define R123_USE_MULHILO64_OPENCL_INTRIN 0
#define R123_USE_MULHILO64_MULHI_INTRIN 1
#define R123_MULHILO64_MULHI_INTRIN random_mul_hi
#endif

#include "Random123/features/openclfeatures.h"

#include "Random123/features/compilerfeatures.h"

#include "Random123/array.h"
