/* One player on the cave of a stored match, as often as they like. */
#pragma once

#include "server/room/mode.h"

typedef struct {
    const char *match_id;
    const game_script *script;
    /* To take the match over: which seat, and from when. Otherwise the player starts afresh with
     * the same seed, and the client shows the match as a ghost. */
    bool take_over;
    int seat;
    int32_t time_ms;
} rerun_details;

/* Takes rerun_details. */
extern const room_mode RERUN_MODE;
