// The minimum cut, against brute force on tiny graphs, and by flow = cut on large ones.
#include "segment/mincut.h"
#include "support/support.h"

#include <stdlib.h>

enum { SIDE = 200, MOST_NODES = SIDE * SIDE };

static int terminals[MOST_NODES];
static cut_edge edges[4 * MOST_NODES];
static unsigned char sides[MOST_NODES];

static int between(uint64_t *seed, int lowest, int highest) {
    return lowest + (int)(next_random(seed) % (uint64_t)(highest - lowest + 1));
}

static int64_t cost_of(const cut_problem *problem, const unsigned char *foreground) {
    int64_t cost = 0;
    for (int i = 0; i < problem->node_count; i++)
        cost += (problem->terminals[i] > 0) == foreground[i] ? 0 : abs(problem->terminals[i]);
    for (const cut_edge *edge = problem->edges; edge < problem->edges + problem->edge_count; edge++)
        cost += foreground[edge->a] == foreground[edge->b] ? 0 : edge->capacity;
    return cost;
}

// Minimum cuts are closed under intersection, so the first one in this order is the one with ties going to 0.
static int64_t try_every_cut(const cut_problem *problem, unsigned *best) {
    int64_t least = INT64_MAX;
    for (unsigned bits = 0; bits < 1U << problem->node_count; bits++) {
        unsigned char tried[16];
        for (int i = 0; i < problem->node_count; i++)
            tried[i] = bits >> i & 1;
        const int64_t cost = cost_of(problem, tried);
        *best = cost < least ? bits : *best;
        least = cost < least ? cost : least;
    }
    return least;
}

// Small ranges make ties and zeros common. Edges may repeat.
static void tiny_graphs_match_brute_force(void **state) {
    for (uint64_t trial = 0; trial < 3000; trial++) {
        uint64_t seed = trial;
        const int nodes = between(&seed, 0, 10), range = trial % 3 ? 4 : 1000;
        const cut_problem problem = {nodes, nodes > 1 ? between(&seed, 0, 3 * nodes) : 0, terminals, edges};
        for (int i = 0; i < nodes; i++)
            terminals[i] = between(&seed, 0, 2) ? between(&seed, -2 * range, 2 * range) : 0;
        for (int e = 0; e < problem.edge_count; e++) {
            const int a = between(&seed, 0, nodes - 1), b = (a + between(&seed, 1, nodes - 1)) % nodes;
            edges[e] = (cut_edge){a, b, between(&seed, 0, range)};
        }
        unsigned best = 0;
        assert_int_equal(cutout_minimum_cut(*state, &problem, sides), try_every_cut(&problem, &best));
        for (int i = 0; i < nodes; i++)
            assert_int_equal(sides[i], best >> i & 1);
    }
    assert_ok(cutout_context_wait(*state, &test_error));
}

static cut_problem make_grid(uint64_t *seed, int strongest_edge) {
    static const int dx[] = {1, -1, 0, 1}, dy[] = {0, 1, 1, 1};
    cut_problem problem = {MOST_NODES, 0, terminals, edges};
    for (int i = 0; i < MOST_NODES; i++) {
        for (int link = 0; link < 4; link++) {
            const int x = i % SIDE + dx[link], y = i / SIDE + dy[link];
            if (x >= 0 && x < SIDE && y < SIDE)
                edges[problem.edge_count++] = (cut_edge){i, y * SIDE + x, between(seed, 0, strongest_edge)};
        }
    }
    return problem;
}

static void assert_flow_equals_cut(cutout_context *context, const cut_problem *problem) {
    const int64_t flow = cutout_minimum_cut(context, problem, sides);
    assert_ok(cutout_context_wait(context, &test_error));
    assert_true(flow > 0);
    assert_int_equal(flow, cost_of(problem, sides));

    static unsigned char sides_by_parts[MOST_NODES];
    cut_problem divided = *problem;
    divided.in_parts = true;
    assert_int_equal(cutout_minimum_cut(context, &divided, sides_by_parts), flow);
    assert_memory_equal(sides_by_parts, sides, problem->node_count);
}

static void flow_equals_cut_on_noisy_grids(void **state) {
    for (uint64_t seed = 1, strongest = 10; strongest <= 1000; strongest *= 10) {
        const cut_problem problem = make_grid(&seed, (int)strongest);
        for (int i = 0; i < MOST_NODES; i++)
            terminals[i] = between(&seed, -300, 300) + ((i % SIDE / 40 + i / SIDE / 40) % 2 ? 60 : -60);
        assert_flow_equals_cut(*state, &problem);
    }
}

static void flow_equals_cut_where_every_path_crosses_the_grid(void **state) {
    uint64_t seed = 2;
    const cut_problem problem = make_grid(&seed, 5);
    for (int i = 0; i < MOST_NODES; i++)
        terminals[i] = i < SIDE ? 1000 : i >= MOST_NODES - SIDE ? -1000 : 0;
    assert_flow_equals_cut(*state, &problem);
}

static void the_flow_may_exceed_32_bits(void **state) {
    enum { PAIRS = 100, CAPACITY = 1 << 29 };
    for (int i = 0; i < PAIRS; i++) {
        terminals[i] = 2 * CAPACITY;
        terminals[PAIRS + i] = -2 * CAPACITY;
        edges[i] = (cut_edge){i, PAIRS + i, CAPACITY};
    }
    assert_int_equal(cutout_minimum_cut(*state, &(cut_problem){2 * PAIRS, PAIRS, terminals, edges}, sides),
                     (int64_t)PAIRS * CAPACITY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_graphs_match_brute_force),
        cmocka_unit_test(flow_equals_cut_on_noisy_grids),
        cmocka_unit_test(flow_equals_cut_where_every_path_crosses_the_grid),
        cmocka_unit_test(the_flow_may_exceed_32_bits),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
