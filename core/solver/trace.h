/* The ways that a sketch leaves out. These serve any survey, and a cell that it has reached. */
#pragma once

#include "core/solver/survey.h"

/* Makes cc_survey_previous hold from the cell back to the first barrier. */
void cc_survey_trace(cc_survey *survey, int cell);
/* To the cell, or to a nearer one of its kind if it has no barrier. */
int cc_survey_steps(cc_survey *survey, int cell);
