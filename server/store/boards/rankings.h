/* What a ranked game changes besides the list of matches. */
#pragma once

#include "server/store/results.h"

/* Unlocks `unlocked_cave` for the player. This alone is also earned by an unranked game. */
cc_status rankings_keep_progress(database *db, const game_result *result, cc_error *err);
cc_status rankings_update(database *db, const game_result *result, const char *cave_key,
                          int64_t match_id, cc_error *err);

/* For derived.c. */
cc_status rankings_rebuild_bests(database *db, const char *changed, cc_error *err);
cc_status rankings_rebuild_speedruns(database *db, const char *changed, cc_error *err);
