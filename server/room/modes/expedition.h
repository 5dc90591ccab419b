/* One player's expeditions, one after another, with their savings kept between them. */
#pragma once

#include "server/room/mode.h"

/* Its leaderboard, among those of the cave sets. */
#define EXPEDITION_SPEEDRUN_KEY "expedition"

extern const room_mode EXPEDITION_MODE;
