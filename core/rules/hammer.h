#pragma once

#include "core/rules/world.h"

/* Before the scan: counts down the hammer's work, and brings back the walls that are due. */
void cc_run_hammer(cc_sim *sim);
