/* "Could you have saved it?": one player takes over a lost game at its deciding moment, as often as
 * they like, while the others repeat their moves. It cannot be paused. An attempt that is played
 * out goes to that game's board of rescues, and is never stored as a match. */
#pragma once

#include "server/room/mode.h"

typedef struct {
    int64_t match_id;
    const game_script *script;
    int seat; /* of the match */
    int32_t from_ms;
} rescue_details;

/* Takes rescue_details. */
extern const room_mode RESCUE_MODE;
