/* One HTTP request and its answer. */
#pragma once

#include "server/net/workers/pool.h"

enum { HTTP_MAX_BODY_BYTES = 1024 * 1024 };

struct http_exchange {
    http_request request;  /* first, so that a request leads back to its exchange */
    connection *client;    /* NULL once the client has gone */
    net_worker *forwarder; /* the worker that has the client, if the handler is on another thread */
    cc_buffer path, authorization, body;
    char address[INET6_ADDRSTRLEN];
    size_t body_missing;
    bool head_only;
    bool with_handler; /* which then owns the exchange, until it answers */
    bool last;         /* no other request may follow it */

    wakeup hang_up_check; /* while it is with its handler */

    cc_buffer head;
    shared_bytes *answer; /* NULL for an asset */
    cc_span unsent;       /* of the answer's body: in `answer`, or in an asset */
    bool sending;
    wakeup stall_check;
};

int exchange_on_request(connection *client, cc_span path);
int exchange_on_body(connection *client, cc_span piece);
int exchange_on_writable(connection *client, cc_span unused);
/* The client has gone. Does nothing if it had no request in progress. */
void exchange_abandon(connection *client);
void exchange_free(http_exchange *self);

/* An answer is `begin`, any further lines appended to `head`, then `send`. */
void exchange_begin(http_exchange *self, int status);
/* `body` must outlast the exchange. A NULL type means that the status has no body. */
void exchange_send(http_exchange *self, const char *content_type, cc_span body);
/* Answers a request to upgrade, at once, as lws requires. */
void exchange_refuse_upgrade(connection *client, int status, const char *message);

/* Answers if the request is for one of the web client's files. */
bool exchange_serve_asset(http_exchange *self);
