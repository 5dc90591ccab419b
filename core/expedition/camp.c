#include "core/expedition/world.h"

enum {
    SIDE = 19,
    MIDDLE = SIDE / 2,
    PORTAL_ROW = MIDDLE - 4,
    PORTAL_SPACING = 4,
    SHOP_ROW = MIDDLE + 3,

    /* The opening, by the thief's age. */
    CREEP_FROM = 20,
    STEAL_AT = 68,
    FLEE_FROM = 92,
    VANISH_AT = 108,
    CREEP_SPEED = 9 * PIXEL / 4,
    FLEE_SPEED = 7 * PIXEL,
};

/* Something of each kind to try the boomerang and the dash on. */
static const struct {
    cc_spot at;
    int radius;
    cc_ex_terrain terrain;
} FEATURES[] = {
    {{MIDDLE, MIDDLE}, 7, CC_EX_GROUND},
    {{3, 10}, 1, CC_EX_SAND},
    {{4, 11}, 1, CC_EX_SAND},
    {{15, 9}, 1, CC_EX_GROWTH},
    {{15, 11}, 0, CC_EX_GROWTH},
    {{14, 13}, 0, CC_EX_ROCK},
    {{3, 7}, 0, CC_EX_ROCK},
    {{2, 8}, 0, CC_EX_ROCK},
};

static vec portal_place(int column) {
    return middle_of((cc_spot){MIDDLE + column * PORTAL_SPACING, PORTAL_ROW + column * column});
}

static void begin_opening(ex_world *world) {
    world->state = CC_EX_OPENING;
    world->max_health = world->bodies[0].health += EX_HEART;
    ex_spawn(world, CC_EX_THIEF, portal_place(0))->facing = CC_EX_TURN / 2;
    world->foes = 0;
}

void ex_build_camp(ex_world *world) {
    ex_clear_floor(world, 0, SIDE);
    for (size_t i = 0; i < CC_COUNT_OF(FEATURES); i++)
        cc_stamp_disc(world->plot, FEATURES[i].at, FEATURES[i].radius, FEATURES[i].terrain);
    world->bodies[0].at = middle_of((cc_spot){MIDDLE, MIDDLE});
    ex_open_shop(world, middle_of((cc_spot){MIDDLE, SHOP_ROW}), 1);
    int deepest = world->saved[CC_EX_SAVED_DEEPEST];
    ex_open_portal(world, portal_place(0), CC_EX_PORTAL_START, 1);
    if (deepest > 1)
        ex_open_portal(world, portal_place(-1), CC_EX_PORTAL_WARP, deepest);
    if (world->saved[CC_EX_SAVED_HAS_WON])
        ex_open_portal(world, portal_place(1), CC_EX_PORTAL_SPEEDRUN, 1);
    if (deepest == 0)
        begin_opening(world);
}

void ex_play_opening(ex_world *world, ex_body *thief) {
    int speed = 0;
    if (thief->age >= FLEE_FROM) {
        thief->facing = 0;
        speed = FLEE_SPEED;
    } else if (thief->age >= CREEP_FROM && thief->age < STEAL_AT) {
        speed = CREEP_SPEED;
    }
    thief->action = speed ? CC_EX_MOVING : CC_EX_IDLE;
    thief->at = vec_add(thief->at, cc_vec_polar(thief->facing, speed));
    if (thief->age == STEAL_AT) {
        thief->looting = true;
        ex_reset_kit(world);
        world->bodies[0].flash = FLEE_FROM - STEAL_AT;
        ex_emit(world, CC_EX_EVENT_STEAL, world->bodies[0].at, CC_EX_HEART);
    } else if (thief->age == VANISH_AT) {
        thief->gone = true;
        world->state = CC_EX_PLAYING;
    }
}
