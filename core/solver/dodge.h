/* Walking a route among flies and falling things, by taking back the steps that prove fatal. */
#pragma once

#include "core/solver/runner.h"

/* Takes the steps, waiting or leaving the route where it must. If it does not get to the end, the
 * tactic is over. */
void cc_dodge_along(cc_runner *run, const uint8_t *ways, int steps);
