/* A small cave whose player has hatched, and the setup of a solver's pass from there. */
#pragma once

#include "core/cave/set.h"
#include "core/solver/pass.h"

typedef struct {
    cc_cave_set *set;
    cc_sim *start;
    cc_stock *stock;
    cc_pass_setup setup;
} hatched_cave;

/* `keys` and `map` are as for sketch_cave. */
hatched_cave hatch(const char *keys, const char *map);
/* The same with the temper that attempts are judged by, in place of a drawn one. */
hatched_cave hatch_neutral(const char *keys, const char *map);
void hatched_cave_free(hatched_cave *self);
