// The layout of fields, which keep each pixel's values together.
#include "segment/planes.cl"

#define FAR 1e4f

// The first value of a pixel. Rows are padded so that a column does not fall into one set of the cache.
INLINE int field_index(plane_size size, int field, int x, int y) {
    return ((field * size.height + y) * (size.width + FIELD_PADDING) + x) * FIELD_WIDTH;
}

// Transposes between planes, which kernels compute in, and a field's pixels, by three perfect shuffles.
INLINE void load_field(global const float *pixels, floatv values[FIELD_WIDTH]) {
#pragma unroll
    for (int i = 0; i < FIELD_WIDTH; i++)
        values[i] = loadv(pixels + i * LANES);
#pragma unroll
    for (int pass = 1; pass < FIELD_WIDTH; pass *= 2) {
        floatv split[FIELD_WIDTH];
#pragma unroll
        for (int i = 0; i < FIELD_WIDTH / 2; i++) {
            split[i] = (floatv)(values[2 * i].even, values[2 * i + 1].even);
            split[i + FIELD_WIDTH / 2] = (floatv)(values[2 * i].odd, values[2 * i + 1].odd);
        }
#pragma unroll
        for (int i = 0; i < FIELD_WIDTH; i++)
            values[i] = split[i];
    }
}

INLINE void store_field(floatv values[FIELD_WIDTH], global float *pixels) {
#pragma unroll
    for (int pass = 1; pass < FIELD_WIDTH; pass *= 2) {
        floatv woven[FIELD_WIDTH];
#pragma unroll
        for (int i = 0; i < FIELD_WIDTH / 2; i++) {
            woven[2 * i].even = values[i].lo;
            woven[2 * i].odd = values[i + FIELD_WIDTH / 2].lo;
            woven[2 * i + 1].even = values[i].hi;
            woven[2 * i + 1].odd = values[i + FIELD_WIDTH / 2].hi;
        }
#pragma unroll
        for (int i = 0; i < FIELD_WIDTH; i++)
            values[i] = woven[i];
    }
#pragma unroll
    for (int i = 0; i < FIELD_WIDTH; i++)
        storev(values[i], pixels + i * LANES);
}

INLINE floatv distance_seed(intv is_source) {
    return is_source ? (floatv)0.0f : (floatv)FAR;
}
