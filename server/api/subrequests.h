/* GET requests that a handler makes of other routes, which answer as they would a client. */
#pragma once

#include "server/api/call.h"

enum { SUBREQUEST_LIMIT = 16, SUBREQUEST_PATH_SIZE = 512 };

typedef struct subrequests subrequests;

typedef struct {
    http_request request; /* first, so that a request leads back here */
    subrequests *owner;
    char path[SUBREQUEST_PATH_SIZE];
    int status; /* of its answer; 0 until it has one */
    shared_bytes *body;
} subrequest;

/* Zero it. It must be the first field of the call's state. */
struct subrequests {
    subrequest items[SUBREQUEST_LIMIT];
    int count, unanswered;
    api_call *call;
};

/* Adds one for a path and perhaps a query, such as "/api/rooms?limit=3". It has no token unless the
 * caller gives it one. One that cannot be read is answered at once, with 400. */
subrequest *subrequests_add(subrequests *self, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Ends a step. `then` runs once all that have been added are answered. */
cc_status subrequests_run(api_call *call, api_step *then, cc_error *err);
/* Its answer, which the caller frees; NULL unless that was a success. Accepts NULL. */
cJSON *subrequest_json(const subrequest *self);
void subrequests_free(subrequests *self);
