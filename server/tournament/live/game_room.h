/* The room of one tournament game. It keeps two seats for their tokens, starts when both players
 * are there, and reports to the log. Its `details` are a live_game. */
#pragma once

#include "server/room/room.h"
#include "server/tournament/live/observer.h"

/* For "race" or "versus"; NULL for any other name. */
const room_mode *game_room_mode(const char *name);
/* Pauses, resumes, starts or closes it, as the ledger now says. */
void game_room_follow_ledger(room *self);
/* Closes it; it no longer refers to its game. */
void game_room_disown(room *self);
bool game_room_is_present(const room *self, int slot);

/* An entry that names the game, its match and its players. */
cJSON *game_entry_create(const char *type, const tournament_game *about);
