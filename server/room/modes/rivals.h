/* One player against recordings or bots, for whom quick match has found nobody. It is unranked,
 * admits no one else, and starts when the player connects. */
#pragma once

#include "core/bot/bot.h"
#include "server/room/mode.h"

typedef struct {
    const game_script *recordings; /* a race whose seat 0 is the player's; NULL for bots */
    cc_bot_strength bot_strength;  /* of those that fill the room's capacity */
} rivals_details;

/* The variant of "race", "coop" or "versus"; NULL for any other. */
const room_mode *rivals_mode(const char *name);
