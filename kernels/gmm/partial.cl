// Vectors at the end of a caller's row, where fewer than LANES elements may be left.
#include "compute/vector.cl"

// Missing lanes are zero.
static inline uintv load_up_to(global const uint *from, int left) {
    if (left >= LANES)
        return loadv(from);
    uint lanes[LANES];
    for (int i = 0; i < LANES; i++)
        lanes[i] = i < left ? from[i] : 0;
    return loadv(lanes);
}

static inline void store_up_to(floatv value, global float *to, int left) {
    if (left >= LANES) {
        storev(value, to);
        return;
    }
    float lanes[LANES];
    storev(value, lanes);
    for (int i = 0; i < left; i++)
        to[i] = lanes[i];
}
