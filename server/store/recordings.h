/* Finding people's stored wins for someone to race against. */
#pragma once

#include "server/replay/recorded_race.h"
#include "server/store/database.h"

/* Recent ranked wins on one cave at `level`, each by another person, the nearest to this player's
 * strength first. There may be none. Release *out with recordings_free, even after a failure. */
cc_status recordings_find(database *db, const char *player_id, int level, recordings *out,
                          cc_error *err);
