/* One pass of a search that keeps, for each thing in each cell, the best position in which it is
 * there: the best with that wall blown up, the best with that boulder unspent, and so on. It goes
 * on from all of them in turn, so it is at its best where the way to a win first leads downhill. */
#pragma once

#include "core/solver/pass.h"

enum { CC_MOST_GUIDES = 8 };

/* It starts with the positions along each of the `guides`, which are the inputs of earlier attempts
 * that come to its start after `first_tick` of them, and are borrowed. It gives up after work in
 * proportion to `width` with no progress. NULL if out of memory. */
cc_pass *cc_atlas_create(const cc_pass_setup *setup, const cc_buffer *const *guides, int count,
                         int first_tick);
