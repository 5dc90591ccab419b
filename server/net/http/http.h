/* An HTTP request as its handler sees it. */
#pragma once

#include <stdatomic.h>

#include "server/base/secret.h"
#include "server/base/shared_bytes.h"
#include "server/net/http/query.h"

/* The allowance of an address that a request draws on, besides that for all its requests. */
typedef enum { HTTP_RATE_ORDINARY, HTTP_RATE_NEW_ROOM } http_rate_class;

/* How long a browser or proxy may keep an answer. */
typedef enum { HTTP_CACHE_NEVER, HTTP_CACHE_DAY, HTTP_CACHE_REVALIDATE } http_cache_class;

/* What a route allows, as far as that must be known before its body is read. */
typedef struct {
    http_rate_class rate;
    size_t body_bytes;
    char methods[48]; /* if its path takes only other methods, those, as "GET, HEAD" */
    bool any_origin;  /* any site's page may read the answer */
} http_route_limits;

typedef struct {
    int status;
    const char *content_type;
    cc_span body;
    shared_bytes *shared; /* in place of `body`: it is held until it has been sent, not copied */
    const char *filename; /* if set, the browser saves the body; unsafe characters become _ */
    const char *cookie;   /* if set, the value of Set-Cookie */
    http_cache_class cache;
} http_response;

/* Valid, with all it points to, until it is answered, even if the client goes or net stops. */
typedef struct http_request {
    const char *method; /* such as "POST"; a HEAD is shown as "GET" */
    const char *path;   /* decoded, without the query */
    net_query query;
    const char *token;                 /* from "Authorization: Bearer", or NULL */
    const token_digest *relayed_token; /* in its place, in a POST that a relay passes on */
    const char *cookies;               /* the Cookie header; NULL in a relay's request */
    const char *address;               /* the client's, as text */
    cc_span body;                      /* followed by a NUL */
    /* Its client has hung up or the server is stopping. Any thread may read it. */
    atomic_bool abandoned;
    /* Takes the answer to a request that did not come from a socket, such as a relay's. */
    void (*respond)(struct http_request *request, const http_response *response);
    /* Where its sender finds the site, such as "https://example.org/cave"; NULL if unknown. */
    const char *site_url;
    const struct http_request *parent; /* if a handler made it, the one that it is abandoned with */
} http_request;

static inline cc_span http_response_body(const http_response *response) {
    return response->shared ? shared_bytes_span(response->shared) : response->body;
}

/* Call it exactly once for each request, on the loop's thread, in the handler or at any later time.
 * Copies the response and frees the request. */
void http_respond(http_request *request, const http_response *response);
/* Answers with {"error": message}. */
void http_respond_error(http_request *request, int status, const char *message);
