/* What people have done with each cave, by its key: plays, likes, clears and the first clear. */
#pragma once

#include "server/store/database.h"

extern const char CAVE_STATS_MIGRATION[];

/* Counts a match that has just been stored, with its entrants. */
cc_status cave_stats_add_match(database *db, int64_t match_id, cc_error *err);
/* `changed` is a JSON array of the matches that have become ranked or unranked. Finds their
 * players' earliest clears again, which may pass a first clear on or give it back. */
cc_status cave_stats_rebuild_clears(database *db, const char *changed, cc_error *err);

/* CC_NOT_FOUND unless the cave has been played or liked. */
cc_status cave_stats_require(database *db, const char *cave_key, cc_error *err);
/* Repeating either choice changes nothing. */
cc_status cave_stats_set_like(database *db, const char *cave_key, const char *player_id, bool liked,
                              cc_error *err);
/* {plays, likes, clears, liked, cleared_by_me, first_clear}. `reader_id` may be empty. */
cc_status cave_stats_read(database *db, const char *cave_key, const char *reader_id, cJSON **out,
                          cc_error *err);
