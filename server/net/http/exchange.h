/* One HTTP request and its answer. */
#pragma once

#include "server/net/http/parser.h"
#include "server/net/http/site_url.h"
#include "server/net/limits/admission.h"
#include "server/net/stream.h"
#include "server/net/workers/pool.h"

typedef enum {
    EXCHANGE_READING_HEAD,
    EXCHANGE_READING_BODY,
    EXCHANGE_UPGRADING,    /* admitted as a WebSocket, which lws is opening */
    EXCHANGE_WITH_HANDLER, /* which owns the exchange, until it answers */
    EXCHANGE_SENDING,
} exchange_stage;

struct http_exchange {
    http_request request;  /* first, so that a request leads back to its exchange */
    stream *source;        /* NULL once the client has gone */
    net_worker *forwarder; /* the worker that has the client, if the handler is on another thread */
    exchange_stage stage;
    budget *memory; /* held, since an exchange may outlast the server */

    request_parser *parser;
    http_head head;
    budget_claim head_claim, body_claim;
    http_route_limits limits;
    cc_buffer body;
    char address[INET6_ADDRSTRLEN], site_url[SITE_URL_SIZE];
    objection refusal; /* if it has a status, reading has stopped and this is the answer */
    char refusal_text[96];
    bool last;            /* no other request may follow it */
    wakeup hang_up_check; /* while it is with its handler */

    cc_buffer opening;   /* the answer's head, and the start of its body */
    budget_copy *answer; /* NULL for an asset */
    cc_span unsent[2];   /* of `opening`, and of the rest of the body */
};

/* Reads what has arrived, and starts an exchange if there is none. */
void exchange_read(stream *source);
/* The client has gone. Does nothing if it had no request in progress. */
void exchange_abandon(stream *source);
void exchange_free(http_exchange *self);

/* Once the head is in: holds the request to the limits, and sets the next stage. */
objection exchange_admit(http_exchange *self);
/* Makes room for more of the body, within the route's limit and the budget. */
objection exchange_claim_body(http_exchange *self, uint64_t size);

/* An answer is `begin`, any further lines appended to `opening`, then `send`, which may free it. */
void exchange_begin(http_exchange *self, int status);
/* `body` must outlast the exchange. A NULL type means that the status has no body. */
void exchange_send(http_exchange *self, const char *content_type, cc_span body);
/* Sends more of the answer. */
void exchange_write(http_exchange *self);

bool asset_exists(const char *path);
/* Answers if the request is for one of the web client's files. */
bool exchange_serve_asset(http_exchange *self);
bool exchange_accepts_gzip(const http_exchange *self);
/* Whether the request says that its sender has the answer with this tag. */
bool exchange_is_cached(const http_exchange *self, const char *hash);
/* For a success of the class HTTP_CACHE_REVALIDATE: answers as for one of those files. */
void exchange_respond_with_tag(http_exchange *self, const http_response *response);
/* `lines` are further headers. */
void exchange_respond(http_exchange *self, const http_response *response, const char *lines);
