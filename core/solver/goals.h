/* What lies behind barriers and might be worth getting to. */
#pragma once

#include "core/bot/dice.h"
#include "core/solver/survey.h"

/* One at random, those worth more and those behind less more often; -1 if there is none. Its chance
 * halves with every so much barrier. It is mostly the exit once the quota is within reach. */
int cc_choose_goal(const cc_survey *survey, const cc_scene *scene, cc_dice *dice, int halving);
/* The first cell with a barrier on the way to a goal. */
int cc_first_barrier(const cc_survey *survey, int goal);
