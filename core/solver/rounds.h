/* Where a fly will go if nothing else moves. It keeps to one wall, so it may go round an island for
 * ever and never come to the rest of its pen. */
#pragma once

#include "core/solver/runner.h"

enum { CC_NEVER = 320 }; /* in ticks, as far as it looks */

/* For each cell, 0 if one of the flies comes there and else `cost`. It is in the working memory of
 * the runner's router. */
const uint8_t *cc_detours_for(cc_runner *run, const int *flies, int count, uint8_t cost);

/* The ticks until a fly is in the cell, or CC_NEVER. 0 in a swarm, which cannot be foreseen. */
int cc_ticks_until_fly(cc_runner *run, int cell);
/* The ticks until a fly touches a doll, which ends the game; or CC_NEVER, as in a swarm. */
int cc_ticks_until_doll_is_touched(const cc_survey *survey);
