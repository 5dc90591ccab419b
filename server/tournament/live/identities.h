/* What the changes to a player do to a tournament that is in memory. */
#pragma once

#include "server/base/erasure.h"
#include "server/tournament/live/tournament.h"

/* Does in memory what tournament_erase_player does in the store. Before the start it also withdraws
 * them; after it they forfeit as anyone who does not come. */
void tournament_forget_player(tournament *self, erasure gone);
/* Before the start: guests who entered under a name that has since been claimed get a number. */
void tournament_number_guests(tournament *self);
