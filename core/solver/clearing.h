/* The errand of getting to something past the boulders in its way. */
#pragma once

#include "core/solver/runner.h"

void cc_clear_errand(cc_runner *run, int unused);
