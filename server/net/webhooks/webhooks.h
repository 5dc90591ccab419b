/* The host's webhooks. Each has its own queue and thread, so a dead one holds up no other. */
#pragma once

#include "server/base/scheduler.h"
#include "server/net/webhooks/notice.h"

typedef struct webhooks webhooks;

/* Reads the file at `path`, which must outlive them. */
cc_status webhooks_create(struct uv_loop_s *loop, scheduler *clock, const char *path,
                          webhooks **out, cc_error *err);
/* Blocks for half a second at most, for requests that are under way. Accepts NULL. */
void webhooks_destroy(webhooks *self);
/* What links start with. */
void webhooks_set_site_url(webhooks *self, const char *url);
/* Reads the file again, and logs the outcome. A URL that is still there keeps its queue, and a
 * faulty file changes nothing. */
void webhooks_reload(webhooks *self);

void webhooks_send(webhooks *self, const webhook_notice *news);
/* Queues a test for the one on that line of the file. */
cc_status webhooks_test(webhooks *self, int line, const char *site_name, cc_error *err);
/* {items, total, error}, which the caller frees. Accepts NULL. */
cJSON *webhooks_json(const webhooks *self);
