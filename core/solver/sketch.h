/* A quick survey, for appraisal. It finds much the same barriers, a row at a time, but no ways
 * until they are asked for. Only things have steps, as the crow flies, and `order` is left out. */
#pragma once

#include "core/solver/survey.h"

/* Sets *out to NULL for a cave that planes do not fit. False if out of memory. Free it with free.
 */
bool cc_sketcher_create(const cc_scene *scene, cc_sketcher **out);
/* With no sketcher, it takes a full survey. */
void cc_survey_sketch(cc_survey *survey, const cc_sim *sim, cc_sketcher *self);

/* These two serve any survey, and a cell that it has reached. */

/* Makes cc_survey_previous hold from the cell back to the first barrier. */
void cc_survey_trace(cc_survey *survey, int cell);
/* To the cell, or to a nearer one of its kind if it has no barrier. */
int cc_survey_steps(cc_survey *survey, int cell);
