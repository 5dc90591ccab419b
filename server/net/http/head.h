/* What the server reads of a request's line and headers. The other headers are not kept. */
#pragma once

#include "server/net/http/query.h"

typedef enum {
    FIELD_ACCEPT_ENCODING,
    FIELD_AUTHORIZATION,
    FIELD_CONTENT_ENCODING,
    FIELD_COOKIE,
    FIELD_EXPECT,
    FIELD_FORWARDED_FOR,
    FIELD_FORWARDED_HOST,
    FIELD_FORWARDED_PREFIX,
    FIELD_FORWARDED_PROTO,
    FIELD_HOST,
    FIELD_IF_NONE_MATCH,
    FIELD_ORIGIN,
    FIELD_SOCKET_KEY,
    FIELD_SOCKET_PROTOCOL,
    FIELD_TRANSFER_ENCODING,
    FIELD_UPGRADE,
    FIELD_COUNT,
} http_field;

/* Zero-initialise it. The parser's pieces go in through head_add_*, and then head_finish runs. */
typedef struct {
    const char *method; /* until the first line is in, a guess from its first letters */
    int major_version, minor_version;
    bool keep_alive, chunked, asks_for_socket;
    uint64_t content_length; /* 0 if it gives none */
    cc_buffer target;        /* as it was sent */
    cc_buffer path;          /* decoded, with no dot segments or repeated slashes; or "*" */
    net_query query;
    cc_buffer fields[FIELD_COUNT];

    cc_buffer name; /* of the header that is arriving */
    bool in_value, has_bad_name;
    cc_buffer *value; /* where its value goes; NULL if it is not kept */
} http_head;

void head_add_name(http_head *self, cc_span piece);
void head_add_value(http_head *self, cc_span piece);
/* Decodes the target. Returns what is wrong with the head, or NULL. */
const char *head_finish(http_head *self);
void head_free(http_head *self);

bool head_has_method(const http_head *self, const char *method);
/* Trimmed, and joined by commas if it was repeated. An absent header is the same as an empty one.
 */
const char *head_field(const http_head *self, http_field field);
