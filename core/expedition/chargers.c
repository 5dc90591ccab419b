/* The shielder and the thief: they stalk, wind up, charge through obstacles and stand dazed. */
#include <stdlib.h>

#include "core/expedition/world.h"

typedef struct {
    int turn_rate; /* each tick */
    int range;     /* from which it charges */
    int stalk_ticks, wind_up_ticks, charge_ticks, dazed_ticks;
    int charge_speed;
    ex_gait gait; /* while stalking */
} tactics;

static const tactics SHIELDER = {.turn_rate = 3,
                                 .range = 6 * CELL,
                                 .stalk_ticks = 20,
                                 .wind_up_ticks = 18,
                                 .charge_ticks = 24,
                                 .dazed_ticks = 45,
                                 .charge_speed = 10 * PIXEL,
                                 .gait = EX_WALKING};
static const tactics THIEF = {.turn_rate = 10,
                              .range = 6 * CELL,
                              .stalk_ticks = 24,
                              .wind_up_ticks = 16,
                              .charge_ticks = 18,
                              .dazed_ticks = 18,
                              .charge_speed = 12 * PIXEL,
                              .gait = EX_SMASHING};
static const tactics ENRAGED_THIEF = {.turn_rate = 4,
                                      .range = 8 * CELL,
                                      .stalk_ticks = 24,
                                      .wind_up_ticks = 22,
                                      .charge_ticks = 24,
                                      .dazed_ticks = 36,
                                      .charge_speed = 10 * PIXEL,
                                      .gait = EX_SMASHING};

enum {
    LINED_UP = CC_EX_TURN / 16,
    COMMITTED_TICKS = 10,
    SWELL_TICKS = 20, /* for each of two doublings */
    GREED_RANGE = 5 * CELL,
    ENRAGED_SPEED = 3 * PIXEL,
};

static void end_charge(ex_world *world, ex_body *self, const tactics *plan) {
    self->velocity = (vec){0};
    ex_begin(self, CC_EX_DAZED, plan->dazed_ticks);
    ex_emit(world, CC_EX_EVENT_LAND, self->at, (int)self->kind);
}

static void stalk(ex_world *world, ex_body *self, const tactics *plan, vec goal) {
    int speed = self->size == CC_EX_COLOSSAL ? ENRAGED_SPEED : EX_SPECIES[self->kind].speed;
    ex_turn(self, cc_vec_angle(vec_between(self->at, goal)), plan->turn_rate);
    self->velocity = cc_vec_polar(self->facing, speed);
    self->action = CC_EX_MOVING;
    vec miner = world->bodies[0].at;
    if (self->timer == 0 && vec_within(self->at, miner, plan->range) &&
        abs(angle_between(self->facing, ex_bearing(world, self))) <= LINED_UP &&
        ex_in_sight(world, self->at, miner)) {
        self->velocity = (vec){0};
        ex_begin(self, CC_EX_WINDING_UP, plan->wind_up_ticks);
    }
}

/* The aim is fixed for the last part of the wind-up, so a step aside then is always enough. */
static void follow_plan(ex_world *world, ex_body *self, const tactics *plan, vec goal) {
    bool alert = ex_notice(world, self);
    if (self->action <= CC_EX_MOVING && alert) {
        stalk(world, self, plan, goal);
    } else if (self->action <= CC_EX_MOVING || (self->action == CC_EX_DAZED && self->timer == 0)) {
        self->velocity = (vec){0};
        ex_begin(self, CC_EX_IDLE, plan->stalk_ticks);
    } else if (self->action == CC_EX_WINDING_UP && self->timer > COMMITTED_TICKS) {
        ex_turn(self, ex_bearing(world, self), plan->turn_rate);
    } else if (self->action == CC_EX_WINDING_UP && self->timer == 0) {
        self->velocity = cc_vec_polar(self->facing, plan->charge_speed);
        ex_begin(self, CC_EX_RUSHING, plan->charge_ticks);
        ex_emit(world, CC_EX_EVENT_RUSH, self->at, (int)self->kind);
    }
    bool charging = self->action == CC_EX_RUSHING;
    ex_contact contact = ex_advance(world, self, charging ? EX_SMASHING : plan->gait);
    if (!charging)
        return;
    ex_leave_trail(world, self->at, CC_EX_SCRAPE);
    bool head_on =
        contact.blocked &&
        abs(angle_between(self->facing, cc_vec_angle(contact.normal))) > CC_EX_TURN * 3 / 8;
    if (head_on || self->timer == 0)
        end_charge(world, self, plan);
}

void ex_shielder_act(ex_world *world, ex_body *self) {
    follow_plan(world, self, &SHIELDER, world->bodies[0].at);
}

/* Destroys the pickups that he touches, and gives the place of one that is near, or the miner's. */
static vec plunder(ex_world *world, const ex_body *self) {
    vec goal = world->bodies[0].at;
    for (int i = world->body_count - 1; i > 0; i--) {
        ex_body *pickup = &world->bodies[i];
        if (!ex_is_pickup(pickup) || !vec_within(self->at, pickup->at, GREED_RANGE))
            continue;
        if (vec_within(self->at, pickup->at, ex_radius(self) + CELL / 2)) {
            pickup->gone = true;
            ex_emit(world, CC_EX_EVENT_STEAL, pickup->at, (int)pickup->kind);
        } else if (self->timer > 0 && ex_in_sight(world, self->at, pickup->at)) {
            goal = pickup->at;
        }
    }
    return goal;
}

static void swell(ex_world *world, ex_body *self) {
    if (self->size == CC_EX_NORMAL)
        ex_emit(world, CC_EX_EVENT_ENRAGE, self->at, 0);
    self->size++;
    self->velocity = (vec){0};
    ex_begin(self, CC_EX_DAZED, SWELL_TICKS);
}

void ex_thief_act(ex_world *world, ex_body *self) {
    if (world->state == CC_EX_OPENING) {
        ex_play_opening(world, self);
        return;
    }
    if (self->size == CC_EX_NORMAL ? self->health <= EX_SPECIES[CC_EX_THIEF].health / 2
                                   : self->size == CC_EX_GIANT && self->timer == 0)
        swell(world, self);
    if (self->size != CC_EX_GIANT)
        follow_plan(world, self, self->size == CC_EX_NORMAL ? &THIEF : &ENRAGED_THIEF,
                    plunder(world, self));
}

/* The stolen heart comes home. */
void ex_thief_die(ex_world *world, ex_body *self) {
    (void)self;
    world->max_health = least(world->max_health + EX_HEART, EX_MAX_HEALTH);
    ex_heal(world, EX_HEART);
    ex_emit(world, CC_EX_EVENT_HEAL, world->bodies[0].at, 0);
}
