/* The expedition as a board for one player: from the camp to a death or a win. CC_BUTTON_GRAB
 * throws along the input's aim. The scene is described in expedition_scene.h. */
#pragma once

#include "core/base/status.h"
#include "core/board/board.h"
#include "core/expedition/expedition_scene.h"

/* What outlasts a run, in the order of the counters from CC_EX_COUNTER_SAVED_COINS. */
typedef enum {
    CC_EX_SAVED_COINS,
    CC_EX_SAVED_DEEPEST,
    CC_EX_SAVED_HAS_WON,
    CC_EX_SAVED_WARES,
    CC_EX_SAVED_COUNT,
} cc_ex_saved;

enum { CC_EX_MAX_COINS = 99999 };

/* With `shops_wait`, a miner who arrives still walking buys nothing by it. */
cc_status cc_expedition_create(uint32_t seed, const int32_t saved[CC_EX_SAVED_COUNT],
                               bool shops_wait, cc_board **out, cc_error *err);
