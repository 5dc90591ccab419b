#include "core/expedition/world.h"

enum {
    OPENING_TICKS = 3 * EX_SECOND / 2, /* time to step back for the loot, or the shop */
    DRAW_RANGE = 4 * CELL,
    DRAW_SPEED = 3 * PIXEL, /* at its middle: less than a walk, even on sand */
    MOUTH = 18 * PIXEL,
};

static bool is_in_camp(const ex_body *portal) {
    return portal->variant < CC_EX_PORTAL_DOWN;
}

void ex_open_portal(ex_world *world, vec at, cc_ex_portal portal, int floor) {
    ex_body *self = ex_spawn(world, CC_EX_PORTAL, middle_of(spot_under(at)));
    self->variant = (int)portal;
    self->number = floor;
    if (is_in_camp(self))
        return;
    self->timer = OPENING_TICKS;
    ex_emit(world, CC_EX_EVENT_PORTAL, self->at, 0);
}

/* What was bought in the camp stays behind, so it is paid back. */
static void begin_speedrun(ex_world *world) {
    world->saved[CC_EX_SAVED_COINS] += world->spent_in_camp;
    world->speedrun = true;
    ex_reset_kit(world);
}

static void enter(ex_world *world, const ex_body *self) {
    if (self->variant == CC_EX_PORTAL_HOME) {
        world->state = CC_EX_WON;
        world->saved[CC_EX_SAVED_HAS_WON] = 1;
        ex_emit(world, CC_EX_EVENT_WIN, self->at, 0);
        return;
    }
    if (self->variant == CC_EX_PORTAL_SPEEDRUN)
        begin_speedrun(world);
    world->saved[CC_EX_SAVED_WARES] = 0;
    world->next_floor = self->number;
}

/* The camp's portals are a menu, and leave the choice to the miner. */
void ex_portal_act(ex_world *world, ex_body *self) {
    ex_body *miner = world->bodies;
    if (self->timer > 0 || world->state != CC_EX_PLAYING ||
        !vec_within(self->at, miner->at, DRAW_RANGE))
        return;
    vec way = vec_between(miner->at, self->at);
    int distance = cc_vec_length(way);
    if (distance < MOUTH)
        enter(world, self);
    else if (!is_in_camp(self))
        ex_move(world, miner, cc_vec_resize(way, DRAW_SPEED - distance / (CELL / PIXEL * 2)),
                EX_FLYING);
}
