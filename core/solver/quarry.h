/* Digs out whole rows above or below a magic wall, for when many boulders must go through it in a
 * short time. */
#pragma once

#include "core/solver/runner.h"

void cc_quarry_errand(cc_runner *run, int unused);
