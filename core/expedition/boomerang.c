#include "core/expedition/world.h"

enum {
    PULL = 4 * PIXEL / 3, /* towards the miner, each tick */
    TOP_RETURN_SPEED = 24 * PIXEL,
    FLIGHT_TICKS = 2 * EX_SECOND + 10,
    FLIGHT_HEIGHT = 7, /* it sinks over as many ticks at the end */
    RELEASE_TICKS = 6, /* before it can be caught */
    CATCH_REACH = 26 * PIXEL,
    FETCH_REACH = 26 * PIXEL,
    REBOUND_SPEED = 9 * PIXEL,
    AUDIBLE_BOUNCE = 3 * PIXEL,
};

static bool is_heavy(const ex_body *self) {
    return self->kind == CC_EX_HEAVY_BOOMERANG;
}

static int damage_of(const ex_body *self) {
    return is_heavy(self) ? 2 : 1;
}

static int *held_like(ex_world *world, const ex_body *self) {
    return is_heavy(self) ? &world->held.heavy : &world->held.light;
}

void ex_throw(ex_world *world, int aim) {
    ex_body *miner = world->bodies;
    cc_ex_kind kind = world->held.heavy > 0 ? CC_EX_HEAVY_BOOMERANG : CC_EX_BOOMERANG;
    ex_body *self = ex_spawn(world, kind, miner->at);
    --*held_like(world, self);
    self->variant = ~world->airborne_bits & (world->airborne_bits + 1);
    world->airborne_bits |= self->variant;
    self->velocity = vec_add(cc_vec_polar(aim, EX_SPECIES[kind].speed), miner->velocity);
    ex_begin(self, CC_EX_MOVING, FLIGHT_TICKS);
    if (miner->action == CC_EX_IDLE)
        miner->facing = aim;
    ex_emit(world, CC_EX_EVENT_THROW, self->at, (int)kind);
}

/* On the way back it also sheds sideways speed, or it would orbit a miner who has moved. */
static void pull_home(ex_body *self, vec home) {
    vec way = vec_between(self->at, home);
    self->velocity = vec_add(self->velocity, cc_vec_resize(way, PULL));
    if (vec_dot(self->velocity, way) <= 0)
        return;
    vec straight = cc_vec_resize(way, least(cc_vec_length(self->velocity), TOP_RETURN_SPEED));
    self->velocity =
        vec_add(self->velocity, vec_scale(vec_between(self->velocity, straight), 1, 5));
}

/* It cuts through growth, and comes off anything else with half its speed into it. */
static void meet_terrain(ex_world *world, ex_body *self, ex_contact contact) {
    bool soft = ex_terrain(world, contact.cell) == CC_EX_GROWTH;
    vec normal = cc_vec_resize(contact.normal, CELL);
    int impact = (int)(-vec_dot(self->velocity, normal) / CELL);
    ex_damage_cell(world, contact.cell, damage_of(self));
    if (soft || impact <= 0)
        return;
    self->velocity = vec_add(self->velocity, cc_vec_resize(normal, impact * 3 / 2));
    if (impact > AUDIBLE_BOUNCE)
        ex_emit(world, CC_EX_EVENT_BOUNCE, self->at, 0);
}

static void meet_bodies(ex_world *world, ex_body *self, vec from) {
    for (int i = 1, count = world->body_count; i < count; i++) {
        ex_body *other = &world->bodies[i];
        if (ex_is_pickup(other)) {
            if (!is_heavy(self) && vec_within(from, other->at, FETCH_REACH))
                other->at = self->at;
        } else if (other->health > 0 &&
                   ex_strike(world, self, other, damage_of(self)) == EX_REBOUNDED) {
            self->velocity = cc_vec_resize(vec_between(other->at, self->at), REBOUND_SPEED);
        }
    }
}

static void fly(ex_world *world, ex_body *self) {
    vec from = self->at;
    pull_home(self, world->bodies[0].at);
    ex_contact contact = ex_move(world, self, self->velocity, EX_FLYING);
    if (contact.blocked)
        meet_terrain(world, self, contact);
    meet_bodies(world, self, from);
    self->height = least(self->timer, FLIGHT_HEIGHT);
    if (self->timer == 0) {
        self->action = CC_EX_IDLE;
        ex_emit(world, CC_EX_EVENT_DROP, self->at, 0);
    }
}

void ex_boomerang_act(ex_world *world, ex_body *self) {
    if (self->action == CC_EX_MOVING)
        fly(world, self);
    if (self->age < RELEASE_TICKS || !vec_within(self->at, world->bodies[0].at, CATCH_REACH))
        return;
    self->gone = true;
    ++*held_like(world, self);
    world->airborne_bits &= ~self->variant;
    ex_emit(world, CC_EX_EVENT_CATCH, self->at, (int)self->kind);
}
