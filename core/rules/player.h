/* What players do and suffer, whether alone in a cave or sharing it. */
#pragma once

#include "core/rules/world.h"

/* A step, a grab or a push, as the input asks for it. */
typedef struct {
    cc_direction direction;
    bool grabs;
    int target; /* the cell in that direction */
    int beyond; /* where the boulder in `target` can be pushed, or -1 */
} cc_reach;

/* Also sets the player's pose and facing to match. */
cc_reach cc_player_reach(cc_sim *sim, int player, int cell, cc_input input);
/* Each carries out a reach from `cell` that nothing stands in the way of. */
void cc_player_enter(cc_sim *sim, int player, int cell, cc_reach reach);
void cc_player_push(cc_sim *sim, int player, int cell, cc_reach reach);

int32_t cc_diamond_value(const cc_sim *sim);
/* Counts a diamond towards the quota, and gives it to `player` unless that is CC_NOBODY. */
void cc_collect_diamond(cc_sim *sim, int player, int cell);
/* Gives a diamond to `player` without counting it towards the quota. */
void cc_award_diamond(cc_sim *sim, int player, int cell);
void cc_award_exit(cc_sim *sim, int player);

/* Call before overwriting a cell, to note what anyone in it was hit by. */
void cc_strike(cc_sim *sim, int cell, cc_death_cause cause, int credit);
void cc_give_up(cc_sim *sim, int cell);
/* Makes known that the player died of what last struck them. */
void cc_report_death(cc_sim *sim, int player);
