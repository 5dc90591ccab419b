#include "core/expedition/world.h"

enum {
    /* The rest of the bodies are for slimes that have yet to split, boomerangs and a portal. */
    LOOT_LIMIT = EX_MAX_BODIES - 150,
    BIG_COIN = 5,
    HOP_TICKS = 10,
    MAGNET_RANGE = 3 * CELL / 2,
    MAGNET_SPEED = 7 * PIXEL,
};

int32_t *ex_purse(ex_world *world) {
    return world->speedrun ? &world->speedrun_coins : &world->saved[CC_EX_SAVED_COINS];
}

static void drop(ex_world *world, cc_ex_kind kind, vec at, int variant) {
    if (world->body_count >= LOOT_LIMIT)
        return;
    ex_body *pickup = ex_spawn(world, kind, at);
    int angle = cc_dice_below(&world->dice, CC_EX_TURN);
    pickup->shove = cc_vec_polar(angle, ex_between(world, 2 * PIXEL, 6 * PIXEL));
    pickup->variant = variant;
    pickup->timer = HOP_TICKS;
}

void ex_drop_coins(ex_world *world, vec at, int worth) {
    while (worth > 0) {
        int coin = worth >= BIG_COIN ? BIG_COIN : 1;
        drop(world, CC_EX_COIN, at, coin);
        worth -= coin;
    }
}

void ex_drop_heart(ex_world *world, vec at) {
    drop(world, CC_EX_HEART, at, 0);
}

void ex_heal(ex_world *world, int health) {
    ex_body *miner = world->bodies;
    if (world->state != CC_EX_DEAD)
        miner->health = least(miner->health + health, world->max_health);
}

static void collect(ex_world *world, ex_body *self) {
    self->gone = true;
    if (self->kind == CC_EX_HEART) {
        ex_heal(world, EX_HEART);
        ex_emit(world, CC_EX_EVENT_HEAL, self->at, 0);
    } else {
        *ex_purse(world) = least(*ex_purse(world) + self->variant, CC_EX_MAX_COINS);
        ex_emit(world, CC_EX_EVENT_COIN, self->at, self->variant);
    }
}

/* A heart waits until it is needed. */
void ex_pickup_act(ex_world *world, ex_body *self) {
    const ex_body *miner = world->bodies;
    bool wanted = self->timer == 0 && vec_within(self->at, miner->at, MAGNET_RANGE) &&
                  (self->kind == CC_EX_COIN || miner->health < world->max_health);
    self->height = self->timer * (HOP_TICKS - self->timer) / 3;
    ex_move(world, self,
            wanted ? cc_vec_resize(vec_between(self->at, miner->at), MAGNET_SPEED) : self->shove,
            EX_FLYING);
    if (wanted && ex_touches(self, miner))
        collect(world, self);
}
