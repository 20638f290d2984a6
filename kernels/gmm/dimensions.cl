// What a program is built for: 3 and 5 dimensions with full covariances, unless -DGMM_DIMS and -DGMM_DIAGONAL say else.
#include "gmm/model.h"

#ifdef GMM_DIMS
#define GMM_NARROW GMM_DIMS
#define GMM_WIDE GMM_DIMS
#else
#define GMM_NARROW GMM_RGB
#define GMM_WIDE GMM_RGB_XY
#endif

#if GMM_DIAGONAL
#define FIRST_COLUMN(row) (row)
#else
#define FIRST_COLUMN(row) 0
#endif

// Drivers may unroll a function before they inline it, so the loop's own bounds are fixed. Its test then folds away,
// and the arrays that it indexes become registers.
#define FOR_EACH_DIMENSION(i, first, end)                                                                              \
    _Pragma("unroll") for (int i = 0; i < GMM_WIDE; i++) if (i >= (first) && i < (end))
