/* The table of elements, and the turns that it names. */
#pragma once

#include "core/rules/world.h"

enum {
    CC_ROUND = 1 << 0,
    CC_CRUSHABLE = 1 << 1,
    CC_BLAST_PROOF = 1 << 2,
    CC_AMOEBA_FOOD = 1 << 3,
    CC_SETS_OFF_FLIES = 1 << 4,
    CC_MARKABLE = 1 << 5,
    CC_RESTING = 1 << 6, /* sleeps until a cell beside or below it changes */
    CC_MINER = 1 << 7,   /* a player, born or being born */
    CC_FIREFLY = 1 << 8,
    CC_BUTTERFLY = 1 << 9,
    CC_WALKABLE = 1 << 10,
    CC_OPEN_EXIT = 1 << 11,
    CC_HEAVY = 1 << 12,   /* a boulder or a diamond */
    CC_BARRIER = 1 << 13, /* a wall of any kind */
};

typedef void cc_turn(cc_sim *sim, int cell);

typedef struct {
    cc_turn *turn; /* NULL if it never acts */
    uint16_t traits;
    uint16_t cost;
} cc_element_rule;

/* By the contents of a cell, mark included. */
extern const cc_element_rule CC_ELEMENT_RULES[2 * CC_MARK];

static inline bool has_trait(cc_contents contents, unsigned traits) {
    return CC_ELEMENT_RULES[contents].traits & traits;
}

static inline cc_element unmarked(cc_contents contents) {
    return contents & ~CC_MARK;
}

cc_turn cc_resting_turn, cc_falling_turn;                    /* falling.c */
cc_turn cc_fly_turn, cc_amoeba_turn;                         /* creatures.c */
cc_turn cc_slime_turn, cc_expanding_turn, cc_stage_turn;     /* terrain.c */
cc_turn cc_exit_turn;                                        /* terrain.c */
cc_turn cc_inbox_turn, cc_player_birth_turn, cc_player_turn; /* player.c */
