#include "core/rules/elements.h"

#define RESTING(traits)                                                                            \
    { cc_resting_turn, CC_MARKABLE | CC_HEAVY | CC_RESTING | (traits), 156 }
#define FALLING                                                                                    \
    { cc_falling_turn, CC_MARKABLE | CC_HEAVY, 156 }
#define FLY(kind)                                                                                  \
    { cc_fly_turn, CC_MARKABLE | CC_CRUSHABLE | (kind), 384 }
#define EXPANDING                                                                                  \
    { cc_expanding_turn, CC_MARKABLE | CC_BARRIER, 111 }
#define FIRST_STAGE                                                                                \
    { cc_stage_turn, CC_MARKABLE, 280 }
#define LATER_STAGE                                                                                \
    { cc_stage_turn, 0, 280 }

const cc_element_rule CC_ELEMENT_RULES[2 * CC_MARK] = {
    [CC_SPACE] = {NULL, CC_AMOEBA_FOOD | CC_WALKABLE, 0},
    [CC_DIRT] = {NULL, CC_AMOEBA_FOOD | CC_WALKABLE, 0},
    [CC_WALL] = {NULL, CC_BARRIER | CC_ROUND, 0},
    [CC_STEEL] = {NULL, CC_BARRIER | CC_BLAST_PROOF, 0},
    [CC_BRITTLE_STEEL] = {NULL, CC_BARRIER, 0},
    [CC_MAGIC_WALL] = {NULL, CC_BARRIER, 0},
    [CC_EXPANDING_WALL_H] = EXPANDING,
    [CC_EXPANDING_WALL_V] = EXPANDING,
    [CC_EXPANDING_WALL] = EXPANDING,
    [CC_BOULDER] = RESTING(CC_ROUND),
    [CC_BOULDER_FALLING] = FALLING,
    [CC_DIAMOND] = RESTING(CC_ROUND | CC_WALKABLE),
    [CC_DIAMOND_FALLING] = FALLING,
    [CC_FIREFLY_LEFT] = FLY(CC_FIREFLY),
    [CC_FIREFLY_UP] = FLY(CC_FIREFLY),
    [CC_FIREFLY_RIGHT] = FLY(CC_FIREFLY),
    [CC_FIREFLY_DOWN] = FLY(CC_FIREFLY),
    [CC_BUTTERFLY_LEFT] = FLY(CC_BUTTERFLY),
    [CC_BUTTERFLY_UP] = FLY(CC_BUTTERFLY),
    [CC_BUTTERFLY_RIGHT] = FLY(CC_BUTTERFLY),
    [CC_BUTTERFLY_DOWN] = FLY(CC_BUTTERFLY),
    [CC_AMOEBA] = {cc_amoeba_turn, CC_MARKABLE | CC_SETS_OFF_FLIES, 260},
    [CC_SLIME] = {cc_slime_turn, CC_BARRIER, 211},
    [CC_DOLL] = {NULL, CC_SETS_OFF_FLIES, 0},
    [CC_TIME_PENALTY] = {NULL, CC_BLAST_PROOF, 0},
    [CC_GRAVESTONE] = {NULL, CC_BLAST_PROOF, 0},
    [CC_INBOX] = {cc_inbox_turn, 0, 0},
    [CC_PLAYER_BIRTH_1] = {cc_player_birth_turn, CC_MINER, 0},
    [CC_PLAYER_BIRTH_2] = {cc_player_birth_turn, CC_MINER, 0},
    [CC_PLAYER_BIRTH_3] = {cc_player_birth_turn, CC_MINER, 0},
    [CC_PLAYER] = {cc_player_turn, CC_MINER | CC_MARKABLE | CC_CRUSHABLE | CC_SETS_OFF_FLIES, 32},
    [CC_EXIT] = {cc_exit_turn, CC_BARRIER, 0},
    [CC_EXIT_OPEN] = {NULL, CC_BARRIER | CC_OPEN_EXIT, 0},
    [CC_HIDDEN_EXIT] = {cc_exit_turn, CC_BARRIER, 0},
    [CC_HIDDEN_EXIT_OPEN] = {NULL, CC_BARRIER | CC_OPEN_EXIT, 0},
    [CC_EXPLOSION_1] = FIRST_STAGE,
    [CC_EXPLOSION_2] = LATER_STAGE,
    [CC_EXPLOSION_3] = LATER_STAGE,
    [CC_EXPLOSION_4] = LATER_STAGE,
    [CC_EXPLOSION_5] = LATER_STAGE,
    [CC_DIAMOND_BIRTH_1] = FIRST_STAGE,
    [CC_DIAMOND_BIRTH_2] = LATER_STAGE,
    [CC_DIAMOND_BIRTH_3] = LATER_STAGE,
    [CC_DIAMOND_BIRTH_4] = LATER_STAGE,
    [CC_DIAMOND_BIRTH_5] = LATER_STAGE,
    [CC_BOULDER_BIRTH_1] = FIRST_STAGE,
    [CC_BOULDER_BIRTH_2] = LATER_STAGE,
    [CC_BOULDER_BIRTH_3] = LATER_STAGE,
    [CC_BOULDER_BIRTH_4] = LATER_STAGE,
    [CC_STEEL_BIRTH_1] = FIRST_STAGE,
    [CC_STEEL_BIRTH_2] = LATER_STAGE,
    [CC_STEEL_BIRTH_3] = LATER_STAGE,
    [CC_STEEL_BIRTH_4] = LATER_STAGE,

    /* A marked element has no turn, no cost and no traits, with this one exception. */
    [CC_MARK | CC_PLAYER] = {NULL, CC_SETS_OFF_FLIES, 0},
};
