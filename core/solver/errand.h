/* The solver's moves: short errands such as "fetch that diamond" or "dig a shaft under that
 * boulder", chosen at random and played on a simulation. */
#pragma once

#include "core/bot/dice.h"
#include "core/rules/sim.h"
#include "core/solver/survey.h"

enum { CC_ERRAND_TICKS = 40 };

typedef struct {
    uint8_t length;
    cc_input inputs[CC_ERRAND_TICKS];
} cc_errand;

/* Plays one errand from `start`, of which `survey` was taken, and leaves the outcome in `sim`. An
 * errand that proves fatal is cut short; `out` is empty if none of it was any good. Returns the
 * number of ticks simulated. */
int cc_errand_play(const cc_sim *start, const cc_survey *survey, cc_dice *dice, cc_sim *sim,
                   cc_errand *out);
/* Puts `sim` where the errand led from `start`. */
void cc_errand_repeat(const cc_errand *errand, const cc_sim *start, cc_sim *sim);
