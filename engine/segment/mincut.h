// The minimum cut of an undirected graph with integer capacities.
#ifndef CUTOUT_SEGMENT_MINCUT_H
#define CUTOUT_SEGMENT_MINCUT_H

#include "compute/compute.h"

typedef struct cut_edge {
    int a, b;
    int capacity; // not negative
} cut_edge;

typedef struct cut_problem {
    int node_count, edge_count;
    const int *terminals; // positive: the cost of leaving a node out of the foreground; negative: of putting it in
    const cut_edge *edges;
    bool in_parts; // share the work out as tasks; pays if most edges join nodes of similar number
} cut_problem;

// Sets `foreground` to 1 or 0 for each node, with ties going to 0, and returns the flow, which equals the cut's cost.
int64_t cutout_minimum_cut(cutout_context *context, const cut_problem *problem, unsigned char *foreground);

#endif
