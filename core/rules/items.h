/* What comes of taking a key, a diamond or the like, and of touching a clock or a switch. */
#pragma once

#include "core/rules/deeds.h"

static inline bool cc_is_diamond(cc_contents contents) {
    return contents == CC_DIAMOND || contents == CC_FLYING_DIAMOND;
}

/* Whether it is a door to which there is a key. */
static inline bool cc_can_open(const cc_sim *sim, cc_contents contents) {
    return contents >= CC_DOOR_1 && contents <= CC_DOOR_3 &&
           sim->later.keys[contents - CC_DOOR_1] > 0;
}

bool cc_can_touch(const cc_sim *sim, cc_contents contents, cc_direction direction);

/* These act on the plan's `found`, and leave the player where they are. */
void cc_take_item(cc_sim *sim, const cc_plan *plan);
void cc_touch_item(cc_sim *sim, const cc_plan *plan);
