#include "core/explorer/wants.h"

#include <stddef.h>

enum { UNWANTED = -1, ENOUGH_BOOMERANGS = 4, RICH = 150, LOYALTY = 4 };

static bool is_hurt(const int32_t *counters) {
    return counters[CC_EX_COUNTER_HEALTH] + 2 <= counters[CC_EX_COUNTER_MAX_HEALTH];
}

static bool wants_ware(const int32_t *counters, const cc_actor *ware) {
    int coins = counters[CC_EX_COUNTER_COINS];
    int owned = counters[CC_EX_COUNTER_OWNED] + counters[CC_EX_COUNTER_OWNED_HEAVY];
    if (ware->pose > coins || counters[CC_EX_COUNTER_FLOOR] == 0)
        return false;
    switch (ware->facing) {
    case CC_EX_WARE_HEART:
        return is_hurt(counters);
    case CC_EX_WARE_BOOMERANG:
        return owned < 2 || (coins > RICH && owned < ENOUGH_BOOMERANGS);
    case CC_EX_WARE_CONTAINER:
        return owned > 1 && counters[CC_EX_COUNTER_MAX_HEALTH] < 2 * ENOUGH_BOOMERANGS + 4;
    default:
        return owned < ENOUGH_BOOMERANGS;
    }
}

/* In cells: how much farther than a foe it may be, and still come first. */
static int worth_of(const int32_t *counters, const cc_actor *actor) {
    switch (actor->kind) {
    case CC_EX_BOOMERANG:
    case CC_EX_HEAVY_BOOMERANG:
        return action_of(actor) == CC_EX_IDLE ? 200 : UNWANTED;
    case CC_EX_COIN:
        return counters[CC_EX_COUNTER_FOES] ? 0 : 8;
    case CC_EX_HEART:
        return is_hurt(counters) ? 15 : UNWANTED;
    case CC_EX_WARE:
        return wants_ware(counters, actor) ? 15 : UNWANTED;
    case CC_EX_PORTAL:
        return actor->facing == CC_EX_PORTAL_WARP       ? UNWANTED
               : actor->facing == CC_EX_PORTAL_SPEEDRUN ? 100
                                                        : 0;
    default:
        return is_foe(actor) ? 0 : UNWANTED;
    }
}

const cc_actor *wants_choose(const chart *ways, const cc_scene *scene, int32_t chosen) {
    const cc_actor *best = NULL;
    int best_effort = CHART_UNREACHED / 2;
    for (int i = 1; i < scene->actor_count; i++) {
        const cc_actor *actor = &scene->actors[i];
        int worth = worth_of(scene->counters, actor);
        int effort = chart_effort(ways, scene, place_of(actor)) - worth -
                     (actor->id == chosen ? LOYALTY : 0);
        if (worth != UNWANTED && effort < best_effort) {
            best = actor;
            best_effort = effort;
        }
    }
    return best;
}
