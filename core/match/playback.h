/* Feeds recorded moves back into a match. */
#pragma once

#include "core/match/match.h"

/* Start one as `(cc_playback){.moves = {&first, &second}}`, with a match at time 0. The moves are
 * borrowed; a seat with NULL stands still. */
typedef struct {
    const cc_moves *moves[CC_MAX_PLAYERS];
    cc_moves_cursor cursors[CC_MAX_PLAYERS];
    bool stands_still_at_end; /* a seat whose moves have run out, so the match plays to its end */
} cc_playback;

/* Fills in `inputs`, one per seat, for the next cc_match_step. False if the match is over, or if a
 * seat that needs an input has none left; such a seat stands still. */
bool cc_playback_next(cc_playback *playback, const cc_match *match, cc_input *inputs);
/* Plays every recorded tick that is due by `time_ms`. */
void cc_playback_seek(cc_playback *playback, cc_match *match, int32_t time_ms);
