/* The miner alone, as a board that is cheap to copy and step: it walks and dashes through the
 * terrain as it is now, and nothing else moves. Its scene has one actor, and no cells to speak of.
 */
#pragma once

#include "core/board/board.h"

/* `expedition` must not change while it lives, and it must outlive its clones. NULL if out of
 * memory. */
cc_board *cc_expedition_miner_board(const cc_board *expedition);
