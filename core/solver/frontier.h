/* One pass of a best-first search. It keeps positions from any time in the cave, and goes on from
 * the one that is worth most, less a cost for how often it and its like have been tried. Unlike a
 * beam it can try a thousand times from an unspoilt position, and wait for minutes, so it is at its
 * best in puzzles. */
#pragma once

#include "core/solver/pass.h"

/* It gives up after work in proportion to `width` with no progress. NULL if out of memory. */
cc_pass *cc_frontier_create(const cc_pass_setup *setup);
