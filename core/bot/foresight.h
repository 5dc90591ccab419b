/* Looks a few ticks ahead for a way to stay alive and not be walled in. */
#pragma once

#include "core/bot/glimpse.h"

/* Whether the player can walk out of the glimpse, to an exit, or round a fair-sized room. */
bool cc_is_free(const cc_glimpse *glimpse);

/* For how many of the next `horizon` ticks the player can stay alive, and also free if `stay_free`,
 * after starting with `input`. The search is bounded, so the answer may be too low. */
int cc_foresee(const cc_glimpse *now, cc_input input, int horizon, bool stay_free);
