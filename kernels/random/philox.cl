// The bare Philox4x32-10 bijection, for kernels that lay out their own counters. It is the quickest to compile.
#include "random/bits.cl"
#include "random/random123.cl"

#include "Random123/philox.h"

// 128 random bits. upsample(bits.x, bits.y) and upsample(bits.z, bits.w) are its two 64-bit draws.
static inline uint4 random_philox(uint4 counter, uint2 key) {
    const philox4x32_ctr_t in = {{counter.x, counter.y, counter.z, counter.w}};
    const philox4x32_key_t with = {{key.x, key.y}};
    const philox4x32_ctr_t out = philox4x32(in, with);
    return (uint4)(out.v[0], out.v[1], out.v[2], out.v[3]);
}

// The key that holds all 64 bits of a seed.
static inline uint2 random_philox_key(ulong seed) {
    return (uint2)((uint)seed, (uint)(seed >> 32));
}
