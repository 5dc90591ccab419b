/* How much each address may add to the store in a day. As with net's limits, an IPv6 /64 is one
 * address, and this machine's own are not counted. A restart begins a new day. */
#pragma once

#include "core/base/status.h"
#include "server/base/scheduler.h"

typedef struct quotas quotas;

enum { QUOTA_DEFAULT_MB = 64 };

/* NULL if out of memory. */
quotas *quotas_create(scheduler *clock, int64_t daily_bytes);
void quotas_destroy(quotas *self);

/* Both accept NULL for `self`, which has no limit. */
/* CC_LIMIT once the address has had its share. */
cc_status quotas_check(quotas *self, const char *address, cc_error *err);
void quotas_charge(quotas *self, const char *address, int64_t bytes);
