/* Tactics of several legs, for what random digging seldom hits on. Each has a test for the cells
 * that it can be played at, and the play. */
#pragma once

#include "core/solver/runner.h"

/* Takes safe steps, that way where it can. */
void cc_flee(cc_runner *run, cc_way way, int steps);

/* Takes one diamond after another. */
void cc_harvest(cc_runner *run, int target);

/* These round off any tactic, so that it is appraised by what comes of it. The first waits a little
 * while any boulder is falling, a blast is turning to diamonds or a wall is growing, and the second
 * takes the diamonds nearby. */
void cc_let_settle(cc_runner *run);
void cc_glean(cc_runner *run);

bool cc_is_over_shaft(const cc_survey *survey, int cell);
/* Digs a shaft up to a boulder, holds it there, and lets it go when a fly comes below. */
void cc_ambush(cc_runner *run, int target);

bool cc_is_behind_boulder(const cc_survey *survey, int cell);
/* Clears a lane beside a boulder, goes round it, and pushes it along. */
void cc_shove(cc_runner *run, int target);

/* The same with whichever boulder can be brought over the obstacle, a magic wall or a butterfly. */
void cc_haul(cc_runner *run, int target);

bool cc_is_lid_on_flies(const cc_survey *survey, int cell);
/* Digs a tunnel to where flies are shut in, perhaps from an amoeba or a wall, and lets them out. */
void cc_release(cc_runner *run, int target);

/* Lets flies out, and leads them to an ambush. */
void cc_lure(cc_runner *run, int target);

bool cc_is_under_load(const cc_survey *survey, int cell);
/* Digs along a row, under boulders or beside a magic wall. */
void cc_sweep(cc_runner *run, int target);

bool cc_is_neck(const cc_survey *survey, int cell);
bool cc_is_worth_a_wait(const cc_survey *survey, int cell);
/* These stand still, stepping away from danger. */
void cc_wait_long(cc_runner *run, int target);
void cc_wait_out(cc_runner *run, int target);
