/* Casters watch through copies of the undelayed feeds, one for each caster and feed, so that
 * removing a caster can end their sockets and nobody else's. */
#pragma once

#include "server/feed/feed.h"
#include "server/tournament/ledger/ledger.h"

/* Start it zeroed. */
typedef LIST_HEAD(, caster_feed) caster_feed_list;

/* The caster's copy of `source`, which closes with it. NULL if out of memory. */
feed *caster_feeds_get(caster_feed_list *copies, scheduler *clock, const player *caster,
                       feed *source);
/* Closes the copies of those who are not casters in `state`, or all of them if it is NULL. The
 * holders of `watch_token` count as one more caster. */
void caster_feeds_revoke(caster_feed_list *copies, const ledger *state, const char *watch_token);
bool caster_is_allowed(const player *who, const ledger *state, const char *watch_token);
