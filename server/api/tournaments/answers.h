/* What the routes of docs/tournament-api.md share. */
#pragma once

#include "server/api/handlers.h"
#include "server/tournament/live/tournament.h"

enum { ISSUED_TOKEN_SIZE = 33 };

/* Ends a step: waits until all that `call->event` has logged so far has reached the disk, or failed
 * to. `then`, which may be NULL, has the tournament in `call->event` again. */
cc_status answer_when_saved(api_call *call, api_step *then, cc_error *err);
/* Answers with a page of the log as `audience` has seen it. */
cc_status answer_with_log(api_call *call, tournament_audience audience, cc_error *err);

/* Logs `entry`, which it takes over, with the body's reason. Then answers with the organiser's
 * state, and with any fields that are in `call->answer` already. */
cc_status record_for_organiser(api_call *call, cJSON *entry, cc_error *err);
/* Copies a field of the body, if it is there, for the ledger to check. */
void entry_copy_field(cJSON *entry, const api_call *call, const char *key);
/* Draws a new token, and gives `who` its hash and id. */
void issue_token(player *who, char token[ISSUED_TOKEN_SIZE]);
