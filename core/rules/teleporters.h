/* Finding where a teleporter leads. A cave can hold thousands of miners who all try one in the same
 * tick, so the first to try lists the teleporters that have room, and writes keep the list true. */
#pragma once

#include "core/rules/world.h"

/* The first teleporter after `cell` in scan order, going round, that has an empty cell `way` of it;
 * or -1. */
int cc_next_teleporter(cc_sim *sim, int cell, cc_direction way);
/* After a write to `cell`, if the scan has a `teleport_way`. */
void cc_update_teleporters(cc_sim *sim, int cell);
