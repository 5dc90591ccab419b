/* The rows of the standings: the bracket's, and then those whom a qualifier has cut, who are
 * numbered on from its players. */
#pragma once

#include "server/tournament/ledger/ledger.h"

/* Returns how many there are, which is 0 until there is a bracket. */
int ledger_placings(const ledger *self, cc_placing rows[CC_MAX_ENTRANTS]);
const entrant *placed_entrant(const ledger *self, const cc_placing *row);
/* Not if they were disqualified, came to none of their games, or were cut without having played. */
bool placing_is_earned(const ledger *self, const cc_placing *row);
