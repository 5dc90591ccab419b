/* What the modes that are played in a cave have in common. */
#pragma once

#include "core/match/mode.h"
#include "core/rules/sim.h"

/* The longest race or versus game. */
enum { CC_MAX_CONTEST_MS = 10 * 60 * 1000 };

#define CC_CAVE_DIGESTED                                                                           \
    { .counters = 8, .counters_per_player = 4 }

/* One cave for all the seats. */
cc_status cc_create_cave_board(const cc_match_setup *setup, cc_board **out, cc_error *err);
/* Score, diamonds, deaths and kills; not the status. */
void cc_count_cave_tick(const cc_scene *scene, const cc_delta *delta, int player,
                        cc_standing *standing);
/* A mode's `tally` for a board from cc_create_cave_board. */
void cc_tally_cave(const cc_board *board, const cc_delta *delta, int player, cc_standing *standing);
