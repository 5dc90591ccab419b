/* The cheapest way to put everyone in a pair: a maximum-weight perfect matching, in costs. */
#pragma once

#include <stdint.h>

enum { CC_MATCHING_LIMIT = 128 };

typedef struct {
    int count; /* even */
    /* Symmetric and not negative. The cheapest total must be under 2^59, as must each cost. */
    int64_t costs[CC_MATCHING_LIMIT][CC_MATCHING_LIMIT];
} cc_matching_costs;

/* Sets each vertex's partner, and returns the total cost. */
int64_t cc_match_cheapest(const cc_matching_costs *graph, int partners[CC_MATCHING_LIMIT]);
