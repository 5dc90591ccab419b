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
    /* A new board in the same state; NULL if out of memory. */
    cc_board *(*clone)(const cc_board *board);
    /* Puts `to` in the state of `from` without allocating. They must be clones of one board. */
    void (*copy)(cc_board *to, const cc_board *from);
    void (*destroy)(cc_board *board);
};
