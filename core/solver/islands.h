/* A fly keeps to one wall. Once the player has dug right round that, it is of little use elsewhere.
 */
#pragma once

#include "core/solver/survey.h"

/* How many of the flies in reach keep to ground that is not joined to `wall`, or if that is -1 to
 * the rim. The survey must be a sketch. In a cave that wraps it counts none. */
int cc_count_flies_astray(const cc_survey *survey, int wall);
