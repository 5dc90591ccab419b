/* One player going through a set, cave after cave. */
#pragma once

#include "server/room/mode.h"

/* With lives. */
extern const room_mode SOLO_MODE;
/* From the first cave, against the clock, with no limit on lives. */
extern const room_mode SPEEDRUN_MODE;
