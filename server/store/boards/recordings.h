/* Finding people's stored wins for someone to race against. */
#pragma once

#include "server/replay/recorded_race.h"
#include "server/store/database.h"

/* Recent ranked wins on one cave at `level`, each by another person, the nearest to this player's
 * strength first. There may be none. Release *out with recordings_free, even after a failure. */
cc_status recordings_find(database *db, const char *player_id, int level, recordings *out,
                          cc_error *err);

/* The end of a query for the `match_id` and `seat` of each recording of the player ?1 in others'
 * races. Such a seat has no id, so it is known by its name and its cave. */
#define RECORDINGS_OF_PLAYER                                                                       \
    " FROM entrants e CROSS JOIN matches m ON m.id = match_id"                                     \
    " WHERE bot = 'replay' AND m.mode = 'race' AND (name, cave_key) IN"                            \
    "  (SELECT name, cave_key FROM entrants CROSS JOIN matches ON id = match_id"                   \
    "   WHERE player_id = ?1 AND status = 'exited')"
