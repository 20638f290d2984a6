// The host's part of a minimum cut over the free pixels of some tiles.
#include "segment/mincut.h"
#include "segment/sets.h"
#include "segment/solver.h"

#include <stdlib.h>

enum { SMALLEST_HOLE = 24 }; // pixels

typedef struct tile_graph {
    const tile_cut *cut;
    const tile_nodes *tiles;
    int *slots;   // for each tile of the plane, its place in the list
    int *numbers; // for each pixel of the listed tiles, its node
    int *terminals;
    cut_edge *edges;
    cut_problem problem;
} tile_graph;

static int terminal_at(const tile_graph *graph, size_t pixel) {
    return graph->tiles[pixel / TILE_AREA].terminals[pixel % TILE_AREA];
}

static void number_nodes(tile_graph *graph) {
    for (size_t pixel = 0; pixel < (size_t)graph->cut->tile_count * TILE_AREA; pixel++) {
        graph->numbers[pixel] = graph->problem.node_count;
        graph->problem.node_count += terminal_at(graph, pixel) & NODE_FREE;
    }
    for (int slot = 0; slot < graph->cut->tile_count; slot++)
        graph->slots[graph->cut->tiles[slot]] = slot;
}

// The node at (x, y) from a listed tile's corner, which may be in a tile next to it.
static int node_near(const tile_graph *graph, int slot, int x, int y) {
    if (x < 0 || x >= TILE || y >= TILE)
        slot =
            graph->slots[graph->cut->tiles[slot] + y / TILE * (graph->cut->size.stride / TILE) + (x >= TILE) - (x < 0)];
    return graph->numbers[(size_t)slot * TILE_AREA + (y & (TILE - 1)) * TILE + (x & (TILE - 1))];
}

static void link_nodes(tile_graph *graph) {
    static const int dx[] = {1, -1, 0, 1}, dy[] = {0, 1, 1, 1};
    int node = 0;
    for (int slot = 0; slot < graph->cut->tile_count; slot++) {
        const tile_nodes *tile = &graph->tiles[slot];
        for (int i = 0; i < TILE_AREA; i++) {
            if (!(tile->terminals[i] & NODE_FREE))
                continue;
            graph->terminals[node] = tile->terminals[i] / (1 << NODE_FLAG_BITS);
            for (int link = 0; link < 4; link++) {
                const int capacity = (int)(tile->links[i] >> 8 * link & 255);
                if (capacity)
                    graph->edges[graph->problem.edge_count++] =
                        (cut_edge){node, node_near(graph, slot, i % TILE + dx[link], i / TILE + dy[link]), capacity};
            }
            node++;
        }
    }
}

// Writes each pixel's side. A piece in which no pixel holds the side that the cut gave it goes to the other one,
// unless it is a hole of some size.
static void write_sides(cutout_context *context, const tile_graph *graph, const unsigned char *foreground,
                        unsigned char *sides) {
    const size_t pixels = (size_t)graph->cut->tile_count * TILE_AREA;
    int *pieces = graph->terminals;
    int *held = cutout_allocate(context, graph->problem.node_count, sizeof *held);
    if (!held)
        return;
    separate_all(pieces, graph->problem.node_count);
    for (const cut_edge *edge = graph->edges; edge < graph->edges + graph->problem.edge_count; edge++)
        if (foreground[edge->a] == foreground[edge->b])
            unite(pieces, edge->a, edge->b);
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        const int flags = terminal_at(graph, pixel), node = graph->numbers[pixel];
        if (!(flags & NODE_FREE))
            continue;
        int *hold = &held[set_of(pieces, node)];
        if (flags & (foreground[node] ? NODE_HOLDS_FOREGROUND : NODE_HOLDS_BACKGROUND))
            *hold = SMALLEST_HOLE;
        else
            *hold += !foreground[node];
    }
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        const int node = graph->numbers[pixel];
        const bool inside =
            terminal_at(graph, pixel) & NODE_FREE && foreground[node] == (held[set_of(pieces, node)] >= SMALLEST_HOLE);
        sides[pixel] = inside ? LABEL_FOREGROUND : LABEL_BACKGROUND;
    }
    free(held);
}

static void solve(cutout_context *context, const tile_cut *cut, const tile_nodes *tiles, unsigned char *sides) {
    tile_graph graph = {
        .cut = cut,
        .tiles = tiles,
        .slots = cutout_allocate(context, cut->size.stride / TILE * divide_up(cut->size.height, TILE), sizeof(int)),
        .numbers = cutout_allocate(context, cut->tile_count, TILE_AREA * sizeof(int)),
    };
    if (graph.slots && graph.numbers)
        number_nodes(&graph);
    graph.problem.terminals = graph.terminals = cutout_allocate(context, graph.problem.node_count, sizeof(int));
    graph.problem.edges = graph.edges = cutout_allocate(context, graph.problem.node_count, 4 * sizeof(cut_edge));
    unsigned char *foreground = cutout_allocate(context, graph.problem.node_count, 1);
    if (graph.slots && graph.numbers && graph.terminals && graph.edges && foreground) {
        link_nodes(&graph);
        cutout_minimum_cut(context, &graph.problem, foreground);
        write_sides(context, &graph, foreground, sides);
    }
    free(graph.slots);
    free(graph.numbers);
    free(graph.terminals);
    free(graph.edges);
    free(foreground);
}

void cutout_cut_tiles(solver *s, const tile_cut *cut, cutout_buffer *mask) {
    const cutout_grid grid = cutout_grid_rows(s->context, TILE_AREA, cut->tile_count, 1);
    cutout_buffer *nodes = cutout_buffer_create(s->context, sizeof(tile_nodes) * cut->tile_count);
    cutout_buffer *sides = cutout_buffer_create(s->context, (size_t)TILE_AREA * cut->tile_count);
    CUTOUT_LAUNCH(s->program, "link_pixels", grid, ARG_STRUCT(cut->size), cutout_arg_buffer(cut->tile_list),
                  cutout_arg_buffer(cut->pixels), cutout_arg_buffer(mask), cutout_arg_buffer(cut->expected),
                  cutout_arg_buffer(cut->evidence), cutout_arg_float(cut->smoothness), cutout_arg_float(cut->contrast),
                  cutout_arg_buffer(nodes));
    const tile_nodes *tiles = cutout_buffer_map(nodes, CUTOUT_READ);
    unsigned char *decided = cutout_buffer_map(sides, CUTOUT_OVERWRITE);
    if (tiles && decided)
        solve(s->context, cut, tiles, decided);
    cutout_buffer_unmap(sides);
    CUTOUT_LAUNCH(s->program, "settle_pixels", grid, ARG_STRUCT(cut->size), cutout_arg_buffer(cut->tile_list),
                  cutout_arg_buffer(sides), cutout_arg_buffer(mask));
    cutout_buffer_destroy(nodes);
    cutout_buffer_destroy(sides);
}
