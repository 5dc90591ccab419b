/* How a server is doing: /metrics, and the figures on the admin page. */
#pragma once

#include "server/api/routes.h"
#include "server/nats/origin.h"
#include "server/tournament/live/tournaments.h"

typedef struct {
    const api_services *services;
    const api *api;
    const net *net;
    const tournaments *tournaments;
    const origin *origin; /* NULL without NATS */
} vitals;

/* Their context is a `vitals`. */
extern const api_route VITALS_ROUTES[];
