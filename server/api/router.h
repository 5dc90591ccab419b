/* Takes a request to its row of routes.h, holds it to what the row says, and starts the call. */
#pragma once

#include "server/api/routes.h"

/* NULL if there is none. */
const api_route *api_route_of(const char *method, const char *path);
void api_handle(const api_services *services, http_request *request);
/* For net_config.limits_of. Any thread may call it. */
http_route_limits api_limits_of(const char *method, const char *path);
/* Whether a relay passes the request on, though it is no GET. */
bool api_is_relayed(const char *method, const char *path);
