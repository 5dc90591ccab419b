/* Gives every tournament a director, and its casters the routes of docs/streaming.md. */
#pragma once

#include "server/tournament/live/observer.h"

tournament_observer broadcasts_observer(scheduler *clock);
/* Their context is the `tournaments`. */
extern const api_route BROADCAST_ROUTES[];
