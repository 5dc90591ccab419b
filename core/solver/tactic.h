/* The solver's moves: short tactics such as "fetch that diamond" or "dig a shaft under that
 * boulder", chosen at random and played on a simulation. */
#pragma once

#include "core/bot/dice.h"
#include "core/rules/sim.h"
#include "core/solver/survey.h"

enum { CC_TACTIC_TICKS = 40 };

typedef struct {
    uint8_t length;
    cc_input inputs[CC_TACTIC_TICKS];
} cc_tactic;

/* Plays one tactic from `start`, of which `survey` was taken, and leaves the outcome in `sim`. A
 * tactic that proves fatal is cut short; `out` is empty if none of it was any good. Returns the
 * number of ticks simulated. */
int cc_tactic_play(const cc_sim *start, const cc_survey *survey, cc_dice *dice, cc_sim *sim,
                   cc_tactic *out);
/* Puts `sim` where the tactic led from `start`. */
void cc_tactic_repeat(const cc_tactic *tactic, const cc_sim *start, cc_sim *sim);
