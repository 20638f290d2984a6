// Jumping ahead in MT19937. The recurrence is linear over GF(2): if t^n modulo its characteristic polynomial has the
// terms t^e, the window n words on is the exclusive or of the windows e words on.
#include "random/mt19937.cl"

// `exponents` ascend.
GROUP_KERNEL void jump(global uint *state, global const ushort *exponents, int count) {
    local uint x[MT_WORDS + MT_BATCH], spare[MT_WORDS], sum[MT_WORDS];
    mt_load(x, state);
    for (int i = MEMBER; i < MT_WORDS; i += MEMBERS)
        sum[i] = 0;
    for (int start = 0, term = 0; term < count; start += MT_BATCH) {
        mt_extend(x, MT_BATCH);
        for (; term < count && exponents[term] < start + MT_BATCH; term++) {
            local const uint *window = x + (exponents[term] - start);
            for (int i = MEMBER; i < MT_WORDS; i += MEMBERS)
                sum[i] ^= window[i];
        }
        mt_slide(x, spare, MT_BATCH);
    }
    for (int i = MEMBER; i < MT_WORDS; i += MEMBERS)
        state[i] = sum[i];
}
