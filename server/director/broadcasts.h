/* Gives every tournament a director. */
#pragma once

#include "server/director/director.h"
#include "server/tournament/live/observer.h"

tournament_observer broadcasts_observer(scheduler *clock);
/* NULL if memory ran out when the tournament was opened. */
director *broadcasts_director(const tournament *event);
