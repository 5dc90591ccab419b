/* What only a blast can shift, and where one could be made, for a sketch. It hopes for the best:
 * each boulder is thought of as though it were the only one to move. */
#pragma once

#include "core/solver/sketcher.h"

/* Adds to `walls` the boulders that can neither fall, roll nor be pushed, whatever is dug. */
void cc_find_wedged(cc_sketcher *self);

/* Moves to `opened` whatever is standing where a fly could now be blown up. Of the cave's `flies`,
 * `spent` have been used on the way here. */
void cc_find_blasts(cc_sketcher *self, int flies, int spent, cc_region *opened);
