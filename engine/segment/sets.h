// Disjoint sets of the numbers from 0. A set is named by its lowest member.
#ifndef CUTOUT_SEGMENT_SETS_H
#define CUTOUT_SEGMENT_SETS_H

static inline void separate_all(int *parents, int count) {
    for (int i = 0; i < count; i++)
        parents[i] = i;
}

static inline int set_of(int *parents, int member) {
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

static inline void unite(int *parents, int a, int b) {
    a = set_of(parents, a);
    b = set_of(parents, b);
    parents[a < b ? b : a] = a < b ? a : b;
}

#endif
