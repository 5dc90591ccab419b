/* One pass of a breadth-first search. At every tick it tries every step, and keeps one position for
 * each cell that the player could be in. That is too slow for most caves, but it finds the ways
 * between flies that must be right to the tick, which tactics never hit upon. */
#pragma once

#include "core/solver/pass.h"

/* It keeps cells in proportion to `width`. NULL if out of memory. */
cc_pass *cc_wave_create(const cc_pass_setup *setup);
