/* A party is the bots of one room: they open or join it, play one game, and print its result. */
#pragma once

#include "server/cli/bots/run.h"

/* Starts a party for each room that the options ask for, and finishes the run after the last. With
 * `seconds`, a new party takes the place of each that is done. */
void parties_start(bots_run *run);
