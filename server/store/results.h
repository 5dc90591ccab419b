/* Writing a finished game, and all that follows from it. */
#pragma once

#include "server/replay/match_file.h"
#include "server/replay/record.h"
#include "server/store/database.h"

enum { SPEEDRUN_ID_LIMIT = 33 };

/* A game_record that owns what it needs, so that it can cross to the store's thread. */
typedef struct {
    match_file file;
    player lineup[CC_MAX_PLAYERS];
    bool ranked;
    int unlocked_cave;
    char speedrun_id[SPEEDRUN_ID_LIMIT], speedrun_key[CAVE_KEY_SIZE];
    int64_t speedrun_ms;
} game_result;

/* Release it with match_file_free on its `file`. */
cc_status result_from_record(game_result *result, const game_record *record, cc_error *err);
/* Stores the match and its replay and, if it is ranked, bests, progress and ratings. */
cc_status result_save(database *db, const game_result *result, int64_t *match_id, cc_error *err);
/* Adds the player, or changes their name. */
cc_status result_save_player(database *db, const player *who, cc_error *err);
