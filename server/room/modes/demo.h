/* Plays the winning replays in the catalog's sets, one straight after another, for ever. */
#pragma once

#include "server/room/mode.h"

extern const room_mode DEMO_MODE;
