/* Matches that a moderator has taken out of the results. A voided match is kept, unranked, so that
 * it can be restored. */
#pragma once

#include "server/store/database.h"

extern const char VOIDS_MIGRATION[];

/* Conditions in SQL, on a match's id and on a speedrun's. */
#define IS_VOIDED(id) "EXISTS (SELECT 1 FROM voids WHERE voids.match_id = " id ")"
#define RUN_HAS_VOIDED_GAME(speedrun_id)                                                           \
    "EXISTS (SELECT 1 FROM matches part WHERE part.speedrun_id = " speedrun_id                     \
    " AND " IS_VOIDED("part.id") ")"

/* Each rebuilds what follows from results, and may be repeated. *count is how many matches it
 * voided or restored. */
cc_status voids_add_match(database *db, int64_t match_id, int64_t *count, cc_error *err);
/* Whatever it was voided for. */
cc_status voids_lift_match(database *db, int64_t match_id, int64_t *count, cc_error *err);
/* Every match that the player has had a seat in or uploaded, so far. */
cc_status voids_add_player(database *db, const char *player_id, int64_t *count, cc_error *err);
/* For a game that a tournament has just released: voids it if a player's results were removed while
 * it was held. */
cc_status voids_add_released(database *db, int64_t match_id, cc_error *err);
/* Leaves a match void that was also voided by itself, or for another of its players. */
cc_status voids_lift_player(database *db, const char *player_id, int64_t *count, cc_error *err);
