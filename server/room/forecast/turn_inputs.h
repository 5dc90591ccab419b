/* Inputs that name the turn they are for (docs/reference/protocol.md), made into one input a turn.
 * Nothing is applied in the past: a turn without an input repeats what is held, and a press that
 * comes late takes the next free turn. Zero-initialise it for each round. */
#pragma once

#include <stdbool.h>

#include "core/board/input.h"

enum { TURN_INPUTS_EARLY_LIMIT = 16, TURN_INPUTS_OWED_LIMIT = 8, TURN_INPUTS_FURTHEST = 64 };

typedef struct {
    int32_t turn;
    cc_input input;
    cc_input then; /* for the turns after it, until there is another */
    bool first;    /* it stands for a press, which must not be lost */
} turn_input;

typedef struct {
    turn_input early[TURN_INPUTS_EARLY_LIMIT]; /* oldest first */
    cc_input owed[TURN_INPUTS_OWED_LIMIT];     /* likewise */
    int early_count, owed_count;
    cc_input repeat;
    int32_t heard_turn;
} turn_inputs;

/* `played` is the latest turn that has been taken. False if the input was ignored: it is out of
 * order, or too far ahead. */
bool turn_inputs_add(turn_inputs *self, turn_input added, int32_t played);
cc_input turn_inputs_take(turn_inputs *self, int32_t turn);
/* Whether nothing that may yet come can change the next turn's input. */
bool turn_inputs_decide_next(const turn_inputs *self);
/* Lets go of everything. Inputs already given still count. */
void turn_inputs_release(turn_inputs *self);
