#pragma once

#include "core/rules/world.h"

/* Whatever is in `cell` explodes. `cause` is what a player there dies of, and `credit` is
 * who set it off, or CC_NOBODY. */
void cc_explode(cc_sim *sim, int cell, cc_death_cause cause, int credit);
void cc_crush_doll(cc_sim *sim, int cell, int credit);
