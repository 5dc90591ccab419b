/* Tactics that are planned backwards from what they are for. Each brings a boulder from wherever
 * one can be had, so it may take hundreds of ticks. */
#pragma once

#include "core/solver/runner.h"

/* Takes a boulder to a magic wall, or leaves it ready above one. */
void cc_mill_errand(cc_runner *run, int unused);
/* Stacks one over a magic wall that has not started, so that little is left to do once it has. */
void cc_stack_errand(cc_runner *run, int unused);
/* Puts one in a gap of the dam round an amoeba. */
void cc_dam_errand(cc_runner *run, int unused);
/* Drops one on a butterfly. */
void cc_hunt_errand(cc_runner *run, int unused);
/* Drops one on a fly that it has led to a wall in the way. */
void cc_blast_errand(cc_runner *run, int unused);
