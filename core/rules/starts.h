/* Where the players of a shared cave appear. */
#pragma once

#include "core/rules/world.h"

/* Gives each player an inbox, or a home to wait at if the cave has no room for one. */
cc_status cc_place_starts(cc_sim *sim, const cc_cave *cave, uint32_t seed, cc_error *err);
/* The best free cell near `origin` to be born in, or -1. `disturbed` may be NULL, or hold
 * cells known to be unsafe. */
int cc_find_start(const cc_sim *sim, int origin, const uint64_t *disturbed);

/* Who has the start with this number. The seed decides, so that no seat always has the best. */
static inline int player_with_start(const cc_sim *sim, int start) {
    return (sim->first_player + start) % sim->player_count;
}
