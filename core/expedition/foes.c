/* What all foes do, and the slimes and jumpers. */
#include "core/expedition/world.h"

enum {
    NOTICE_RANGE = 8 * CELL,
    FORGET_RANGE = 14 * CELL,
    GLANCE_TICKS = 8,
    HARMLESS_TICKS = 12, /* of a slime that has just split off */
    GRAZE = 4 * PIXEL,   /* an overlap that does not hurt yet */
    HARMLESS_HEIGHT = 6,

    WANDER_ARC = CC_EX_TURN / 7,
    HASTE_PER_FLOOR = PIXEL / 6, /* the fastest slime stays slower than the miner */
    HASTE_WHEN_SMALL = 3 * PIXEL / 4,
    SPLIT_SHOVE = 8 * PIXEL,
    SPLIT_SAFETY_TICKS = 6,

    CROUCH_TICKS = 12,
    JUMP_TICKS = 20,
    JUMP_HEIGHT = 24,
};

bool ex_notice(ex_world *world, ex_body *self) {
    vec miner = world->bodies[0].at;
    if ((self->age + self->id) % GLANCE_TICKS != 0)
        return self->alert;
    if (self->alert)
        self->alert = vec_within(self->at, miner, FORGET_RANGE);
    else
        self->alert =
            vec_within(self->at, miner, NOTICE_RANGE) && ex_in_sight(world, self->at, miner);
    return self->alert;
}

int ex_bearing(const ex_world *world, const ex_body *self) {
    return cc_vec_angle(vec_between(self->at, world->bodies[0].at));
}

void ex_turn(ex_body *self, int angle, int rate) {
    int turn = most(least(angle_between(self->facing, angle), rate), -rate);
    self->facing = (self->facing + turn) & (CC_EX_TURN - 1);
}

ex_contact ex_advance(ex_world *world, ex_body *self, ex_gait gait) {
    ex_contact contact = ex_move(world, self, vec_add(self->velocity, self->shove), gait);
    const ex_body *miner = world->bodies;
    if (self->age >= HARMLESS_TICKS && self->height < HARMLESS_HEIGHT &&
        vec_within(self->at, miner->at, ex_radius(self) + ex_radius(miner) - GRAZE))
        ex_hurt_miner(world, self);
    return contact;
}

static void choose_slime_course(ex_world *world, ex_body *self) {
    bool resting =
        !self->alert || (self->action == CC_EX_MOVING && cc_dice_one_in(&world->dice, 3));
    if (resting) {
        self->velocity = (vec){0};
        ex_begin(self, CC_EX_IDLE, ex_between(world, 6, 14));
        return;
    }
    int speed = EX_SPECIES[self->kind].speed + world->floor * HASTE_PER_FLOOR +
                (self->size == CC_EX_SMALL ? HASTE_WHEN_SMALL : 0);
    int angle = ex_bearing(world, self) + ex_between(world, -WANDER_ARC, WANDER_ARC);
    self->velocity = cc_vec_polar(angle, speed);
    ex_begin(self, CC_EX_MOVING, ex_between(world, 12, 28));
}

void ex_slime_act(ex_world *world, ex_body *self) {
    ex_notice(world, self);
    if (self->timer == 0)
        choose_slime_course(world, self);
    ex_advance(world, self, EX_WALKING);
    if (self->action == CC_EX_MOVING)
        ex_leave_trail(world, self->at, EX_SPECIES[self->kind].trail);
}

/* The halves fly apart, across the line to the miner. */
void ex_slime_die(ex_world *world, ex_body *self) {
    ex_leave_trail(world, self->at, EX_SPECIES[self->kind].trail);
    for (int side = -1; side <= 1 && self->size != CC_EX_SMALL; side += 2) {
        ex_body *half = ex_spawn(world, self->kind, self->at);
        ex_resize(half, self->size - 1);
        half->faint = self->faint;
        half->alert = true;
        half->shove = cc_vec_polar(ex_bearing(world, self) + side * CC_EX_TURN / 4, SPLIT_SHOVE);
        half->flash = half->timer = SPLIT_SAFETY_TICKS;
        half->struck_by = world->airborne_bits;
    }
}

static void jump(ex_world *world, ex_body *self) {
    const ex_body *miner = world->bodies;
    int lead_ticks = ex_between(world, 0, JUMP_TICKS); /* so that running straight is not safe */
    vec way = vec_between(self->at, vec_add(miner->at, vec_scale(miner->velocity, lead_ticks, 1)));
    int speed = least(cc_vec_length(way) / JUMP_TICKS, EX_SPECIES[self->kind].speed);
    self->facing = cc_vec_angle(way);
    self->velocity = cc_vec_polar(self->facing, speed);
    ex_begin(self, CC_EX_RUSHING, JUMP_TICKS);
    ex_emit(world, CC_EX_EVENT_RUSH, self->at, (int)self->kind);
}

/* It crushes what it comes down on, and so never stands inside an obstacle. */
static void land(ex_world *world, ex_body *self) {
    ex_damage_cell(world, spot_under(self->at), 2);
    ex_move(world, self, cc_vec_polar(self->facing, PIXEL), EX_SMASHING);
    self->velocity = (vec){0};
    ex_begin(self, CC_EX_IDLE, ex_between(world, 28, 44) - 2 * world->floor);
    ex_emit(world, CC_EX_EVENT_LAND, self->at, (int)self->kind);
}

void ex_jumper_act(ex_world *world, ex_body *self) {
    bool alert = ex_notice(world, self);
    if (self->timer == 0 && self->action == CC_EX_RUSHING)
        land(world, self);
    else if (self->timer == 0 && self->action == CC_EX_WINDING_UP)
        jump(world, self);
    else if (self->timer == 0 && alert)
        ex_begin(self, CC_EX_WINDING_UP, CROUCH_TICKS);
    bool airborne = self->action == CC_EX_RUSHING;
    int arc =
        4 * JUMP_HEIGHT * self->timer * (JUMP_TICKS - self->timer) / (JUMP_TICKS * JUMP_TICKS);
    self->height = airborne ? most(arc, 1) : 0;
    ex_advance(world, self, airborne ? EX_LEAPING : EX_WALKING);
}
