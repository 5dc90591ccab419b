/* The rooms of a window's tries. A try is used from the moment its entry is on disk, and given back
 * if its player never comes to see the cave. */
#pragma once

#include "server/tournament/live/tournament.h"

/* Opens a room for each open try that has none, and closes those that the ledger has no use for.
 * Returns how many tries are open. */
int tries_reconcile(tournament *event);
void tries_claim_restored(tournament *event);
void tries_close_all(tournament *event);
/* Ends those under way: all, or only those that wait for their player after a restart. */
void tries_end(tournament *event, bool all);
void tries_forget_player(tournament *event, erasure gone);

/* The `try_started` entry for an entrant and a cave, counted from 0. */
cJSON *try_entry_create(const ledger *state, int place, int cave);
/* The room of that entrant's open try, or NULL. */
const room *tries_room_of(const tournament *event, int place);
