/* New caves from a seed. Nothing here depends on time or on the machine: the search that proves a
 * cave is bounded by ticks simulated.
 *
 * 1. A depth-first maze is dug on a coarse grid, and a style (style.c) stamps chambers along it.
 * 2. The entrance goes in the first chamber and the exit in the deepest.
 * 3. Each other chamber buys a feature (features.c) from a budget that grows with difficulty. They
 *    are drawn by weight, and seldom repeat. Loose boulders and diamonds go off the route.
 * 4. The quota is 65% to 85% of the diamonds in sight.
 * 5. The solver gets 100,000 ticks at level 1 with seed 0. The cave is kept only if it wins in 110
 *    to 420 ticks; otherwise the next candidate is tried. */
#pragma once

#include "core/cave/cave.h"

enum { CC_MAX_DIFFICULTY = 5 };

typedef struct {
    uint64_t seed;
    int difficulty; /* 1 to CC_MAX_DIFFICULTY */
    /* Asked between slices of work; true gives up with CC_CONFLICT. May be NULL. */
    bool (*cancelled)(void *context);
    void *context;
} cc_cave_order;

/* A cave that the solver has won at level 1, with that replay. On failure *cave is zeroed. */
cc_status cc_generate_cave(const cc_cave_order *order, cc_cave *cave, cc_error *err);
