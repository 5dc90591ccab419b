/* How near boulders are to being milled into diamonds by a magic wall. */
#pragma once

#include "core/solver/survey.h"

/* The work that a boulder still needs, counted in cells to dig. */
enum { CC_MOST_MILL_WORK = 63 };

static inline bool cc_can_mill(const cc_survey *survey, const cc_scene *scene) {
    return survey->census[CC_KIND_MAGIC_WALL] > 0 &&
           scene->counters[CC_COUNTER_MAGIC_WALL] != CC_MAGIC_EXPIRED;
}

/* Counts the boulders that could be brought down on some magic wall, by that work. It uses the
 * survey's working memory. */
void cc_mill_census(cc_survey *survey, int boulders[CC_MOST_MILL_WORK + 1]);
/* For diamonds to come out below a piece of wall and be fetched; or CC_NO_HAULAGE. */
int cc_work_to_make_room(const cc_survey *survey, int wall);
/* Whether the cell is a piece of magic wall that a diamond could come out of. */
bool cc_is_working_mill(const cc_survey *survey, int cell);
/* Whether only digging is needed to bring what is in the cell straight down on one. */
bool cc_is_over_mill(const cc_survey *survey, int cell);
/* Whether what falls from the cell comes straight to a magic wall. */
bool cc_falls_to_mill(const cc_survey *survey, int cell);
/* How many cells the diamonds could fill with no more digging. It too uses the working memory. */
int cc_mill_capacity(cc_survey *survey);
