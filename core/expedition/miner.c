#include "core/expedition/world.h"

enum {
    STARTING_HEALTH = 3 * EX_HEART,
    SAFETY_TICKS = EX_SECOND,
    HURT_SHOVE = 12 * PIXEL,
    DASH_TICKS = EX_SECOND / 2,
    DASH_RECHARGE_TICKS = 3 * EX_SECOND,
    DASH_SPEED = 12 * PIXEL,
    /* A throw asked for just before the catch still happens, and likewise a dash. */
    PATIENCE_TICKS = 6,
};

void ex_reset_kit(ex_world *world) {
    world->max_health = world->bodies[0].health = STARTING_HEALTH;
    world->owned = (ex_boomerangs){.light = 1};
}

static void recharge(ex_world *world) {
    if (world->dash_wait > 0 && --world->dash_wait == 0)
        ex_emit(world, CC_EX_EVENT_DASH_READY, world->bodies[0].at, 0);
}

static void begin_dash(ex_world *world, ex_body *miner) {
    ex_begin(miner, CC_EX_RUSHING, DASH_TICKS);
    miner->velocity = cc_vec_polar(miner->facing, DASH_SPEED);
    miner->shove = (vec){0};
    world->dash_asked = false;
    world->dash_wait = DASH_RECHARGE_TICKS;
    ex_emit(world, CC_EX_EVENT_DASH, miner->at, miner->facing);
}

/* Half the way to the wanted velocity each tick: all but there in a tenth of a second. */
static void walk(ex_body *miner, bool moving) {
    vec wanted = cc_vec_polar(miner->facing, moving ? EX_SPECIES[CC_EX_MINER].speed : 0);
    miner->velocity = vec_add(wanted, vec_scale(vec_between(wanted, miner->velocity), 1, 2));
    miner->action = moving ? CC_EX_MOVING : CC_EX_IDLE;
}

static void throw_if_asked(ex_world *world, cc_input input) {
    if (input.buttons & CC_BUTTON_GRAB) {
        world->throw_wait = 1 + PATIENCE_TICKS;
        world->throw_aim = input.aim;
    }
    if (world->throw_wait == 0)
        return;
    world->throw_wait--;
    if (world->held.light + world->held.heavy > 0) {
        world->throw_wait = 0;
        ex_throw(world, world->throw_aim);
    }
}

void ex_miner_turn(ex_world *world, cc_input input) {
    ex_body *miner = world->bodies;
    if (world->state != CC_EX_PLAYING)
        input = (cc_input){0};
    ex_pass_time(miner);
    recharge(world);
    world->dash_asked |= input.buttons & CC_BUTTON_DASH && world->dash_wait <= PATIENCE_TICKS;
    if (miner->timer == 0) {
        if (input.direction != CC_STILL)
            miner->facing = (input.direction - CC_UP) * (CC_EX_TURN / 8);
        if (world->dash_asked && world->dash_wait == 0)
            begin_dash(world, miner);
        else
            walk(miner, input.direction != CC_STILL);
    }
    bool dashing = miner->action == CC_EX_RUSHING;
    ex_move(world, miner, vec_add(miner->velocity, miner->shove),
            dashing ? EX_SMASHING : EX_WALKING);
    if (dashing)
        ex_leave_trail(world, miner->at, CC_EX_SCRAPE);
    throw_if_asked(world, input);
}

void ex_hurt_miner(ex_world *world, const ex_body *attacker) {
    ex_body *miner = world->bodies;
    if (miner->flash > 0 || miner->action == CC_EX_RUSHING || world->state != CC_EX_PLAYING)
        return;
    miner->flash = SAFETY_TICKS;
    miner->shove = cc_vec_resize(vec_between(attacker->at, miner->at), HURT_SHOVE);
    ex_emit(world, CC_EX_EVENT_HURT, miner->at, --miner->health);
    if (miner->health > 0)
        return;
    world->state = CC_EX_DEAD;
    world->killer = attacker->kind;
    miner->action = CC_EX_FALLEN;
    miner->flash = 0;
    ex_emit(world, CC_EX_EVENT_DEATH, miner->at, (int)attacker->kind);
}
