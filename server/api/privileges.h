/* The guards that need the admin token or a role, and the log of what is done behind them. */
#pragma once

#include "server/api/routes.h"

/* Passes any other guard. An HTTP status, with the reason in `err`, or 0 once it has filled in
 * `call->action`. */
int privileges_check(const api_route *route, api_call *call, cc_error *err);
/* "host", or the name of the least role that passes `guard`; NULL if it needs none. */
const char *privileges_least_role(api_guard guard);
bool privileges_are_hosts(const api_call *call);
/* Names the player whom the call acts on. CC_FORBIDDEN if they have a role, unless the host asks.
 */
cc_status privileges_set_subject(api_call *call, const char *player_id, cc_error *err);

/* Revokes in memory, and ends the undelayed feeds that the roles gave. */
void privileges_revoke(const api_services *services, const role_grant *revoked);

/* A store step: adds the call to the log of actions. */
cc_status privileges_save_action(database *db, api_call *call, cc_error *err);
/* The same in the process's own log, which needs no disk. */
void privileges_print_action(const api_call *call);
