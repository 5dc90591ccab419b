#include "server/net/workers/feed_key.h"

#include <stdio.h>
#include <string.h>

feed *net_find_imported(void *importer, const char *id, const net_query *query) {
    const char *token = net_query_get(query, "caster");
    char key[FEED_KEY_SIZE];
    int size = snprintf(key, sizeof key, "%s%s%s", id, token ? "?caster=" : "", token ? token : "");
    return size < FEED_KEY_SIZE && !strchr(id, '?') ? feed_importer_find(importer, key) : NULL;
}

feed *net_find_by_key(net_feed_finder *find, void *context, const char *key) {
    char id[FEED_KEY_SIZE];
    size_t id_size = strcspn(key, "?");
    snprintf(id, sizeof id, "%.*s", (int)id_size, key);
    net_query query = {0};
    if (key[id_size])
        cc_buffer_append(&query.pairs, key + id_size + 1, strlen(key + id_size));
    feed *found = find(context, id, &query);
    cc_buffer_free(&query.pairs);
    return found;
}
