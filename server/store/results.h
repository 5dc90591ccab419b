/* Writing a finished game, and all that follows from it. */
#pragma once

#include "server/replay/record.h"
#include "server/store/database.h"

extern const char CHOSEN_NAMES_MIGRATION[];

/* Stores the match and its replay and, if it is ranked, bests, progress and ratings. */
cc_status result_save(database *db, const game_result *result, int64_t *match_id, cc_error *err);
/* Adds the player, or changes their name unless they have chosen one with result_rename_player. */
cc_status result_save_player(database *db, const player *who, cc_error *err);
cc_status result_rename_player(database *db, const player *who, cc_error *err);
