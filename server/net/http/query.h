/* The decoded parameters of a URL. */
#pragma once

#include "core/base/buffer.h"

typedef struct {
    cc_buffer pairs; /* NAME=VALUE strings, each followed by a NUL */
} net_query;

/* The first value given for `name`, or NULL. It is not checked to be UTF-8. */
const char *net_query_get(const net_query *query, const char *name);
/* The same for a name that is repeated, counting from 0. */
const char *net_query_nth(const net_query *query, const char *name, int index);
/* `rest` is what follows a URL's question mark. False if it holds a NUL. */
bool net_query_decode(cc_span rest, net_query *out);
/* Takes one byte, or one %XX, off a part of a URL that is not empty. */
uint8_t url_take_decoded(cc_span *rest);
