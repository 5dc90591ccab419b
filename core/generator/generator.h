/* New caves from a seed. Nothing here depends on time or on the machine: the search that proves a
 * cave is bounded by ticks simulated. docs/generator.md describes the method. */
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
