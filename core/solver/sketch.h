/* A quick survey, for appraisal. It finds much the same barriers, a row at a time, but no ways
 * until they are asked for (trace.h). Only things have steps, as the crow flies, and `order` and
 * `reached` are left out. Unlike a full survey, it can tell which walls could be blown up
 * (blasts.h). */
#pragma once

#include "core/solver/survey.h"

/* Sets *out to NULL for a cave that planes do not fit. False if out of memory. Free it with free.
 */
bool cc_sketcher_create(const cc_scene *scene, cc_sketcher **out);
/* With no sketcher, it takes a full survey. */
void cc_survey_sketch(cc_survey *survey, const cc_sim *sim, cc_sketcher *self);

/* Whether a blast is the likeliest way through the cell, in any survey that has reached it. */
bool cc_needs_blast(const cc_survey *survey, int cell);
