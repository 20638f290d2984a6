// Maximum flow by two search trees (Boykov and Kolmogorov, 2004).
//
// One tree grows from the source and one from the sink, along arcs with capacity left. Where they touch, flow is pushed
// along the path between the two roots. Nodes below a saturated arc become orphans, and either find another parent in
// their tree or leave it. When no tree can grow, the source's tree is the foreground.
//
// Ranges of nodes can be solved side by side first, without the edges between them (Liu and Sun, 2010). Their flows and
// trees stay valid when those edges are added, and the cut is the same.
#include "segment/mincut.h"

#include <limits.h>
#include <stdlib.h>

enum { NO_TREE, SOURCE_TREE, SINK_TREE };
enum { ROOT = -1, ORPHAN = -2, NONE = -3 };
enum { MOST_PARTS = 8, FEWEST_PART_BITS = 8 };

typedef struct arc {
    int head, reverse, residual;
} arc;

typedef struct node {
    int first_arc; // its arcs end where the next node's begin
    int excess;    // what is left of its link to the source (positive) or the sink (negative)
    int parent;    // the arc towards the root, ROOT or ORPHAN
    int next_active;
    int checked, depth; // when its path to a root was last seen whole, and that path's length
    unsigned char tree;
    bool active;
} node;

typedef struct network {
    node *nodes;
    arc *arcs;
    int *orphans; // a stack
    int orphan_count;
    int first_active, last_active;
    int time;
    int64_t flow;
} network;

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static void activate(network *net, int index) {
    node *n = &net->nodes[index];
    if (n->active)
        return;
    n->active = true;
    n->next_active = NONE;
    *(net->first_active == NONE ? &net->first_active : &net->nodes[net->last_active].next_active) = index;
    net->last_active = index;
}

static void make_orphan(network *net, int index) {
    net->nodes[index].parent = ORPHAN;
    net->orphans[net->orphan_count++] = index;
}

// Of a child's arc to its parent and that arc's reverse, the one that flow takes in this tree.
static arc *carrier(const network *net, int tree, int towards_parent) {
    return &net->arcs[tree == SINK_TREE ? towards_parent : net->arcs[towards_parent].reverse];
}

static void push(const network *net, arc *along, int amount) {
    along->residual -= amount;
    net->arcs[along->reverse].residual += amount;
}

// Returns an arc from the source's tree to the sink's, or NONE once the node has claimed all that it can.
static int grow(network *net, int index) {
    const node *n = &net->nodes[index];
    for (int a = n->first_arc; a < n[1].first_arc; a++) {
        const int back = net->arcs[a].reverse;
        node *other = &net->nodes[net->arcs[a].head];
        if (other->tree == n->tree || net->arcs[n->tree == SOURCE_TREE ? a : back].residual == 0)
            continue;
        if (other->tree != NO_TREE)
            return n->tree == SOURCE_TREE ? a : back;
        other->tree = n->tree;
        other->parent = back;
        other->checked = n->checked;
        other->depth = n->depth + 1;
        activate(net, net->arcs[a].head);
    }
    return NONE;
}

static int bottleneck(const network *net, int index, int amount) {
    const node *n = &net->nodes[index];
    for (; n->parent != ROOT; n = &net->nodes[net->arcs[n->parent].head])
        amount = smaller(amount, carrier(net, n->tree, n->parent)->residual);
    return smaller(amount, abs(n->excess));
}

static void push_to_root(network *net, int index, int amount) {
    node *n = &net->nodes[index];
    while (n->parent != ROOT) {
        const int parent = net->arcs[n->parent].head;
        arc *along = carrier(net, n->tree, n->parent);
        push(net, along, amount);
        if (along->residual == 0)
            make_orphan(net, index);
        n = &net->nodes[index = parent];
    }
    n->excess += n->tree == SOURCE_TREE ? -amount : amount;
    if (n->excess == 0)
        make_orphan(net, index);
}

static void augment(network *net, arc *bridge) {
    const int from = net->arcs[bridge->reverse].head, to = bridge->head;
    const int amount = bottleneck(net, from, bottleneck(net, to, bridge->residual));
    push(net, bridge, amount);
    push_to_root(net, from, amount);
    push_to_root(net, to, amount);
    net->flow += amount;
}

// The length of a node's path to a root, or INT_MAX if an orphan breaks it. Whole paths are marked, to be walked once.
static int rooted_depth(network *net, int index) {
    int depth = 0;
    node *n = &net->nodes[index];
    for (; n->checked != net->time && n->parent >= 0; depth++)
        n = &net->nodes[net->arcs[n->parent].head];
    if (n->parent == ORPHAN)
        return INT_MAX;
    depth += n->parent == ROOT ? 1 : n->depth;
    int left = depth;
    for (node *on = &net->nodes[index]; on != n; on = &net->nodes[net->arcs[on->parent].head]) {
        on->checked = net->time;
        on->depth = left--;
    }
    return depth;
}

static void leave_tree(network *net, int index) {
    node *n = &net->nodes[index];
    for (int a = n->first_arc; a < n[1].first_arc; a++) {
        const int head = net->arcs[a].head;
        if (net->nodes[head].tree != n->tree)
            continue;
        if (carrier(net, n->tree, a)->residual > 0)
            activate(net, head);
        if (net->nodes[head].parent == net->arcs[a].reverse)
            make_orphan(net, head);
    }
    n->tree = NO_TREE;
}

static void adopt(network *net, int index) {
    node *n = &net->nodes[index];
    int best = NONE, least = INT_MAX;
    for (int a = n->first_arc; a < n[1].first_arc && least > 1; a++) {
        if (net->nodes[net->arcs[a].head].tree != n->tree || carrier(net, n->tree, a)->residual == 0)
            continue;
        const int depth = rooted_depth(net, net->arcs[a].head);
        if (depth < least) {
            least = depth;
            best = a;
        }
    }
    if (best == NONE) {
        leave_tree(net, index);
        return;
    }
    n->parent = best;
    n->checked = net->time;
    n->depth = least + 1;
}

// An edge between parts, which is a pair of empty loops until they are joined.
typedef struct seam {
    int edge, arc;
} seam;

typedef struct division {
    const cut_problem *problem;
    int bits; // a part has 2^bits nodes
    network whole, parts[MOST_PARTS];
    seam *seams;
    int seam_count;
} division;

static void count_arcs(division *d) {
    const cut_problem *problem = d->problem;
    node *nodes = d->whole.nodes;
    for (const cut_edge *edge = problem->edges; edge < problem->edges + problem->edge_count; edge++) {
        nodes[edge->a].first_arc++;
        nodes[edge->b].first_arc++;
        d->seam_count += (edge->a ^ edge->b) >> d->bits != 0;
    }
    for (int i = 0; i < problem->node_count; i++) {
        nodes[i + 1].first_arc += nodes[i].first_arc;
        nodes[i].excess = problem->terminals[i];
    }
}

static int positive(int value) {
    return value > 0 ? value : 0;
}

static void lay_arcs(division *d) {
    network *net = &d->whole;
    seam *next_seam = d->seams;
    for (int e = 0; e < d->problem->edge_count; e++) {
        const cut_edge edge = d->problem->edges[e];
        node *a = &net->nodes[edge.a], *b = &net->nodes[edge.b];
        const int forth = --a->first_arc, back = --b->first_arc;
        if ((edge.a ^ edge.b) >> d->bits) {
            net->arcs[forth] = (arc){edge.a, back, 0};
            net->arcs[back] = (arc){edge.b, forth, 0};
            *next_seam++ = (seam){e, forth};
            continue;
        }
        // Paths of a single edge are most of all paths, and need no trees.
        const int amount = positive(smaller(edge.capacity, smaller(a->excess, -b->excess))) -
                           positive(smaller(edge.capacity, smaller(-a->excess, b->excess)));
        a->excess -= amount;
        b->excess += amount;
        net->flow += abs(amount);
        net->arcs[forth] = (arc){edge.b, back, edge.capacity - amount};
        net->arcs[back] = (arc){edge.a, forth, edge.capacity + amount};
    }
}

static void maximise_flow(network *net) {
    while (net->first_active != NONE) {
        const int index = net->first_active;
        node *n = &net->nodes[index];
        net->first_active = n->next_active;
        n->active = false;
        for (int bridge; n->tree != NO_TREE && (bridge = grow(net, index)) != NONE;) {
            net->time++;
            augment(net, &net->arcs[bridge]);
            while (net->orphan_count > 0)
                adopt(net, net->orphans[--net->orphan_count]);
        }
    }
}

static void solve_part(cutout_context *context, void *user, int part) {
    (void)context;
    division *d = user;
    const int first = part << d->bits, count = smaller(1 << d->bits, d->problem->node_count - first);
    network net = {d->whole.nodes, d->whole.arcs, d->whole.orphans + first, .first_active = NONE};
    for (int i = first; i < first + count; i++) {
        node *n = &net.nodes[i];
        if (n->excess == 0)
            continue;
        n->tree = n->excess > 0 ? SOURCE_TREE : SINK_TREE;
        n->parent = ROOT;
        n->depth = 1;
        activate(&net, i);
    }
    maximise_flow(&net);
    d->parts[part] = net;
}

static void join_parts(division *d) {
    network *net = &d->whole;
    for (const network *part = d->parts; part < d->parts + MOST_PARTS; part++) {
        net->flow += part->flow;
        net->time += part->time;
    }
    for (const seam *s = d->seams; s < d->seams + d->seam_count; s++) {
        const cut_edge edge = d->problem->edges[s->edge];
        const int back = net->arcs[s->arc].reverse;
        net->arcs[s->arc] = (arc){edge.b, back, edge.capacity};
        net->arcs[back] = (arc){edge.a, s->arc, edge.capacity};
        activate(net, edge.a);
        activate(net, edge.b);
    }
    maximise_flow(net);
}

int64_t cutout_minimum_cut(cutout_context *context, const cut_problem *problem, unsigned char *foreground) {
    division d = {.problem = problem, .bits = FEWEST_PART_BITS, .whole.first_active = NONE};
    while (problem->node_count >> d.bits >= (problem->in_parts ? MOST_PARTS : 1))
        d.bits++;
    network *net = &d.whole;
    net->nodes = cutout_allocate(context, (size_t)problem->node_count + 1, sizeof(node));
    net->arcs = cutout_allocate(context, 2 * (size_t)problem->edge_count, sizeof(arc));
    net->orphans = cutout_allocate(context, problem->node_count, sizeof(int));
    if (net->nodes)
        count_arcs(&d);
    d.seams = cutout_allocate(context, d.seam_count, sizeof(seam));
    const bool ready = net->nodes && net->arcs && net->orphans && d.seams;
    if (ready) {
        lay_arcs(&d);
        cutout_run_tasks(context, (problem->node_count >> d.bits) + 1, solve_part, &d);
        join_parts(&d);
    }
    for (int i = 0; i < problem->node_count; i++)
        foreground[i] = ready && net->nodes[i].tree == SOURCE_TREE;
    free(net->nodes);
    free(net->arcs);
    free(net->orphans);
    free(d.seams);
    return net->flow;
}
