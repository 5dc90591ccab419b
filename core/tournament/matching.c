/* Edmonds' blossom algorithm, in its primal-dual form.
 *
 * Every vertex has a price, and an edge is tight when its cost equals the prices of its ends. Only
 * tight edges are matched, which makes the result the cheapest. From an unmatched vertex we grow a
 * tree whose paths alternate between unmatched and matched edges, raising the prices of its outer
 * nodes and lowering those of its inner ones until the next edge is tight. An edge to another
 * unmatched vertex ends the search: flipping the path gains one pair. An edge between two outer
 * nodes closes an odd cycle, a blossom, which is treated as one node from then on.
 *
 * A node is a vertex or a blossom. Costs are doubled, so that all prices are whole numbers. */
#include "core/tournament/matching.h"

#include <assert.h>
#include <stdbool.h>

enum { NONE = -1, NODE_LIMIT = 2 * CC_MATCHING_LIMIT };

typedef enum { OFF_TREE, OUTER, INNER } tree_side;

typedef struct {
    int from, to; /* vertices */
} edge;

typedef struct {
    bool in_use;
    int base;      /* its one vertex that is not matched within it */
    int64_t price; /* a blossom's own, which is also part of the price of each vertex in it */
    int blossom;   /* the one that it is directly in, or NONE */
    int next;      /* around that blossom */
    edge to_next;
    tree_side side; /* these two are for nodes that are in no blossom */
    edge upward;    /* from an inner node to its parent in the tree */
} node;

typedef struct {
    const cc_matching_costs *graph;
    int count, *partners;
    int64_t prices[CC_MATCHING_LIMIT];
    int tops[CC_MATCHING_LIMIT]; /* each vertex's outermost node */
    node nodes[NODE_LIMIT];      /* the vertices, then the blossoms */
} matcher;

static edge reversed(edge way) {
    return (edge){way.to, way.from};
}

static tree_side side_of(const matcher *self, int vertex) {
    return self->nodes[self->tops[vertex]].side;
}

static bool is_top_blossom(const matcher *self, int index) {
    return index >= self->count && self->nodes[index].in_use && self->nodes[index].blossom == NONE;
}

/* The node directly within `blossom` that holds `vertex`; with NONE, its outermost node. */
static int part_holding(const matcher *self, int blossom, int vertex) {
    int part = vertex;
    while (self->nodes[part].blossom != blossom)
        part = self->nodes[part].blossom;
    return part;
}

static void find_tops(matcher *self) {
    for (int vertex = 0; vertex < self->count; vertex++)
        self->tops[vertex] = part_holding(self, NONE, vertex);
}

/* At the root it leads to NONE. */
static edge edge_to_parent(const matcher *self, int index) {
    const node *child = &self->nodes[index];
    return child->side == INNER ? child->upward : (edge){child->base, self->partners[child->base]};
}

static int parent_of(const matcher *self, int index) {
    int vertex = edge_to_parent(self, index).to;
    return vertex == NONE ? NONE : self->tops[vertex];
}

static void match(matcher *self, edge pair) {
    self->partners[pair.from] = pair.to;
    self->partners[pair.to] = pair.from;
}

/* Matches all the node's other vertices within it. */
static void move_base(matcher *self, int index, int vertex) {
    node *nodes = self->nodes;
    if (index < self->count)
        return;
    int first = part_holding(self, index, vertex);
    move_base(self, first, vertex);
    for (int part = nodes[first].next; part != first; part = nodes[nodes[part].next].next) {
        move_base(self, part, nodes[part].to_next.from);
        move_base(self, nodes[part].next, nodes[part].to_next.to);
        match(self, nodes[part].to_next);
    }
    nodes[index].base = vertex;
}

/* `step` leads from the tree to an unmatched node. */
static void flip_path_to_root(matcher *self, edge step) {
    for (;;) {
        int outer = self->tops[step.from], inner = parent_of(self, outer);
        move_base(self, self->tops[step.to], step.to);
        move_base(self, outer, step.from);
        match(self, step);
        if (inner == NONE)
            return;
        step = reversed(self->nodes[inner].upward);
    }
}

static int common_ancestor(const matcher *self, int one, int other) {
    bool above_one[NODE_LIMIT] = {0};
    for (; one != NONE; one = parent_of(self, one))
        above_one[one] = true;
    while (!above_one[other])
        other = parent_of(self, other);
    return other;
}

static void join_cycle(matcher *self, int blossom, edge onward) {
    node *part = &self->nodes[self->tops[onward.from]];
    part->blossom = blossom;
    part->next = self->tops[onward.to];
    part->to_next = onward;
}

static void shrink_cycle(matcher *self, edge closing) {
    int one = self->tops[closing.from], other = self->tops[closing.to];
    int stem = common_ancestor(self, one, other), blossom = self->count;
    while (self->nodes[blossom].in_use)
        blossom++;
    assert(blossom < NODE_LIMIT);
    self->nodes[blossom] =
        (node){.in_use = true, .base = self->nodes[stem].base, .blossom = NONE, .side = OUTER};
    for (; one != stem; one = parent_of(self, one))
        join_cycle(self, blossom, reversed(edge_to_parent(self, one)));
    join_cycle(self, blossom, closing);
    for (; other != stem; other = parent_of(self, other))
        join_cycle(self, blossom, edge_to_parent(self, other));
    find_tops(self);
}

static void make_inner(matcher *self, int index, edge upward) {
    self->nodes[index].side = INNER;
    self->nodes[index].upward = upward;
}

/* The way round it that has an even number of edges, from the tree to its base, stays on the tree.
 */
static void expand_inner_blossom(matcher *self, int blossom) {
    node *nodes = self->nodes;
    int entry = part_holding(self, blossom, nodes[blossom].upward.from);
    int base = part_holding(self, blossom, nodes[blossom].base), steps_to_base = 0;
    for (int part = entry; part != base; part = nodes[part].next)
        steps_to_base++;
    for (int part = base; nodes[part].blossom == blossom; part = nodes[part].next) {
        nodes[part].blossom = NONE;
        nodes[part].side = OFF_TREE;
    }
    bool forwards = steps_to_base % 2 == 0;
    int first = forwards ? entry : base, last = forwards ? base : entry;
    for (int part = first; part != last; part = nodes[nodes[part].next].next) {
        node *between = &nodes[nodes[part].next];
        between->side = OUTER;
        if (forwards)
            make_inner(self, between->next, reversed(between->to_next));
        else
            make_inner(self, part, nodes[part].to_next);
    }
    make_inner(self, entry, nodes[blossom].upward);
    nodes[blossom].in_use = false;
    find_tops(self);
}

/* What happens first as the prices change. */
typedef struct {
    int64_t change;
    edge tight;
    int free_blossom; /* an inner one whose price reaches 0, or NONE if it is the edge */
} turning_point;

static turning_point next_turning_point(const matcher *self) {
    turning_point first = {.change = INT64_MAX};
    for (int from = 0; from < self->count; from++) {
        for (int to = 0; side_of(self, from) == OUTER && to < self->count; to++) {
            if (self->tops[from] == self->tops[to] || side_of(self, to) == INNER)
                continue;
            int64_t slack =
                2 * self->graph->costs[from][to] - self->prices[from] - self->prices[to];
            int64_t change = side_of(self, to) == OUTER ? slack / 2 : slack;
            if (change < first.change)
                first = (turning_point){change, {from, to}, NONE};
        }
    }
    for (int i = self->count; i < 2 * self->count; i++)
        if (is_top_blossom(self, i) && self->nodes[i].side == INNER &&
            self->nodes[i].price < first.change)
            first = (turning_point){.change = self->nodes[i].price, .free_blossom = i};
    assert(first.change >= 0 && first.change < INT64_MAX);
    return first;
}

static void change_prices(matcher *self, int64_t change) {
    const int64_t by_side[] = {[OFF_TREE] = 0, [OUTER] = change, [INNER] = -change};
    for (int vertex = 0; vertex < self->count; vertex++)
        self->prices[vertex] += by_side[side_of(self, vertex)];
    for (int i = self->count; i < 2 * self->count; i++)
        if (is_top_blossom(self, i))
            self->nodes[i].price += by_side[self->nodes[i].side];
}

static void find_partner(matcher *self, int root) {
    for (int i = 0; i < 2 * self->count; i++)
        self->nodes[i].side = i == self->tops[root] ? OUTER : OFF_TREE;
    while (self->partners[root] == NONE) {
        turning_point next = next_turning_point(self);
        change_prices(self, next.change);
        int reached = self->tops[next.tight.to];
        int beyond = self->partners[self->nodes[reached].base];
        if (next.free_blossom != NONE) {
            expand_inner_blossom(self, next.free_blossom);
        } else if (self->nodes[reached].side == OUTER) {
            shrink_cycle(self, next.tight);
        } else if (beyond == NONE) {
            flip_path_to_root(self, next.tight);
        } else {
            make_inner(self, reached, reversed(next.tight));
            self->nodes[self->tops[beyond]].side = OUTER;
        }
    }
}

int64_t cc_match_cheapest(const cc_matching_costs *graph, int partners[CC_MATCHING_LIMIT]) {
    assert(graph->count % 2 == 0 && graph->count <= CC_MATCHING_LIMIT);
    matcher self = {.graph = graph, .count = graph->count, .partners = partners};
    for (int vertex = 0; vertex < graph->count; vertex++) {
        self.nodes[vertex] = (node){.in_use = true, .base = vertex, .blossom = NONE};
        self.tops[vertex] = vertex;
        partners[vertex] = NONE;
    }
    for (int vertex = 0; vertex < graph->count; vertex++)
        if (partners[vertex] == NONE)
            find_partner(&self, vertex);
    int64_t total = 0;
    for (int vertex = 0; vertex < graph->count; vertex++)
        total += vertex < partners[vertex] ? graph->costs[vertex][partners[vertex]] : 0;
    return total;
}
