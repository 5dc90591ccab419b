/* Writes what happens in a game's room into its tournament's log. */
#pragma once

#include "server/tournament/live/games.h"

/* Fills in `game->referee`, all but its players. */
void referee_assign(live_game *game);
/* An entry that names the game, its match and its players. */
cJSON *game_entry_create(const char *type, const tournament_game *about);
