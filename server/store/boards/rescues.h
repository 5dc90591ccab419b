/* The deciding moments of lost games, and the best attempts to save each. An attempt is stored as
 * its player's moves alone: the rest of its replay is the match's, and goes when that does. */
#pragma once

#include "server/replay/record.h"
#include "server/store/database.h"

enum { RESCUE_BOARD_ROWS = 20 };

extern const char RESCUES_MIGRATION[];

/* CC_NOT_FOUND unless the match is public and not void. Gives its cave's key, and its moment if one
 * has been kept; otherwise the moment's `seat` is -1. */
cc_status rescues_read_moment(database *db, int64_t match_id, char cave_key[CAVE_KEY_SIZE],
                              cc_deciding_moment *out, cc_error *err);
/* A kept moment never changes, so all attempts on a board began alike. */
cc_status rescues_keep_moment(database *db, int64_t match_id, cc_deciding_moment moment,
                              cc_error *err);
/* Keeps `result->rescue` if it is its player's best, and good enough for the board. */
cc_status rescues_save(database *db, const game_result *result, cc_error *err);

/* The caller frees *out, here and below. */
cc_status rescues_read_board(database *db, int64_t match_id, const char *reader_id, cJSON **out,
                             cc_error *err);
/* The latest lost games of a tournament, and the best attempts at its games. */
cc_status rescues_read_tournament(database *db, const char *id, cJSON **out, cc_error *err);
/* One attempt: its row of the board, and the game as it went with them in the loser's seat. The
 * file's standings and digest are still the match's. Release it with match_file_free. */
cc_status rescues_read_attempt(database *db, int64_t match_id, const char *player_id, cJSON **row,
                               match_file *file, cc_error *err);
/* The log's entry for a tournament's game, with its `match_id`. CC_NOT_FOUND until it is public. */
cc_status rescues_read_game(database *db, const char *id, int game, cJSON **out, cc_error *err);
