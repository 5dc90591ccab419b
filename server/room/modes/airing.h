/* A room that plays recorded runs side by side, as if they were a race that is happening now. It is
 * not stored: after a restart its heat is aired from the beginning. */
#pragma once

#include "server/room/modes/duel.h"

/* Of the referee it uses `timing`, `describe` and `closed`. */
typedef struct {
    const duel_referee *referee;
    const game_script *script;
} airing_details;

/* Takes airing_details. Let go of it with duel_disown. */
extern const room_mode AIRING_MODE;
