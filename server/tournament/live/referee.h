/* Writes what happens in a game's room into its tournament's log. */
#pragma once

#include "server/tournament/live/games.h"

/* Fills in `game->referee`, all but its players. */
void referee_assign(live_game *game);
/* An entry that names the game, its match and its players. */
cJSON *game_entry_create(const char *type, const tournament_game *about);

/* Logs a finished game, with its match file. `entry_of` gets the referee's context. */
cc_status referee_log_result(tournament *event, const duel_referee *referee,
                             const game_record *record,
                             cJSON *(*entry_of)(const void *context, const match_file *file));
/* Each adds `tournament` to a room's document, and returns it. */
cJSON *referee_describe_event(const tournament *event, int game_number, cJSON *document);
cJSON *referee_describe_game(const live_game *live, cJSON *document);
