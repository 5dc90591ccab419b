/* A board with no rules: each step changes anything a scene can hold, out to its extremes. */
#pragma once

#include "core/board/board.h"

cc_board *random_board_create(uint64_t seed);
