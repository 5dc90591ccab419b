/* One URL: its queue, its retries and how it is doing. Messages go out in order. */
#pragma once

#include <cjson/cJSON.h>

#include "server/base/scheduler.h"
#include "server/net/webhooks/targets.h"

enum { HOOK_QUEUE_LIMIT = 100, HOOK_ATTEMPT_LIMIT = 10, HOOK_MESSAGE_LIFE_MS = 3600 * 1000 };

typedef struct hook hook;

cc_status hook_create(struct uv_loop_s *loop, scheduler *clock, const webhook_target *target,
                      hook **out, cc_error *err);
/* What is queued is lost. `deadline_ms` is as for poster_destroy. Accepts NULL. */
void hook_destroy(hook *self, int64_t deadline_ms);

/* Its `line` and `format` may be changed. */
webhook_target *hook_target(hook *self);
/* Takes over `body`, which is cJSON's, or NULL for lack of memory. A full queue drops the oldest
 * message that is waiting. */
void hook_send(hook *self, char *body);
/* Ends a backoff, though not a wait that the receiver has asked for. */
void hook_hurry(hook *self);
/* Has nothing secret. The caller frees it. */
cJSON *hook_json(const hook *self);
