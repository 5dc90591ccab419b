/* What lies in wait for a player: waiting and chasing boulders, and falling walls. */
#include <stdlib.h>

#include "core/rules/explosion.h"
#include "core/rules/heading.h"
#include "core/rules/report.h"

enum { ACROSS_FIRST_BIT = 1 << 15 };

void cc_waiting_boulder_turn(cc_sim *sim, int cell) {
    cc_direction down = lesser_gravity(sim);
    cc_direction side = way_to_roll(sim, cell, down, look(sim, cell, down));
    if (is_empty(sim, cell, down))
        cc_move(sim, cell, down, CC_CHASING_BOULDER);
    else if (side != CC_STILL)
        cc_move(sim, cell, side, CC_WAITING_BOULDER);
}

static int sign(int number) {
    return (number > 0) - (number < 0);
}

/* The nearest place where a player was a while ago, or `cell` itself if nobody was in the cave.
 * A tie goes to the first in scan order, so that seats count for nothing. */
static int quarry(const cc_sim *sim, int cell) {
    int best = cell, nearest = INT32_MAX;
    for (int number = 0; number < sim->player_count; number++) {
        int at = sim->later.trails[number][sim->now.tick % CC_CHASE_LAG_TICKS];
        int distance =
            abs(at % sim->width - cell % sim->width) + abs(at / sim->width - cell / sim->width);
        if (at >= 0 && (distance < nearest || (distance == nearest && at < best))) {
            nearest = distance;
            best = at;
        }
    }
    return best;
}

/* A step aside from which the blocked one can be taken, or CC_STILL. */
static cc_direction dodge(const cc_sim *sim, int cell, int dx, int dy) {
    for (int aside = -1; aside <= 1; aside += 2) {
        cc_direction side = cc_direction_of(dx ? 0 : aside, dx ? aside : 0);
        if (is_empty(sim, cell, side) &&
            is_empty(sim, cell, cc_direction_of(dx ? dx : aside, dx ? aside : dy)))
            return side;
    }
    return CC_STILL;
}

void cc_chasing_boulder_turn(cc_sim *sim, int cell) {
    bool across_first = cc_twister_next(&sim->random.main) & ACROSS_FIRST_BIT;
    int target = quarry(sim, cell);
    int dx = sign(target % sim->width - cell % sim->width);
    int dy = sign(target / sim->width - cell / sim->width);
    cc_direction across = cc_direction_of(dx, 0), along = cc_direction_of(0, dy);
    /* A step of CC_STILL leads to the boulder itself, which is not empty. */
    cc_direction way = across_first ? across : along;
    if (!is_empty(sim, cell, way))
        way = across_first ? along : across;
    if (!is_empty(sim, cell, way))
        way = (dx == 0) != (dy == 0) ? dodge(sim, cell, dx, dy) : CC_STILL;
    if (way != CC_STILL)
        cc_move(sim, cell, way, CC_CHASING_BOULDER);
}

void cc_waiting_wall_turn(cc_sim *sim, int cell) {
    cc_direction down = lesser_gravity(sim);
    if (!is_empty(sim, cell, down))
        return;
    /* It looks down the screen whatever the gravity. Round the edge, it finds itself at last. */
    int below = neighbour(sim, cell, CC_DOWN);
    while (has_trait(sim->cells[below], CC_EMPTY))
        below = neighbour(sim, below, CC_DOWN);
    cc_contents seen = sim->cells[below];
    if (seen == CC_PLAYER || seen == CC_PLAYER_WITH_BOMB || seen == CC_GLUED_PLAYER)
        cc_move(sim, cell, down, CC_FALLING_WALL_FALLING);
}

void cc_falling_wall_turn(cc_sim *sim, int cell) {
    cc_direction down = lesser_gravity(sim);
    if (has_trait(look(sim, cell, down), CC_MINER)) {
        cc_explode(sim, cell, CC_DEATH_NONE, CC_NOBODY);
    } else if (is_empty(sim, cell, down)) {
        cc_move(sim, cell, down, CC_FALLING_WALL_FALLING);
    } else {
        put(sim, cell, CC_FALLING_WALL);
        cc_emit(sim, CC_EVENT_THUD, CC_NOBODY, cell, CC_WALL);
    }
}
