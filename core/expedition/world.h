/* The state of an expedition, and what the files of this folder offer each other. */
#pragma once

#include <stddef.h>

#include "core/expedition/expedition.h"
#include "core/expedition/vector.h"

enum {
    EX_MAX_SIDE = 64,
    EX_MAX_CELLS = EX_MAX_SIDE * EX_MAX_SIDE,
    EX_MAX_BODIES = 400,
    EX_MAX_BOOMERANGS = 8, /* one bit each in a body's `struck_by` */
    EX_HEART = 2,          /* health is counted in half hearts */
    EX_MAX_HEALTH = 10 * EX_HEART,
    EX_SECOND = CC_EX_TICKS_PER_SECOND,
    EX_NOWHERE = -1,
};

/* Anything with a position. */
typedef struct {
    int32_t id;
    cc_ex_kind kind;
    cc_ex_size size;
    cc_ex_action action;
    vec at, velocity;
    vec shove; /* knockback, which fades */
    int facing, height;
    int age, timer; /* ticks since it appeared, and until its action ends */
    int health;
    int flash;     /* ticks */
    int struck_by; /* the boomerangs that cannot hit it again during this flash */
    int variant;   /* a coin's worth, a boomerang's bit, a cc_ex_ware or a cc_ex_portal */
    int number;    /* a ware's price, or the floor that a portal leads to */
    bool faint, looting;
    bool alert; /* a foe is awake, or a ware is on offer */
    bool gone;  /* it leaves the list at the end of the tick */
} ex_body;

typedef struct {
    int light, heavy;
} ex_boomerangs;

typedef struct {
    cc_board board;
    uint32_t seed;
    cc_dice dice;
    cc_ex_state state;
    int floor;
    int next_floor; /* to go to at the end of this tick, or EX_NOWHERE */

    cc_plot plot;
    uint8_t cells[EX_MAX_CELLS];
    uint64_t changed[EX_MAX_CELLS / 64];
    cc_spot surveyed_from;

    ex_body bodies[EX_MAX_BODIES]; /* in order of id, the miner first */
    int body_count;
    int32_t next_id;
    int foes;

    int max_health, dash_wait, kills, run_ticks, arrived_ticks;
    cc_ex_kind killer;
    ex_boomerangs owned, held;
    int airborne_bits; /* of the boomerangs that are out of the miner's hands */
    int throw_wait, throw_aim;
    bool dash_asked;
    int32_t saved[CC_EX_SAVED_COUNT];
    bool speedrun;
    bool shops_wait; /* see ex_ware_act */
    int32_t speedrun_coins, spent_in_camp;

    cc_scene scene;
    cc_delta delta;
    cc_actor actors[EX_MAX_BODIES];
    int32_t counters[CC_EX_COUNTER_COUNT];
    cc_change changes[EX_MAX_CELLS];
    cc_event events[CC_MAX_EVENTS];
} ex_world;

typedef enum { EX_UNGUARDED, EX_GUARDED_IN_FRONT, EX_GUARDED_BEHIND } ex_guard;

/* What all bodies of one kind share. */
typedef struct {
    void (*act)(ex_world *world, ex_body *self);
    void (*die)(ex_world *world, ex_body *self); /* may be NULL */
    int radius, speed;
    int health; /* 0 if it cannot be hit */
    int coins;  /* dropped at its death */
    bool foe;
    bool sturdy; /* boomerangs rebound from it, and barely move it */
    ex_guard guard;
    cc_ex_trail trail;
    int cost, first_floor; /* in a floor's budget; cost 0 is never drawn */
} ex_species;

/* bodies.c */
extern const ex_species EX_SPECIES[CC_EX_KIND_COUNT];
/* Never fails: loot stops short of the room that foes and boomerangs can need. */
ex_body *ex_spawn(ex_world *world, cc_ex_kind kind, vec at);
void ex_resize(ex_body *body, cc_ex_size size);
int ex_radius(const ex_body *body);
bool ex_touches(const ex_body *body, const ex_body *other);
void ex_pass_time(ex_body *body);
void ex_begin(ex_body *body, cc_ex_action action, int ticks);
void ex_emit(ex_world *world, cc_ex_event kind, vec at, int value);

/* terrain.c */
typedef struct {
    bool blocked;
    cc_spot cell; /* that blocked it */
    vec normal;   /* away from that cell, of any length */
} ex_contact;

typedef enum {
    EX_WALKING,  /* stopped by anything solid, slowed by sand */
    EX_FLYING,   /* stopped by anything solid */
    EX_SMASHING, /* breaks all but bedrock */
    EX_LEAPING,  /* passes over all but bedrock */
} ex_gait;

cc_ex_terrain ex_terrain(const ex_world *world, cc_spot spot);
/* Moves the body, sliding along whatever stops it. */
ex_contact ex_move(ex_world *world, ex_body *body, vec step, ex_gait gait);
/* Does nothing to a cell that cannot break. */
void ex_damage_cell(ex_world *world, cc_spot spot, int damage);
void ex_leave_trail(ex_world *world, vec at, cc_ex_trail trail);
/* Puts the miner's surroundings on the minimap. */
void ex_survey(ex_world *world);
/* Whether no bedrock lies between. */
bool ex_in_sight(const ex_world *world, vec from, vec to);

/* miner.c */
void ex_reset_kit(ex_world *world);
void ex_miner_turn(ex_world *world, cc_input input);
void ex_hurt_miner(ex_world *world, const ex_body *attacker);

/* boomerang.c */
void ex_throw(ex_world *world, int aim);
void ex_boomerang_act(ex_world *world, ex_body *self);

/* combat.c */
typedef enum { EX_MISSED, EX_PIERCED, EX_REBOUNDED } ex_blow;
ex_blow ex_strike(ex_world *world, const ex_body *boomerang, ex_body *victim, int damage);

/* foes.c */
/* Wakes a foe that has the miner in range and in sight. True if it is awake. */
bool ex_notice(ex_world *world, ex_body *self);
int ex_bearing(const ex_world *world, const ex_body *self);
void ex_turn(ex_body *self, int angle, int rate);
/* Moves by the velocity and the knockback, and hurts the miner on contact. */
ex_contact ex_advance(ex_world *world, ex_body *self, ex_gait gait);
void ex_slime_act(ex_world *world, ex_body *self);
void ex_slime_die(ex_world *world, ex_body *self);
void ex_jumper_act(ex_world *world, ex_body *self);

/* chargers.c */
void ex_shielder_act(ex_world *world, ex_body *self);
void ex_thief_act(ex_world *world, ex_body *self);
void ex_thief_die(ex_world *world, ex_body *self);

/* loot.c */
int32_t *ex_purse(ex_world *world);
void ex_drop_coins(ex_world *world, vec at, int worth);
void ex_drop_heart(ex_world *world, vec at);
void ex_heal(ex_world *world, int health);
void ex_pickup_act(ex_world *world, ex_body *self);

/* shop.c */
/* The wares stand in a row, with the keeper behind them on `side`: -1 is above, 1 below. */
void ex_open_shop(ex_world *world, vec middle, int side);
void ex_ware_act(ex_world *world, ex_body *self);
void ex_keeper_act(ex_world *world, ex_body *self);
void ex_keeper_die(ex_world *world, ex_body *self);

/* portal.c */
void ex_open_portal(ex_world *world, vec at, cc_ex_portal portal, int floor);
void ex_portal_act(ex_world *world, ex_body *self);

/* camp.c */
void ex_build_camp(ex_world *world);
void ex_play_opening(ex_world *world, ex_body *thief);

/* floor.c */
/* Leaves solid bedrock with only the miner on it. */
void ex_clear_floor(ex_world *world, int floor, int side);
/* The result depends on nothing but the seed and the floor. */
void ex_build_floor(ex_world *world, int floor);
/* What a foe takes from a floor's budget. */
int ex_cost(const ex_body *foe);

static inline int ex_between(ex_world *world, int low, int high) {
    return low + cc_dice_below(&world->dice, high - low + 1);
}

static inline bool ex_is_pickup(const ex_body *body) {
    return !body->gone && (body->kind == CC_EX_COIN || body->kind == CC_EX_HEART);
}
