#include <stdlib.h>

#include "core/expedition/world.h"

enum {
    FLASH_TICKS = 7,
    KNOCKBACK = 9 * PIXEL,
    GUARD_ARC = CC_EX_TURN / 6, /* to either side */
    HEART_ODDS = 16,
};

static bool is_guarded(const ex_body *victim, vec from) {
    int off_front = abs(angle_between(victim->facing, cc_vec_angle(vec_between(victim->at, from))));
    ex_guard guard = EX_SPECIES[victim->kind].guard;
    return (guard == EX_GUARDED_IN_FRONT && off_front <= GUARD_ARC) ||
           (guard == EX_GUARDED_BEHIND && off_front >= CC_EX_TURN / 2 - GUARD_ARC);
}

static void drop_loot(ex_world *world, const ex_body *foe) {
    int coins = EX_SPECIES[foe->kind].coins;
    if (foe->size == CC_EX_SMALL) {
        ex_drop_coins(world, foe->at, ex_between(world, 0, coins));
        return;
    }
    ex_drop_coins(world, foe->at, coins * (1 + (foe->size == CC_EX_GIANT) + foe->faint));
    if (cc_dice_one_in(&world->dice, HEART_ODDS))
        ex_drop_heart(world, foe->at);
}

static void kill(ex_world *world, ex_body *victim) {
    const ex_species *species = &EX_SPECIES[victim->kind];
    victim->gone = true;
    ex_emit(world, CC_EX_EVENT_KILL, victim->at, (int)victim->kind);
    if (species->die)
        species->die(world, victim);
    if (!species->foe)
        return;
    world->kills++;
    drop_loot(world, victim);
    if (--world->foes > 0)
        return;
    if (world->floor == CC_EX_FLOORS)
        ex_open_portal(world, victim->at, CC_EX_PORTAL_HOME, 0);
    else
        ex_open_portal(world, victim->at, CC_EX_PORTAL_DOWN, world->floor + 1);
}

ex_blow ex_strike(ex_world *world, const ex_body *boomerang, ex_body *victim, int damage) {
    if (victim->height > 0 || victim->struck_by & boomerang->variant ||
        !ex_touches(boomerang, victim))
        return EX_MISSED;
    victim->alert = true;
    /* Where it came from, as a fast one may already be past the middle. */
    if (is_guarded(victim, vec_between(boomerang->velocity, boomerang->at))) {
        if (vec_dot(boomerang->velocity, vec_between(boomerang->at, victim->at)) > 0)
            ex_emit(world, CC_EX_EVENT_DEFLECT, boomerang->at, 0);
        return EX_REBOUNDED;
    }
    bool sturdy = EX_SPECIES[victim->kind].sturdy;
    victim->flash = FLASH_TICKS;
    victim->struck_by |= boomerang->variant;
    victim->shove = cc_vec_resize(
        boomerang->velocity, sturdy || victim->size >= CC_EX_GIANT ? KNOCKBACK / 3 : KNOCKBACK);
    victim->health = most(victim->health - damage, 0);
    ex_emit(world, CC_EX_EVENT_HIT, victim->at, (int)victim->kind);
    if (victim->health == 0)
        kill(world, victim);
    return sturdy ? EX_REBOUNDED : EX_PIERCED;
}
