// Matsumoto and Nishimura's MT19937, run by one work group.
//
// Twisting blocks in place is the recurrence
//     y = (x[k] & 0x80000000) | (x[k + 1] & 0x7fffffff)
//     x[k + 624] = x[k + 397] ^ (y >> 1) ^ (y & 1 ? 0x9908b0df : 0)
// on one long sequence. The state is a window on its last 624 words, and the next output is the word after them,
// tempered. The window slides by just the words that are used, so there are no blocks and no position to keep.
#include "random/loops.cl"
#include "random/shared.h"

// The host defines MEMBERS, the size of the group: 1 on a CPU.
#define GROUP_KERNEL kernel __attribute__((reqd_work_group_size(MEMBERS, 1, 1)))
#if MEMBERS == 1
#define MEMBER 0
#define MEET()
#else
#define MEMBER ((int)get_local_id(0))
#define MEET() barrier(CLK_LOCAL_MEM_FENCE)
#endif

// A word depends on none of the 226 before it, so this many are made at once.
#define MT_PHASE 224

static inline void mt_load(local uint *x, global const uint *state) {
    for (int i = MEMBER; i < MT_WORDS; i += MEMBERS)
        x[i] = state[i];
    MEET();
}

// Puts at least `count` words, MT_BATCH at most, after the window.
static inline void mt_extend(local uint *x, int count) {
    for (local uint *const end = x + count; x < end; x += MT_PHASE) {
        VECTOR_LOOP
        for (int k = MEMBER; k < MT_PHASE; k += MEMBERS) {
            const uint y = (x[k] & 0x80000000) | (x[k + 1] & 0x7fffffff);
            x[k + MT_WORDS] = x[k + 397] ^ (y >> 1) ^ ((y & 1) ? 0x9908b0df : 0);
        }
        MEET();
    }
}

// The new window can overlap the old one, so it goes through `spare`.
static inline void mt_slide(local uint *x, local uint *spare, int count) {
    for (int i = MEMBER; i < MT_WORDS; i += MEMBERS)
        spare[i] = x[count + i];
    MEET();
    for (int i = MEMBER; i < MT_WORDS; i += MEMBERS)
        x[i] = spare[i];
    MEET();
}

static inline uint mt_temper(uint y) {
    y ^= y >> 11;
    y ^= (y << 7) & 0x9d2c5680;
    y ^= (y << 15) & 0xefc60000;
    return y ^ (y >> 18);
}

static inline ulong random_join(uint first, uint second) {
    return ((ulong)first << 32) | second;
}
