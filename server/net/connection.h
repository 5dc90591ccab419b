/* What the files of server/net share: the server's state, and one client's TCP connection. */
#pragma once

#include <libwebsockets.h>

#include "server/feed/fanout.h"
#include "server/net/listener.h"
#include "server/net/net.h"

typedef struct http_exchange http_exchange;

typedef struct connection {
    net *server;
    struct lws *wsi;
    wakeup deadline;         /* pings an open WebSocket, and drops anything else */
    http_exchange *exchange; /* the request in progress, if any */
    net_socket *socket;      /* once upgraded, until it closes */
    bool dropped;
    LIST_ENTRY(connection) link;
} connection;

struct net {
    net_config config;
    scheduler *clock;
    net_listener listener;
    struct lws_context *lws;
    struct lws_vhost *vhost;
    fanout *spectators;
    LIST_HEAD(, connection) connections;
    int max_connections, max_sockets;
    net_counters counters;
    cc_buffer frame; /* what is being written, behind the room that lws needs for a header */

    bool stopping;
    wakeup stop;
    void (*on_stopped)(void *context);
    void *stop_context;
};

enum {
    NET_MAX_HEADER_BYTES = 16 * 1024,
    NET_REQUEST_MS = 15 * 1000, /* for a request's headers to arrive, and for keep-alive */
    NET_GOODBYE_MS = 2000,      /* for a client to read our last words */
};

/* Hands an accepted socket to lws. `context` is the net. */
void connection_adopt(void *context, int fd);
/* The one callback that lws has. */
int connection_on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                        size_t size);
/* Cuts the connection off. It is freed in a later turn of the loop. */
void connection_drop(connection *self);
/* Tells its users that it has gone, and frees it. */
void connection_free(connection *self);
/* Writes the two parts as one. False if the connection is dead, and now dropped. */
bool connection_write(connection *self, enum lws_write_protocol kind, cc_span first,
                      cc_span second);

/* A request header, kept in `into`; empty if it is absent. Only until the request is read. */
const char *connection_header(const connection *self, enum lws_token_indexes name, cc_buffer *into);
/* The caller frees `pairs`. */
net_query connection_query(const connection *self);
