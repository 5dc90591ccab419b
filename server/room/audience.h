/* Who may watch a room. Spectators are anonymous, so the only way to keep a kicked player from
 * watching an unlisted room is to turn them all out, and change the id that it is watched by. */
#pragma once

#include "server/room/internal.h"

/* The room's id, followed by its watch key if it has one. */
void audience_watch_id(const room *self, char out[ROOM_WATCH_ID_SIZE]);
/* Closes every spectator's socket, and draws a new watch key, which only the seated are told. */
void audience_turn_out(room *self);
