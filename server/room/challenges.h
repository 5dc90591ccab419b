/* One player asking another into a room. Challenges are kept in memory only, and for some time
 * after they end, as the limits on pestering count them. */
#pragma once

#include "server/room/directory.h"

enum { CHALLENGE_OPEN_MS = 2 * 60 * 1000, CHALLENGE_KEPT_MS = 10 * 60 * 1000 };

typedef struct challenges challenges;

/* Release it with free. NULL if out of memory. */
challenges *challenges_create(directory *rooms);

/* Opens a room as `options` say, and asks `to` into it on behalf of its owner, whose earlier
 * challenge is withdrawn. The caller frees *out, which is the challenge of docs/reference/api.md.
 */
cc_status challenges_send(challenges *self, const room_options *options, const player *to,
                          cJSON **out, cc_error *err);
/* {"received", "sent"}: those that are open to the player, and their own latest or null. */
cJSON *challenges_list(challenges *self, const player *who);
/* For its receiver, who may repeat it. *out is the challenge, now with its room. */
cc_status challenges_accept(challenges *self, const char *id, const player *who, cJSON **out,
                            cc_error *err);
/* Its receiver declines it, or its sender withdraws it. One that has ended stays as it is. */
cc_status challenges_end(challenges *self, const char *id, const player *who, cc_error *err);
