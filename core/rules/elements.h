/* The table of elements, and the turns that it names. */
#pragma once

#include "core/rules/world.h"

enum {
    /* Slopes, in the order of the straight directions. Things roll off them. */
    CC_SLOPE_UP = 1 << 0,
    CC_SLOPE_RIGHT = 1 << 1,
    CC_SLOPE_DOWN = 1 << 2,
    CC_SLOPE_LEFT = 1 << 3,
    CC_ROUND = CC_SLOPE_UP | CC_SLOPE_RIGHT | CC_SLOPE_DOWN | CC_SLOPE_LEFT,

    CC_EMPTY = 1 << 4, /* space or lava */
    CC_SOIL = 1 << 5,  /* any dirt that can be dug */
    CC_CRUSHABLE = 1 << 6,
    CC_BLAST_PROOF = 1 << 7,
    CC_AMOEBA_FOOD = 1 << 8,
    CC_SETS_OFF_FLIES = 1 << 9,
    CC_MARKABLE = 1 << 10,
    CC_RESTING = 1 << 11, /* sleeps until a cell beside or below it changes */
    CC_MINER = 1 << 12,   /* a player, born or being born */
    CC_RIGHT_HANDED = 1 << 13,
    CC_WALKABLE = 1 << 14, /* a player can always step there, and safely */
    CC_OPEN_EXIT = 1 << 15,
    CC_HEAVY = 1 << 16,     /* it falls with gravity, and kills */
    CC_BARRIER = 1 << 17,   /* a wall of any kind */
    CC_BRICK = 1 << 18,     /* a bladder slides along it */
    CC_BREAKABLE = 1 << 19, /* by the hammer */
    CC_RIDES = 1 << 20,     /* on a conveyor */
    CC_HANGS = 1 << 21,     /* under one; and it falls against gravity */
    CC_HARMFUL = 1 << 22,   /* no place for a player to start beside */
    CC_EXPANDS = 1 << 23,   /* sleeps until a cell next to it empties */
};

typedef void cc_turn(cc_sim *sim, int cell);

typedef struct {
    cc_turn *turn; /* NULL if it never acts */
    uint32_t traits;
    uint16_t cost;
    uint8_t kind; /* of a creature or a rocket: its form that faces left */
} cc_element_rule;

/* By the contents of a cell, mark included. */
extern const cc_element_rule CC_ELEMENT_RULES[2 * CC_MARK];

static inline bool has_trait(cc_contents contents, unsigned traits) {
    return CC_ELEMENT_RULES[contents].traits & traits;
}

static inline cc_element unmarked(cc_contents contents) {
    return contents & ~CC_MARK;
}

/* `direction` is straight. */
static inline unsigned slope_towards(cc_direction direction) {
    return CC_SLOPE_UP << (direction - CC_UP) / 2;
}

/* Whether a cell holds what a setting names. All dirt is alike, and lava passes for space. */
static inline bool matches(cc_contents contents, uint8_t element) {
    return (contents == CC_LAVA ? CC_SPACE : contents) == element ||
           (has_trait(contents, CC_SOIL) && has_trait(element, CC_SOIL));
}

cc_turn cc_resting_turn, cc_falling_turn, cc_falling_nitro_turn;           /* falling.c */
cc_turn cc_waiting_boulder_turn, cc_chasing_boulder_turn;                  /* pursuers.c */
cc_turn cc_waiting_wall_turn, cc_falling_wall_turn;                        /* pursuers.c */
cc_turn cc_fly_turn, cc_dragonfly_turn, cc_cow_turn, cc_enclosed_cow_turn; /* creatures.c */
cc_turn cc_biter_turn, cc_ghost_turn, cc_rocket_turn;                      /* creatures.c */
cc_turn cc_amoeba_turn;                                                    /* amoeba.c */
cc_turn cc_slime_turn, cc_expanding_turn, cc_acid_turn, cc_water_turn;     /* terrain.c */
cc_turn cc_exit_turn, cc_trapped_diamond_turn;                             /* terrain.c */
cc_turn cc_bladder_turn, cc_spender_turn;                                  /* bladders.c */
cc_turn cc_replicator_turn, cc_conveyor_turn;                              /* machines.c */
cc_turn cc_stage_turn, cc_exploding_turn;                                  /* stages.c */
cc_turn cc_hammer_turn;                                                    /* hammer.c */
cc_turn cc_inbox_turn, cc_player_birth_turn, cc_player_turn;               /* player.c */
