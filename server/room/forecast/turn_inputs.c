#include "server/room/forecast/turn_inputs.h"

#include <string.h>

static void owe(turn_inputs *self, cc_input input) {
    if (self->owed_count < TURN_INPUTS_OWED_LIMIT)
        self->owed[self->owed_count++] = input;
}

/* Its turn has come, or gone. */
static void come_due(turn_inputs *self, turn_input due) {
    self->repeat = due.then;
    if (due.first)
        owe(self, due.input);
}

bool turn_inputs_add(turn_inputs *self, turn_input added, int32_t played) {
    if (added.turn <= self->heard_turn || added.turn > played + TURN_INPUTS_FURTHEST ||
        self->early_count == TURN_INPUTS_EARLY_LIMIT)
        return false;
    self->heard_turn = added.turn;
    if (added.turn <= played)
        come_due(self, added);
    else
        self->early[self->early_count++] = added;
    return true;
}

cc_input turn_inputs_take(turn_inputs *self, int32_t turn) {
    cc_input input = self->repeat;
    while (self->early_count > 0 && self->early[0].turn <= turn) {
        input = self->early[0].input;
        come_due(self, self->early[0]);
        memmove(self->early, self->early + 1, (size_t)--self->early_count * sizeof *self->early);
    }
    if (self->owed_count > 0) {
        input = self->owed[0];
        memmove(self->owed, self->owed + 1, (size_t)--self->owed_count * sizeof *self->owed);
    }
    return input;
}

bool turn_inputs_decide_next(const turn_inputs *self) {
    return self->early_count > 0 || self->owed_count > 0;
}

void turn_inputs_release(turn_inputs *self) {
    if (self->early_count > 0)
        self->early[self->early_count - 1].then = (cc_input){0};
    else
        self->repeat = (cc_input){0};
}
