/* One game in a room: who plays it, where its inputs come from, and what its end sets off. */
#pragma once

#include "server/room/internal.h"

/* Each of these replaces the boards with fresh ones of the room's cave, which run while the phase
 * is `playing`. On failure the room is left without a game. */
/* For the occupied seats. */
cc_status round_set_up(room *self, uint32_t seed, cc_error *err);
/* For nobody: something to look at in the lobby. */
cc_status round_preview(room *self, cc_error *err);
/* For the room's script. */
cc_status round_set_up_script(room *self, cc_error *err);

/* Shows `match`, which it takes over, for the round that the state describes. */
cc_status round_continue(room *self, cc_match *match, cc_error *err);
/* The same in place of the game being played, which it is an earlier state of. Set the phase next.
 */
cc_status round_replace_match(room *self, cc_match *match, cc_error *err);
void round_set_half_speed(room *self, bool on);
/* Makes a copy of `script` the room's. Not while the one before is being played. */
cc_status round_keep_script(room *self, const game_script *script, cc_error *err);
/* Ends the game, as its boards borrow the old cave. On failure nothing changes. */
cc_status round_change_cave(room *self, const cave_ref *cave, cc_error *err);
/* From now on `place` plays that seat of the match, in place of the script. */
void round_hand_over(room *self, seat *place, int match_seat);
/* Whether ratings hang on the game being played, so that no player may make it unranked. */
bool round_is_rated(const room *self);
/* For a game that is over: tells the mode, and saves the result. */
void round_finish(room *self);
/* Everyone retires at once, and the game finishes in the usual way. */
void round_abandon(room *self);
/* For a set-up that failed with nobody to tell: logs it and closes the room. */
void round_give_up(room *self, const cc_error *err);
