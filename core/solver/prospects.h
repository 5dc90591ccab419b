/* The worth of the means at hand of getting the diamonds that are still needed. */
#pragma once

#include "core/solver/findings.h"
#include "core/solver/temper.h"

/* As a plain pass sees it. */
int cc_plain_prospects(const cc_survey *survey, const cc_findings *found, const cc_temper *temper);
/* Every source is worth less behind a barrier, and by the cave's own settings. */
int cc_prospects(cc_survey *survey, cc_findings *found, const cc_temper *temper);
