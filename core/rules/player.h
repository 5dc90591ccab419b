/* What players gain and suffer, whether alone in a cave or sharing it. */
#pragma once

#include "core/rules/world.h"

int32_t cc_diamond_value(const cc_sim *sim);
/* Counts a diamond towards the quota, and gives it to `player` unless that is CC_NOBODY. */
void cc_collect_diamond(cc_sim *sim, int player, int cell);
/* Gives a diamond to `player` without counting it towards the quota. */
void cc_award_diamond(cc_sim *sim, int player, int cell);
void cc_award_exit(cc_sim *sim, int player);

/* Notes where the players are as that tick ends, for chasing boulders. */
void cc_note_trails(cc_sim *sim, int tick);

/* Call before overwriting a cell, to note what anyone in it was hit by. */
void cc_strike(cc_sim *sim, int cell, cc_death_cause cause, int credit);
void cc_give_up(cc_sim *sim, int cell);
/* Makes known that the player died of what last struck them. */
void cc_report_death(cc_sim *sim, int player);
