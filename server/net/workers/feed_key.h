/* Names a watched feed for server/feed/remote.h. Of a watch socket's query, only `caster` can
 * choose the feed, so viewers who differ in anything else share one copy. A key may hold that
 * secret: keep it out of logs. */
#pragma once

#include "server/feed/remote.h"
#include "server/net/http/query.h"

typedef feed *net_feed_finder(void *context, const char *id, const net_query *query);

/* A net_feed_finder whose context is a feed_importer. */
feed *net_find_imported(void *importer, const char *id, const net_query *query);
/* For an exporter: asks `find` for the feed that the importer's viewer asked for. */
feed *net_find_by_key(net_feed_finder *find, void *context, const char *key);
