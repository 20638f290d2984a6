// Distances on the graph of regions against Dijkstra's algorithm, and diffusion by the residual of its system.
#include "segment/regions.h"
#include "segment/scene.h"

#include <string.h>

static region_graph graph;
static const int shapes[][2] = {{2, 2}, {7, 5}, {18, 70}, {41, 30}, {70, 18}};

// A grid with some diagonals, as regions make. Borders that cross a circle are likely outline, the rest not.
static void make_graph(const int cells[2], uint64_t *seed) {
    static const int dx[] = {1, -1, 0, 1}, dy[] = {0, 1, 1, 1};
    graph.columns = cells[0];
    graph.rows = cells[1];
    graph.count = graph.columns * graph.rows;
    graph.border_count = 0;
    for (int a = 0; a < graph.count; a++) {
        const int x = a % graph.columns, y = a / graph.columns;
        for (int link = 0; link < 4; link++) {
            const int u = x + dx[link], v = y + dy[link];
            if (u < 0 || u >= graph.columns || v >= graph.rows || (link % 2 && next_uniform(seed) < 0.5))
                continue;
            const bool crosses = (hypot(x - 9, y - 9) < 6) != (hypot(u - 9, v - 9) < 6);
            const double chance = crosses ? 0.5 + next_uniform(seed) / 2 : 0.1 * next_uniform(seed);
            graph.affinities[graph.border_count] = (float)exp(-12 * chance);
            graph.borders[graph.border_count++] = (border){.a = a, .b = v * graph.columns + u, .chance = (float)chance};
        }
    }
}

static void dijkstra(int channel, double *distances) {
    bool done[MAX_REGIONS] = {0};
    for (int step = 0; step < graph.count; step++) {
        int nearest = -1;
        for (int i = 0; i < graph.count; i++)
            nearest = !done[i] && (nearest < 0 || distances[i] < distances[nearest]) ? i : nearest;
        done[nearest] = true;
        for (const border *edge = graph.borders; edge < graph.borders + graph.border_count; edge++) {
            if (edge->a != nearest && edge->b != nearest)
                continue;
            double *other = &distances[edge->a + edge->b - nearest];
            *other = fmin(*other, distances[nearest] + (channel < FIRST_PLAIN_CHANNEL ? 0.02 + edge->chance : 1));
        }
    }
}

// One call misses paths that wind, so a distance may be a little too long. Repeated calls must reach the exact ones.
static void distances_are_close_to_dijkstras(void **state) {
    (void)state;
    for (uint64_t i = 0, seed = 1; i < CUTOUT_COUNT(shapes); i++) {
        make_graph(shapes[i], &seed);
        region_channels starts, found, settled;
        for (int at = 0; at < graph.count; at++)
            for (int c = 0; c < CHANNELS; c++)
                starts[at][c] = found[at][c] = next_uniform(&seed) < 0.004 * (c % 4 + 1) ? (float)(at % 2) : 100;
        cutout_graph_distances(&graph, found);
        memcpy(settled, found, sizeof found);
        for (int again = 0; again < 10; again++)
            cutout_graph_distances(&graph, settled);
        for (int c = 0; c < CHANNELS; c++) {
            double exact[MAX_REGIONS], excess = 0;
            for (int at = 0; at < graph.count; at++)
                exact[at] = starts[at][c];
            dijkstra(c, exact);
            for (int at = 0; at < graph.count; at++) {
                assert_near(settled[at][c], exact[at], 1e-4);
                excess += (found[at][c] - exact[at]) / (exact[at] + 0.05) / graph.count;
            }
            assert_at_most(excess, 0.1);
        }
    }
}

// The residual of (L + diag(anchors)) x = values, each row relative to its diagonal.
static double largest_residual(const region_values anchors, region_channels values, region_channels x, int c) {
    double residuals[MAX_REGIONS], diagonal[MAX_REGIONS], largest = 0;
    for (int i = 0; i < graph.count; i++) {
        residuals[i] = (double)anchors[i] * x[i][c] - values[i][c];
        diagonal[i] = anchors[i];
    }
    for (int e = 0; e < graph.border_count; e++) {
        const int a = graph.borders[e].a, b = graph.borders[e].b;
        residuals[a] += (double)graph.affinities[e] * (x[a][c] - x[b][c]);
        residuals[b] += (double)graph.affinities[e] * (x[b][c] - x[a][c]);
        diagonal[a] += graph.affinities[e];
        diagonal[b] += graph.affinities[e];
    }
    for (int i = 0; i < graph.count; i++) {
        assert_true(isfinite(residuals[i]));
        largest = fmax(largest, fabs(residuals[i]) / diagonal[i]);
    }
    return largest;
}

// Channel 0 diffuses a constant, which must come back, however weak the anchors.
static void diffusion_solves_its_linear_system(void **state) {
    for (uint64_t i = 0, seed = 2; i < 2 * CUTOUT_COUNT(shapes); i++) {
        make_graph(shapes[i / 2], &seed);
        region_values anchors = {0};
        region_channels values = {0}, solution = {0};
        for (int at = 0; at < graph.count; at++) {
            anchors[at] = i % 2 && next_uniform(&seed) < 0.1 ? 3 : 2e-4F;
            for (int c = 0; c < CHANNELS; c++)
                values[at][c] = solution[at][c] = anchors[at] * (c ? (float)next_normal(&seed) : 1);
        }
        cutout_diffuse(*state, &graph, graph.affinities, anchors, solution);
        for (int c = 0; c < CHANNELS; c++)
            assert_at_most(largest_residual(anchors, values, solution, c), 1e-4);
        for (int at = 0; at < graph.count; at++)
            assert_near(solution[at][0], 1, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_are_close_to_dijkstras),
        cmocka_unit_test(diffusion_solves_its_linear_system),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
