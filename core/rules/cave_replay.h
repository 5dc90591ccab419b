/* The [replay] sections of cave sets. */
#pragma once

#include "core/cave/cave.h"

/* Plays a replay that has a result. CC_CONFLICT, saying what differs, unless it gives that result
 * from the recorded starting grid. */
cc_status cc_cave_replay_verify(const cc_cave *cave, const cc_cave_replay *replay, cc_error *err);
