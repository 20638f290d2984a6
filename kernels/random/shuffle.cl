// Fisher and Yates's shuffle: in turn, step i swaps the element at i with the one at a random place from 0 to i. A
// place is the high half of a 64-bit draw times i + 1, which is uniform to within count / 2^64.
#include "random/shared.h"

static inline uint place_of(global const ulong *draws, ulong step) {
    return (uint)mul_hi(draws[step], step + 1);
}

#if ON_CPU
kernel void swap_in_turn(global const ulong *draws, uint count, global uchar *elements, ulong offset, ulong bytes) {
    elements += offset;
    for (uint step = 0; step < count; step++) {
        global uchar *const here = elements + step * bytes, *const there = elements + place_of(draws, step) * bytes;
        for (ulong i = 0; i < bytes; i++) {
            const uchar moved = here[i];
            here[i] = there[i];
            there[i] = moved;
        }
    }
}
#else
// The same order, in parallel. Element i goes to its step's place, and moves on whenever a later step picks the place
// where it lies: to that step's own position. With a list of the steps that pick each place, every element can follow
// its own path. The order within a list depends on scheduling, but only a minimum is ever taken from it.
kernel void list_steps(global const ulong *draws, uint count, global uint *heads, global uint *links) {
    const size_t step = get_global_id(0);
    if (step < count)
        links[step] = atomic_xchg(heads + place_of(draws, step), (uint)step);
}

kernel void follow_paths(global const ulong *draws, uint count, global const uint *heads, global const uint *links,
                         global const uchar *original, global uchar *elements, ulong offset, ulong bytes) {
    const size_t element = get_global_id(0);
    if (element >= count)
        return;
    uint place = place_of(draws, element);
    for (uint time = (uint)element;;) {
        uint next = SHUFFLE_NONE;
        for (uint step = heads[place]; step != SHUFFLE_NONE; step = links[step])
            next = step > time ? min(next, step) : next;
        if (next == SHUFFLE_NONE)
            break;
        place = time = next;
    }
    for (ulong i = 0; i < bytes; i++)
        elements[offset + place * bytes + i] = original[element * bytes + i];
}
#endif
