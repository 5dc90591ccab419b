#include "server/net/http/query.h"

#include <string.h>

const char *net_query_get(const net_query *query, const char *name) {
    const char *pair = cc_buffer_text(&query->pairs), *end = pair + query->pairs.size;
    size_t length = strlen(name);
    for (; pair < end; pair += strlen(pair) + 1) {
        if (strcspn(pair, "=") == length && strncmp(pair, name, length) == 0)
            return pair[length] ? pair + length + 1 : "";
    }
    return NULL;
}
