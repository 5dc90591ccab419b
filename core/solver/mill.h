/* How near boulders are to being milled into diamonds by a magic wall. */
#pragma once

#include "core/solver/survey.h"

/* The work that a boulder still needs, counted in cells to dig. */
enum { CC_MOST_MILL_WORK = 15 };

/* Counts the boulders that lie higher than some magic wall, by that work. */
void cc_mill_census(const cc_survey *survey, int boulders[CC_MOST_MILL_WORK + 1]);
