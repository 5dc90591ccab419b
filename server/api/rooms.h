#pragma once

#include "server/api/call.h"

/* Opens a room that the caller owns, and answers with it. */
cc_status api_open_room(api_call *call, room_options options, cc_error *err);

/* Rooms on a stored match, to race its ghost or take it over, are in reruns.c. */

/* Borrows the moves. The players' ids stay behind: what happens next is not their game. */
game_script rerun_script_of(const match_file *file);
bool rerun_is_requested(const cJSON *body);
cc_status rerun_open(api_call *call, room_visibility visibility, cc_error *err);
