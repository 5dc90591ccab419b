/* The routes of docs/tournament-api.md, and what they share. Their context is the `tournaments`. */
#pragma once

#include "server/tournament/live/tournament.h"

#define TOURNAMENT_PATH(rest) "/api/tournaments/*" rest
#define ADMIN_ROUTE(verb, path, handler)                                                           \
    { .method = (verb), .pattern = (path), .handle = (handler), .guard = API_ADMIN }

enum { ISSUED_TOKEN_SIZE = 33 };

extern const api_route TOURNAMENT_PUBLIC_ROUTES[], TOURNAMENT_PLAYER_ROUTES[],
    TOURNAMENT_ADMIN_ROUTES[], TOURNAMENT_FIELD_ROUTES[];

/* Makes an answer. `who` is the caller, if the route takes a player token. */
typedef cc_status tournament_answer(const tournament *event, const player *who, cJSON **out,
                                    cc_error *err);

/* Answers once everything logged so far has reached the disk, or failed to. The fields of `extra`,
 * which may be NULL, are added to the answer. Takes over `extra`. */
cc_status answer_when_saved(tournament *event, api_call *call, tournament_answer *answer,
                            cJSON *extra, cc_error *err);
/* Answers with a page of the log as `audience` has seen it. */
cc_status answer_with_log(void *context, api_call *call, tournament_audience audience,
                          cc_error *err);

tournament_answer answer_organiser;
/* Logs `entry`, with the body's reason, in the tournament that the route names, and answers with
 * the organiser's state. Takes over `entry` and `extra`. */
cc_status record_for_organiser(void *context, api_call *call, cJSON *entry, cJSON *extra,
                               cc_error *err);
/* Draws a new token, and gives `who` its hash and id. */
void issue_token(player *who, char token[ISSUED_TOKEN_SIZE]);
