// A team is a work-group that shares one row or one region, of which there are too few to fill a GPU. On a CPU it is a
// single item. Its size is a power of two, and every member must reach each call.
#include "segment/planes.cl"

#if ON_CPU
#define MEMBERS 1
#define MEMBER 0
#else
#define MEMBERS ((int)get_local_size(0))
#define MEMBER ((int)get_local_id(0))
#endif

// `shared` has room for LARGEST_TEAM vectors.
INLINE floatv team_fold(floatv value, bool take_least, local floatv *shared) {
    for (int reach = MEMBERS / 2; reach > 0; reach /= 2) {
        shared[MEMBER] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        const floatv other = shared[MEMBER ^ reach];
        value = take_least ? at_most(value, other) : value + other;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return value;
}

INLINE floatv team_sums(floatv values, local floatv *shared) {
    return team_fold(values, false, shared);
}

INLINE floatv team_minima(floatv values, local floatv *shared) {
    return team_fold(values, true, shared);
}

INLINE float team_sum(float value, local floatv *shared) {
    return team_sums((floatv)value, shared).s0;
}

// Of all lanes of all members.
INLINE float team_total(floatv values, local floatv *shared) {
    return sum_lanes(team_sums(values, shared));
}

INLINE bool team_any(intv condition, local floatv *shared) {
    return team_sum(any_lane(condition), shared) > 0.0f;
}
