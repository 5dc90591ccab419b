/* Open multiplayer rooms: a ready check, a countdown, a game, its result and a rematch. */
#pragma once

#include "server/room/mode.h"

extern const room_mode RACE_MODE, COOP_MODE, VERSUS_MODE;
