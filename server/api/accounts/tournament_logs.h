/* Rewriting every tournament that a player is in, in the store and in memory, so that its log and
 * its games still agree: without the player, or under their new name if the change `renames`. */
#pragma once

#include "server/api/accounts/changes.h"

/* The call's state must be a player_change. */
cc_status api_rewrite_tournaments(api_call *call, api_step *rewritten);
/* The part in memory alone, with the rooms. It may be repeated. */
void rewrite_open_tournaments(api_call *call);
