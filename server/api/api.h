/* Routing for the HTTP API. Each subject adds a table of routes. */
#pragma once

#include <cjson/cJSON.h>

#include "server/net/http/http.h"
#include "server/base/player.h"

typedef struct api api;

enum { API_PARAMETER_LIMIT = 3, API_PARAMETER_SIZE = 208 };

/* One request that has matched a route and passed its guard. */
typedef struct {
    http_request *request;
    char parameters[API_PARAMETER_LIMIT][API_PARAMETER_SIZE]; /* what each * matched */
    const cJSON *body; /* an object, empty if none was sent; NULL if the route is `raw` */
    player who;        /* with API_PLAYER; has no name */

    cJSON *answer; /* set by the handler */
    bool answered; /* set by a handler that has answered `request`, or will later */
} api_call;

typedef enum { API_ANYONE, API_PLAYER, API_ADMIN } api_guard;

typedef struct {
    const char *method;
    const char *pattern; /* a * stands for one path segment */
    /* The call lasts only until it returns. A failure is answered with its HTTP status. */
    cc_status (*handle)(void *context, api_call *call, cc_error *err);
    api_guard guard;
    bool raw; /* the body is not JSON */
} api_route;

/* `admin_hash` is the SHA-256 of the admin token. NULL if out of memory. */
api *api_create(const char admin_hash[SHA256_HEX_SIZE]);
void api_destroy(api *self);
/* `routes` ends with a zeroed row, and must outlive the API. */
void api_add_routes(api *self, const api_route *routes, void *context);
void api_handle(api *self, http_request *request);
/* `token` may be NULL. */
bool api_is_admin(const api *self, const char *token);

/* For handlers that answer later: with `json` if `status` is CC_OK, else with `err`. Frees `json`.
 */
void api_respond(http_request *request, cc_status status, cJSON *json, const cc_error *err);
/* Answers at once with something other than JSON. */
void api_answer_bytes(api_call *call, const char *content_type, cc_span body);

/* A whole number in the query. If it is absent, *out is left as it is. */
cc_status api_query_int(const api_call *call, const char *name, int min, int max, int *out,
                        cc_error *err);
