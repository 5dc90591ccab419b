/* Where good attempts keep leaving diamonds and butterflies. The search takes the easy ones first,
 * which often spoils the way to the rest, so some passes pay extra for those that were left. */
#pragma once

#include "core/solver/survey.h"

/* `neglect` has a byte for each cell, and starts zeroed. The survey is of the end of an attempt. */
void cc_neglect_note(uint8_t *neglect, const cc_survey *survey);
/* `remorse` for each that is in reach and was always left, and more for one behind a barrier. */
int cc_neglect_cost(const uint8_t *neglect, const cc_survey *survey, int remorse);
