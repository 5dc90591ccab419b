/* What bars the way to the next thing that is needed, and how well flies are placed to be of use.
 */
#pragma once

#include "core/solver/findings.h"
#include "core/solver/temper.h"

/* The first barrier on that way, and the first wall. Either may be -1. */
typedef struct {
    int first, wall;
} cc_obstacles;

cc_obstacles cc_obstacles_of(cc_survey *survey, const cc_findings *found, const cc_temper *temper);
/* The worth of the preparations for blowing up `wall`, and for feeding butterflies to an amoeba. */
int cc_fly_setup(cc_survey *survey, const cc_findings *found, const cc_temper *temper, int wall);
