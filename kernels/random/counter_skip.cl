// Moving counter-based generators on without drawing.
#include "random/bijection.cl"

kernel void skip(global random_counter *counters, uint generators, ulong blocks) {
    const size_t i = get_global_id(0);
    if (i < generators)
        counters[i] = random_counter_add(counters[i], blocks);
}
