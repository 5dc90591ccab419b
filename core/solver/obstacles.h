/* What bars the way to the next thing that is needed, and how well flies are placed to be of use.
 */
#pragma once

#include "core/solver/findings.h"
#include "core/solver/temper.h"

typedef struct {
    int first, wall; /* the first barrier on that way, and the first wall; either may be -1 */
    int blasts;      /* that the quota and the exit still take */
} cc_obstacles;

cc_obstacles cc_obstacles_of(cc_survey *survey, const cc_findings *found, const cc_temper *temper);
/* The boulders on the way to a cell and those heaped on them. Most of a heap must be let down
 * before its barrier gets any less, so this is the only sign of progress. */
int cc_overburden(cc_survey *survey, int cell);
/* The worth of the preparations for those blasts, and for feeding butterflies to an amoeba. */
int cc_fly_setup(cc_survey *survey, const cc_findings *found, const cc_temper *temper,
                 cc_obstacles met);
