// Fisher and Yates's shuffle, in parallel. In turn, step i swaps the element at i with the one at a random place from 0
// to i. So element i goes to its step's place, and moves on whenever a later step picks the place where it lies: to
// that step's own position. With a list of the steps that pick each place, every element follows its own path.
//
// A place is the high half of a 64-bit draw times i + 1, which is uniform to within count / 2^64.
#include "random/shared.h"

#define FOR_EACH_ELEMENT(i, count, chunk)                                                                              \
    for (ulong i = get_global_id(0) * (chunk), end = min(i + (chunk), (ulong)(count)); i < end; i++)

static inline uint place_of(global const ulong *draws, ulong step) {
    return (uint)mul_hi(draws[step], step + 1);
}

// The order within a list depends on scheduling, but only its minimum is ever used.
kernel void list_steps(global const ulong *draws, uint count, uint chunk, global uint *heads, global uint *links) {
    FOR_EACH_ELEMENT(step, count, chunk)
    links[step] = atomic_xchg(heads + place_of(draws, step), (uint)step);
}

kernel void move_elements(global const ulong *draws, uint count, uint chunk, global const uint *heads,
                          global const uint *links, global const uchar *from, global uchar *to, ulong first,
                          ulong element_bytes) {
    FOR_EACH_ELEMENT(element, count, chunk) {
        uint place = place_of(draws, element);
        for (uint time = (uint)element;;) {
            uint next = SHUFFLE_NONE;
            for (uint step = heads[place]; step != SHUFFLE_NONE; step = links[step])
                next = step > time ? min(next, step) : next;
            if (next == SHUFFLE_NONE)
                break;
            place = time = next;
        }
        for (ulong byte = 0; byte < element_bytes; byte++)
            to[(first + place) * element_bytes + byte] = from[element * element_bytes + byte];
    }
}
