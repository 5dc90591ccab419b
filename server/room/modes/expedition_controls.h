/* Turns a player's changes of control, which come at any time, into one input a tick. */
#pragma once

#include <stdbool.h>

#include "core/board/input.h"

enum { CONTROLS_THROW_LIMIT = 4 };

/* Zeroed, everything is released. */
typedef struct {
    cc_direction held;
    cc_direction tapped; /* the latest since the last tick, even if it was let go */
    bool dash;
    uint8_t throws[CONTROLS_THROW_LIMIT]; /* aims, oldest first */
    int throw_count;
} expedition_controls;

void controls_steer(expedition_controls *self, cc_direction direction);
/* Does nothing if the queue is full. */
void controls_throw(expedition_controls *self, uint8_t aim);
cc_input controls_take_input(expedition_controls *self);
