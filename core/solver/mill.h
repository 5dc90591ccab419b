/* How near boulders are to being milled into diamonds by a magic wall. */
#pragma once

#include "core/solver/survey.h"

/* The work that a boulder still needs, counted in cells to dig. */
enum { CC_MOST_MILL_WORK = 63 };

/* Counts the boulders that could be brought down on some magic wall, by that work. It uses the
 * survey's working memory. */
void cc_mill_census(cc_survey *survey, int boulders[CC_MOST_MILL_WORK + 1]);
/* For diamonds to come out below a piece of wall and be fetched; or CC_NO_HAULAGE. */
int cc_work_to_make_room(const cc_survey *survey, int wall);
