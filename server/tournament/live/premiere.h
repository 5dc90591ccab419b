/* Airs a premiere's runs: cave after cave, with all of a cave's heats at once. */
#pragma once

#include "server/tournament/live/tournament.h"

/* Takes the airing a step on, if it can be. Call it from the hour until every cave has been aired.
 */
cc_status premiere_air(tournament *event, cc_error *err);
void premiere_stop(tournament *event);
