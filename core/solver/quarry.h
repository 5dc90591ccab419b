/* Errands that dig out a whole area. */
#pragma once

#include "core/solver/runner.h"

/* Rows above or below a magic wall, for when many boulders must go through it in a short time. */
void cc_quarry_errand(cc_runner *run, int unused);
/* A pit for a heap that is in the way to run into. */
void cc_pit_errand(cc_runner *run, int unused);
