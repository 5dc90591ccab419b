#include <assert.h>

#include "core/expedition/world.h"

const ex_species EX_SPECIES[CC_EX_KIND_COUNT] = {
    [CC_EX_MINER] = {.radius = 11 * PIXEL, .speed = 6 * PIXEL},
    [CC_EX_BOOMERANG] = {.act = ex_boomerang_act, .radius = 11 * PIXEL, .speed = 22 * PIXEL},
    [CC_EX_HEAVY_BOOMERANG] = {.act = ex_boomerang_act, .radius = 14 * PIXEL, .speed = 21 * PIXEL},
    [CC_EX_SLIME] = {.act = ex_slime_act,
                     .die = ex_slime_die,
                     .radius = 13 * PIXEL,
                     .speed = 2 * PIXEL,
                     .health = 2,
                     .coins = 2,
                     .foe = true,
                     .trail = CC_EX_GREEN_TRAIL,
                     .cost = 1,
                     .first_floor = 1},
    [CC_EX_RED_SLIME] = {.act = ex_slime_act,
                         .die = ex_slime_die,
                         .radius = 13 * PIXEL,
                         .speed = 3 * PIXEL,
                         .health = 4,
                         .coins = 2,
                         .foe = true,
                         .trail = CC_EX_RED_TRAIL,
                         .cost = 3,
                         .first_floor = 3},
    [CC_EX_JUMPER] = {.act = ex_jumper_act,
                      .radius = 13 * PIXEL,
                      .speed = 9 * PIXEL,
                      .health = 3,
                      .coins = 3,
                      .foe = true,
                      .cost = 2,
                      .first_floor = 2},
    [CC_EX_SHIELDER] = {.act = ex_shielder_act,
                        .radius = 15 * PIXEL,
                        .speed = 5 * PIXEL / 2,
                        .health = 4,
                        .coins = 6,
                        .foe = true,
                        .sturdy = true,
                        .guard = EX_GUARDED_IN_FRONT,
                        .cost = 4,
                        .first_floor = 4},
    [CC_EX_THIEF] = {.act = ex_thief_act,
                     .die = ex_thief_die,
                     .radius = 13 * PIXEL,
                     .speed = 5 * PIXEL,
                     .health = 50,
                     .coins = 50,
                     .foe = true,
                     .sturdy = true,
                     .guard = EX_GUARDED_BEHIND},
    [CC_EX_KEEPER] = {.act = ex_keeper_act,
                      .die = ex_keeper_die,
                      .radius = 14 * PIXEL,
                      .health = 8,
                      .sturdy = true},
    [CC_EX_COIN] = {.act = ex_pickup_act, .radius = 7 * PIXEL},
    [CC_EX_HEART] = {.act = ex_pickup_act, .radius = 9 * PIXEL},
    [CC_EX_WARE] = {.act = ex_ware_act, .radius = 12 * PIXEL},
    [CC_EX_PORTAL] = {.act = ex_portal_act, .radius = 16 * PIXEL},
};

/* In tenths. */
static const struct {
    int radius, health;
} SIZES[] = {
    [CC_EX_SMALL] = {7, 5},
    [CC_EX_NORMAL] = {10, 10},
    [CC_EX_GIANT] = {20, 30},
    [CC_EX_COLOSSAL] = {40, 10},
};

ex_body *ex_spawn(ex_world *world, cc_ex_kind kind, vec at) {
    assert(world->body_count < EX_MAX_BODIES);
    ex_body *body = &world->bodies[world->body_count++];
    *body = (ex_body){.id = world->next_id++, .kind = kind, .at = at};
    ex_resize(body, CC_EX_NORMAL);
    world->foes += EX_SPECIES[kind].foe;
    return body;
}

void ex_resize(ex_body *body, cc_ex_size size) {
    body->size = size;
    body->health = EX_SPECIES[body->kind].health * SIZES[size].health / 10;
}

int ex_radius(const ex_body *body) {
    return EX_SPECIES[body->kind].radius * SIZES[body->size].radius / 10;
}

bool ex_touches(const ex_body *body, const ex_body *other) {
    return vec_within(body->at, other->at, ex_radius(body) + ex_radius(other));
}

void ex_pass_time(ex_body *body) {
    body->age++;
    body->timer -= body->timer > 0;
    if (body->flash > 0 && --body->flash == 0)
        body->struck_by = 0;
    body->shove = vec_scale(body->shove, 3, 4);
}

void ex_begin(ex_body *body, cc_ex_action action, int ticks) {
    body->action = action;
    body->timer = ticks;
}

void ex_emit(ex_world *world, cc_ex_event kind, vec at, int value) {
    if (world->delta.event_count < CC_MAX_EVENTS)
        world->events[world->delta.event_count++] =
            (cc_event){(int32_t)kind, CC_NOBODY, at.x / PIXEL, at.y / PIXEL, value};
}
