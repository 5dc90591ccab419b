/* Matches played from movement strings, one per seat. */
#pragma once

#include "core/match/match.h"
#include "tests/support/drawn_cave.h"

typedef struct {
    cc_cave_set *set;
    cc_match *match;
} played_match;

played_match match_begin_with(cc_match_setup setup, drawing picture);
played_match match_begin(const char *mode, int seats, uint32_t seed, drawing picture);
/* Plays on until a playing seat has no moves left. `moves` has a string per seat. */
void match_play(cc_match *match, const char *const *moves);
void match_end(played_match *played);
