/* Getting about during a long errand, which one wrong step must not end. */
#pragma once

#include "core/solver/route.h"
#include "core/solver/runner.h"

/* Takes back a fatal move and does something else for a moment. False if the runner cannot go on.
 */
bool cc_recover(cc_runner *run);
/* Heads for the cell, and stops `short_by` steps before it. It digs under no boulder unless it
 * must. False if there is no way; it may also stop where the way proves blocked or fatal. */
bool cc_travel(cc_runner *run, int target, int short_by, cc_spared spared);
/* The way to a cell next to the player; CC_WAYS if it is not. */
cc_way cc_way_to(const cc_runner *run, int cell);

/* A tactic that takes a great many diamonds, and then the exit if that opens. */
void cc_gather(cc_runner *run, int target);
