/* How many blasts a cave still calls for, and what there is to make them with. Barriers cannot say:
 * ten pockets of diamonds that are each behind one wall have the same barrier as one. */
#pragma once

#include "core/solver/survey.h"

/* To get to the exit and to so many diamonds. 0 unless the survey is a sketch that plans blasts.
 * `exit` is -1 if there is none. */
int cc_blasts_needed(cc_survey *survey, int diamonds, int exit);

/* The boulders that can be shifted and have room to fall, in such a sketch. */
int cc_count_weapons(const cc_survey *survey);
