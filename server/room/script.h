/* A recorded game, for a room to play back. */
#pragma once

#include "core/cave/moves.h"
#include "core/match/playback.h"
#include "server/base/player.h"

typedef struct {
    const cc_mode *rules;
    int rules_version; /* 0 for the newest */
    int level;
    uint32_t seed;
    int seat_count;
    cc_carried carried;
    player lineup[CC_MAX_PLAYERS];
    cc_moves moves[CC_MAX_PLAYERS];
} game_script;

/* Each borrows from `script`. */
cc_match_setup script_setup(const game_script *script, const cc_cave *cave);
cc_playback script_playback(const game_script *script);

/* A deep copy. On failure *out is NULL. */
cc_status script_copy(const game_script *script, game_script **out, cc_error *err);
void script_destroy(game_script *script);
