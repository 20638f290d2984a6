// Bulk fill from MT19937, in one launch. A batch never holds more tries than values are missing, so the stream stops
// where a loop over single values would.
#include "random/mt19937.cl"
#include "random/sampler.cl"

ALWAYS_INLINE bool try_at(local const uint *x, int number, sampler_parameters parameters, sampled *values) {
    uint uints[TRY_UINTS];
#pragma unroll
    for (int i = 0; i < TRY_UINTS; i++)
        uints[i] = mt_temper(x[MT_WORDS + number * TRY_UINTS + i]);
    return sampler_try(uints, parameters, values);
}

// How many members before this one accepted their try, and in `total` how many did in all.
static inline int accepted_before(bool accepted, local uint *sums, int *total) {
    uint sum = accepted;
    for (int reach = 1;; reach *= 2) {
        sums[MEMBER] = sum;
        MEET();
        if (reach >= MEMBERS)
            break;
        sum += MEMBER >= reach ? sums[MEMBER - reach] : 0;
        MEET();
    }
    *total = sums[MEMBERS - 1];
    MEET();
    return sum - accepted;
}

// Stores at most `room` values, and returns their number.
static inline int store_batch(local const uint *x, local uint *spare, int tries, int room,
                              sampler_parameters parameters, global sampled *out) {
#if REJECTS
    int stored = 0;
    for (int start = 0, total; start < tries; start += MEMBERS, stored += total) {
        sampled value;
        const bool accepted = start + MEMBER < tries && try_at(x, start + MEMBER, parameters, &value);
        const int place = stored + accepted_before(accepted, spare, &total);
        if (accepted)
            out[place] = value;
    }
    return stored;
#else
    const int whole = room / TRY_VALUES;
    VECTOR_LOOP
    for (int number = MEMBER; number < whole; number += MEMBERS) {
        sampled values[TRY_VALUES];
        try_at(x, number, parameters, values);
#pragma unroll
        for (int i = 0; i < TRY_VALUES; i++)
            out[number * TRY_VALUES + i] = values[i];
    }
    if (whole < tries && MEMBER == 0) { // half a pair
        sampled values[TRY_VALUES];
        try_at(x, whole, parameters, values);
        out[room - 1] = values[0];
    }
    return room;
#endif
}

GROUP_KERNEL void fill(global sampled *out, ulong offset, ulong draws, ulong first, ulong second,
                       global const ulong *table, global uint *state) {
    local uint x[MT_WORDS + MT_BATCH], spare[MT_WORDS];
    const sampler_parameters parameters = {first, second, table};
    mt_load(x, state);
    for (ulong done = 0; done < draws;) {
        const int room = (int)min(draws - done, (ulong)(MT_BATCH / TRY_UINTS * TRY_VALUES));
        const int tries = (room + TRY_VALUES - 1) / TRY_VALUES;
        mt_extend(x, tries * TRY_UINTS);
        done += store_batch(x, spare, tries, room, parameters, out + offset + done);
        mt_slide(x, spare, tries * TRY_UINTS);
    }
    for (int i = MEMBER; i < MT_WORDS; i += MEMBERS)
        state[i] = x[i];
}
