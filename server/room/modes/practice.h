/* One player on one cave, with a rewind, half speed and hints. Nothing of it is ranked or stored.
 */
#pragma once

#include "server/room/mode.h"

extern const room_mode PRACTICE_MODE;
