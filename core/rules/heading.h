/* Directions as seen by something that falls or rises along one of the four straight ones. */
#pragma once

#include "core/rules/cells.h"

/* For cc_direction_turned. */
enum { CLOCKWISE = 2, REVERSE = 4, ANTICLOCKWISE = 6 };

static inline cc_direction opposite(cc_direction direction) {
    return cc_direction_turned(direction, REVERSE);
}

static inline bool is_straight(cc_direction direction) {
    return direction % 2 == CC_UP % 2;
}

static inline bool is_across(cc_direction direction, cc_direction heading) {
    return direction == cc_direction_turned(heading, CLOCKWISE) ||
           direction == cc_direction_turned(heading, ANTICLOCKWISE);
}

/* Which way is down for bladders, waiting boulders and falling walls. */
static inline cc_direction lesser_gravity(const cc_sim *sim) {
    return sim->settings.gravity_affects_all ? sim->now.gravity : CC_DOWN;
}

/* Whether the cell to one side is empty, and the one ahead of that. */
static inline bool is_clear_beside(const cc_sim *sim, int cell, cc_direction heading, int turn) {
    return is_empty(sim, cell, cc_direction_turned(heading, turn)) &&
           is_empty(sim, cell,
                    cc_direction_turned(heading, turn == CLOCKWISE ? turn - 1 : turn + 1));
}

/* The side to which it can roll off what lies `ahead`, or CC_STILL. */
static inline __attribute__((always_inline)) cc_direction
way_to_roll(const cc_sim *sim, int cell, cc_direction heading, cc_contents ahead) {
    cc_direction first = cc_direction_turned(heading, CLOCKWISE), second = opposite(first);
    if (!has_trait(ahead, slope_towards(opposite(heading))))
        return CC_STILL;
    if (has_trait(ahead, slope_towards(first)) && is_clear_beside(sim, cell, heading, CLOCKWISE))
        return first;
    if (has_trait(ahead, slope_towards(second)) &&
        is_clear_beside(sim, cell, heading, ANTICLOCKWISE))
        return second;
    return CC_STILL;
}
