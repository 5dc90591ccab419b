/* What the routes of docs/reference/api.md share. */
#pragma once

#include "server/api/handlers.h"
#include "server/tournament/live/tournament.h"

enum { ISSUED_TOKEN_SIZE = 33 };

/* Starts a call on the tournament that its path names: runs `handler` with it in `call->event`,
 * once it is in memory and, unless the call is a GET, it is the call's turn to change it. */
void api_run_in_tournament(api_call *call, api_step *handler, bool casters_only);

/* These end a step, and replace `call->state`. `then` has the tournament in `call->event`. */
/* Waits for the call's next turn to change the tournament. */
cc_status await_turn(api_call *call, api_step *then, cc_error *err);
/* For a step that has its turn: `then`, which may be NULL, runs once `entry` is on disk and has
 * been applied. Takes over `entry`. */
cc_status save_change(api_call *call, cJSON *entry, api_step *then, cc_error *err);
/* The same for the `create` entry of a new tournament. */
cc_status save_creation(api_call *call, cJSON *entry, api_step *then, cc_error *err);
/* Saves `entry` with the body's reason. Then answers with the organiser's state, and with any
 * fields that are in `call->answer` already. */
cc_status record_for_organiser(api_call *call, cJSON *entry, cc_error *err);

/* Copies a field of the body, if it is there, for the ledger to check. */
void entry_copy_field(cJSON *entry, const api_call *call, const char *key);
/* Draws a new token, and gives `who` its hash and id. */
void issue_token(player *who, char token[ISSUED_TOKEN_SIZE]);
