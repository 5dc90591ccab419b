/* One running simulation, as a match sees it. A game embeds a cc_board first in its own struct. */
#pragma once

#include "core/board/input.h"
#include "core/board/scene.h"

typedef struct cc_board cc_board;

struct cc_board {
    /* One input per player. Cannot fail; the result is borrowed until the next step. */
    const cc_delta *(*step)(cc_board *board, const cc_input *inputs);
    /* Borrowed until the next step. */
    const cc_scene *(*scene)(const cc_board *board);
    void (*destroy)(cc_board *board);
};
