#include "server/room/modes/expedition_controls.h"

#include <string.h>

void controls_steer(expedition_controls *self, cc_direction direction) {
    self->held = direction;
    if (direction != CC_STILL)
        self->tapped = direction;
}

void controls_throw(expedition_controls *self, uint8_t aim) {
    if (self->throw_count < CONTROLS_THROW_LIMIT)
        self->throws[self->throw_count++] = aim;
}

cc_input controls_take_input(expedition_controls *self) {
    cc_input input = {.direction = self->held != CC_STILL ? self->held : self->tapped,
                      .buttons = self->dash ? CC_BUTTON_DASH : 0};
    self->tapped = CC_STILL;
    self->dash = false;
    if (self->throw_count > 0) {
        input.buttons |= CC_BUTTON_GRAB;
        input.aim = self->throws[0];
        memmove(self->throws, self->throws + 1, (size_t)--self->throw_count);
    }
    return input;
}
