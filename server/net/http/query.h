/* The decoded parameters of a URL. */
#pragma once

#include "core/base/buffer.h"

typedef struct {
    cc_buffer pairs; /* NAME=VALUE strings, each followed by a NUL */
} net_query;

/* The first value given for `name`, or NULL. It is not checked to be UTF-8. */
const char *net_query_get(const net_query *query, const char *name);
