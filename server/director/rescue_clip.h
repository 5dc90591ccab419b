/* A viewer's attempt to save a game, cut for the broadcast. */
#pragma once

#include <cjson/cJSON.h>

#include "core/base/buffer.h"
#include "core/base/status.h"

/* `feed` is the attempt's whole replay, and `attempt` its row of the board, which becomes the
 * document `rescue`. `place` becomes the room's `tournament`, as every shot of a game has one.
 * Replaces `clip`. It shares nothing, so it can run off the loop. */
cc_status rescue_clip_cut(cc_span feed, const cJSON *attempt, const cJSON *place, cc_buffer *clip,
                          cc_error *err);
