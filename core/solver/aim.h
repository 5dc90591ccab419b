/* Times a drop. Whatever a tactic has set falling, by digging, grabbing or pushing, would hit a fly
 * that passes below if the player waited for the right tick first. */
#pragma once

#include "core/solver/runner.h"

/* If the tactic has let something fall where flies can come, takes it back to just before that, and
 * does it again on a tick that hits one. */
void cc_aim(cc_runner *run);
