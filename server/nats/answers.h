/* A relay's answers to public GET requests. It asks the origin at most once a second for each,
 * however many viewers want it, and never passes on a token. */
#pragma once

#include "server/base/scheduler.h"
#include "server/nats/bus.h"
#include "server/net/http/http.h"

typedef struct answers answers;

/* `relay` is borrowed. NULL if out of memory. */
answers *answers_create(scheduler *clock, bus *over, const char *relay);
/* Fails the requests that are waiting. Accepts NULL. */
void answers_destroy(answers *self);
void answers_serve(answers *self, http_request *request);
/* For a POST, whose answer is not kept. */
void answers_pass_on(answers *self, http_request *request, const token_digest *token);
