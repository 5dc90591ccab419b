/* One pass of a local search over whole attempts. It adds a tactic or two somewhere in its draft,
 * leaves a part out or changes the order of two, follows the rest as well as it can, and keeps the
 * result if that ends about as well or better. As it judges a change by how the cave ends, it is at
 * its best where an attempt falls just short, for something done or left undone long before. Most
 * changes are dropped early, for having gained nothing on the draft. */
#pragma once

#include "core/solver/draft.h"
#include "core/solver/pass.h"

/* Copies the inputs, which lead on from the pass's start. It gives up after work in proportion to
 * `width` with no progress. NULL if out of memory. */
cc_pass *cc_revision_create(const cc_pass_setup *setup, const cc_input *draft, int length);
