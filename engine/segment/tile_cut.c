// The host's part of a minimum cut over the free pixels of some tiles.
// A tile's slot is its place in the list, and its pixels are numbered from slot x TILE_AREA.
#include "segment/mincut.h"
#include "segment/sets.h"
#include "segment/solver.h"

#include <stdlib.h>

enum { SMALLEST_HOLE = 24 }; // pixels
enum { LINKS = 4 };

typedef struct tile_graph {
    const tile_cut *cut;
    const tile_nodes *tiles;
    int *slots;              // for each tile of the plane
    int *starts;             // for each slot, its first node; then the number of nodes
    unsigned char *ranks;    // for each free pixel, how many come before it in its tile
    int *pixels, *terminals; // for each node
    cut_edge *edges;
    cut_problem problem;
} tile_graph;

static int terminal_at(const tile_graph *graph, unsigned pixel) {
    return graph->tiles[pixel / TILE_AREA].terminals[pixel % TILE_AREA];
}

static int count_free(const tile_nodes *tile) {
    int count = 0;
    for (int i = 0; i < TILE_AREA; i++)
        count += tile->terminals[i] & NODE_FREE;
    return count;
}

static void count_nodes(tile_graph *graph) {
    for (int slot = 0; slot < graph->cut->tile_count; slot++) {
        graph->slots[graph->cut->tiles[slot]] = slot;
        graph->starts[slot + 1] = graph->starts[slot] + count_free(&graph->tiles[slot]);
    }
    graph->problem.node_count = graph->starts[graph->cut->tile_count];
}

// Few pixels are free, so to save a branch each is listed, and overwritten by the next unless it is.
static void list_nodes(tile_graph *graph) {
    for (int slot = 0; slot < graph->cut->tile_count; slot++) {
        const int start = graph->starts[slot], end = graph->starts[slot + 1];
        for (int node = start, i = 0; node < end; i++) {
            graph->pixels[node] = slot * TILE_AREA + i;
            node += graph->tiles[slot].terminals[i] & NODE_FREE;
        }
        for (int node = start; node < end; node++) {
            graph->ranks[graph->pixels[node]] = (unsigned char)(node - start);
            graph->terminals[node] = terminal_at(graph, graph->pixels[node]) / (1 << NODE_FLAG_BITS);
        }
    }
}

// The node at (x, y) from a listed tile's corner, which may be in a tile next to it.
static int node_near(const tile_graph *graph, int slot, int x, int y) {
    if (x < 0 || x >= TILE || y >= TILE)
        slot =
            graph->slots[graph->cut->tiles[slot] + y / TILE * (graph->cut->size.stride / TILE) + (x >= TILE) - (x < 0)];
    return graph->starts[slot] + graph->ranks[slot * TILE_AREA + (y & (TILE - 1)) * TILE + (x & (TILE - 1))];
}

static void link_nodes(tile_graph *graph) {
    static const int dx[LINKS] = {1, -1, 0, 1}, dy[LINKS] = {0, 1, 1, 1};
    int count = 0;
    for (int node = 0; node < graph->problem.node_count; node++) {
        const int slot = graph->pixels[node] / TILE_AREA, i = graph->pixels[node] % TILE_AREA;
        for (int link = 0; link < LINKS; link++) {
            const int capacity = (int)(graph->tiles[slot].links[i] >> 8 * link & 255);
            if (capacity)
                graph->edges[count++] =
                    (cut_edge){node, node_near(graph, slot, i % TILE + dx[link], i / TILE + dy[link]), capacity};
        }
    }
    graph->problem.edge_count = count;
}

// Writes each free pixel's side. A piece in which no pixel holds the side that the cut gave it goes to the other one,
// unless it is a hole of some size.
static void write_sides(cutout_context *context, const tile_graph *graph, const unsigned char *foreground,
                        unsigned char *sides) {
    const int count = graph->problem.node_count;
    int *pieces = graph->terminals;
    int *held = cutout_allocate(context, count, sizeof *held);
    if (!held)
        return;
    separate_all(pieces, count);
    for (const cut_edge *edge = graph->edges; edge < graph->edges + graph->problem.edge_count; edge++)
        if (foreground[edge->a] == foreground[edge->b])
            unite(pieces, edge->a, edge->b);
    for (int node = 0; node < count; node++) {
        const int holds = foreground[node] ? NODE_HOLDS_FOREGROUND : NODE_HOLDS_BACKGROUND;
        int *hold = &held[set_of(pieces, node)];
        *hold = terminal_at(graph, graph->pixels[node]) & holds ? SMALLEST_HOLE : *hold + !foreground[node];
    }
    for (int node = 0; node < count; node++) {
        const bool inside = foreground[node] == (held[set_of(pieces, node)] >= SMALLEST_HOLE);
        sides[graph->pixels[node]] = inside ? LABEL_FOREGROUND : LABEL_BACKGROUND;
    }
    free(held);
}

static void solve(cutout_context *context, const tile_cut *cut, const tile_nodes *tiles, unsigned char *sides) {
    tile_graph graph = {
        .cut = cut,
        .tiles = tiles,
        .problem.in_parts = true,
        .slots = cutout_allocate(context, cut->size.stride / TILE * divide_up(cut->size.height, TILE), sizeof(int)),
        .starts = cutout_allocate(context, (size_t)cut->tile_count + 1, sizeof(int)),
        .ranks = cutout_allocate(context, cut->tile_count, TILE_AREA),
    };
    if (graph.slots && graph.starts)
        count_nodes(&graph);
    const int count = graph.problem.node_count;
    graph.pixels = cutout_allocate(context, count, sizeof(int));
    graph.problem.terminals = graph.terminals = cutout_allocate(context, count, sizeof(int));
    graph.problem.edges = graph.edges = cutout_allocate(context, count, LINKS * sizeof(cut_edge));
    unsigned char *foreground = cutout_allocate(context, count, 1);
    if (graph.slots && graph.starts && graph.ranks && graph.pixels && graph.terminals && graph.edges && foreground) {
        list_nodes(&graph);
        link_nodes(&graph);
        cutout_minimum_cut(context, &graph.problem, foreground);
        write_sides(context, &graph, foreground, sides);
    }
    void *owned[] = {graph.slots, graph.starts, graph.ranks, graph.pixels, graph.terminals, graph.edges, foreground};
    for (size_t i = 0; i < CUTOUT_COUNT(owned); i++)
        free(owned[i]);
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
