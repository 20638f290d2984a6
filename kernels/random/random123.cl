// What Random123's bijections need in OpenCL C. It also defines uint8_t, uint32_t and uint64_t.
#define R123_STATIC_INLINE static inline
#include "Random123/features/openclfeatures.h"

#include "Random123/features/compilerfeatures.h"

#include "Random123/array.h"
