// Connected pieces, against a flood fill.
#include "segment/pieces.h"
#include "support/support.h"

#include <stdlib.h>

enum { MOST_PIXELS = 64 * 48, VALUE = 255, NO_PIECE = -1 };

static void flood(const unsigned char *plane, plane_size size, int start, int *firsts) {
    int stack[MOST_PIXELS] = {start}, count = 1;
    firsts[start] = start;
    while (count > 0) {
        const int from = stack[--count];
        for (int neighbour = 0; neighbour < 9; neighbour++) {
            const int x = from % size.stride + neighbour % 3 - 1, y = from / size.stride + neighbour / 3 - 1;
            const int at = y * size.stride + x;
            if (x < 0 || x >= size.width || y < 0 || y >= size.height || plane[at] != VALUE || firsts[at] != NO_PIECE)
                continue;
            firsts[at] = start;
            stack[count++] = at;
        }
    }
}

// Both ways name a piece by its first pixel.
static void compare(cutout_context *context, const unsigned char *plane, plane_size size) {
    int expected[MOST_PIXELS], found[MOST_PIXELS];
    for (int at = 0; at < MOST_PIXELS; at++)
        expected[at] = found[at] = NO_PIECE;
    for (int at = 0; at < size.stride * size.height; at++)
        if (at % size.stride < size.width && plane[at] == VALUE && expected[at] == NO_PIECE)
            flood(plane, size, at, expected);

    const run_list list = cutout_find_pieces(context, plane, size, VALUE);
    assert_ok(cutout_context_wait(context, &test_error));
    for (const run *r = list.runs; r < list.runs + list.count; r++)
        for (int at = r->start; at < r->start + r->length; at++)
            found[at] = list.runs[r->piece].start;
    free(list.runs);
    assert_memory_equal(found, expected, sizeof found);
}

// Without padding, the end of a row lies beside the start of the next, and must not join it.
static void pieces_match_a_flood_fill(void **state) {
    for (uint64_t trial = 0; trial < 660; trial++) {
        uint64_t seed = trial;
        const int width = 1 + (int)(next_random(&seed) % 60), height = 1 + (int)(next_random(&seed) % 48);
        unsigned char plane[MOST_PIXELS];
        for (int at = 0; at < MOST_PIXELS; at++)
            plane[at] = next_uniform(&seed) < (double)(trial % 11) / 10 ? VALUE : at % 2 * LABEL_UNDECIDED;
        compare(*state, plane, (plane_size){width, height, width + (int)(trial % 3)});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_match_a_flood_fill),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
