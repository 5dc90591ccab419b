/* What the files of server/net share: the server's state, and one client's TCP connection. */
#pragma once

#include <libwebsockets.h>

#include "server/feed/fanout.h"
#include "server/net/limits/limiter.h"
#include "server/net/listener.h"
#include "server/net/net.h"
#include "server/net/tls.h"

typedef struct stream stream;
typedef struct worker_pool worker_pool;

typedef struct connection {
    net *server;
    struct lws *wsi;     /* from the start under TLS, and otherwise once it is upgraded */
    wakeup deadline;     /* pings an open WebSocket, and drops anything else */
    stream *stream;      /* until it is upgraded */
    net_socket *socket;  /* once upgraded, until it closes */
    visitor *visitor;    /* NULL if no limit by address applies */
    net_address address; /* the client's, also behind a trusted proxy */
    bool via_proxy, one_too_many, dropped;
    LIST_ENTRY(connection) link;
} connection;

struct net {
    net_config config;
    uv_loop_t *loop;
    scheduler *clock;
    net_listener listener;
    struct lws_context *lws;
    struct lws_vhost *vhost;
    SSL_CTX *unused_client_tls; /* or lws makes one, which it leaks if there are several contexts */
    connection *adopting;       /* the one that lws is being given */
    fanout *spectators;
    LIST_HEAD(, connection) connections;
    limiter *limiter;
    tls_identity *tls; /* NULL without TLS */
    worker_pool *pool; /* the main net's, if it has workers */
    bool is_worker;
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

/* A net with no listener. It borrows the main one's limiter and certificate. After it has stopped,
 * its owner destroys the lws context and runs the loop dry, and only then calls net_destroy, as it
 * must on failure too. */
cc_status net_create_for_worker(uv_loop_t *loop, scheduler *clock, const net_config *config,
                                const net *main, net **out, cc_error *err);
/* Stops or starts accepting, by the number of connections. */
void net_pace_listener(net *self);
/* When a crowd comes, talks or leaves, libuv reports all of it in one turn, which would hold up
 * every game. So this runs after each event. */
void net_let_ticks_run(const net *self);
/* The last worker has ended. */
void net_resume_stop(net *self);

/* Takes over an accepted socket, which the limiter has counted. */
void connection_adopt(net *server, int fd);
/* The one callback that lws has. */
int connection_on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                        size_t size);
/* Cuts the connection off. It is freed in a later turn of the loop. */
void connection_drop(connection *self);
/* Closes it, unless a request is in progress: that is abandoned, but still answered. */
void connection_stop(connection *self);
/* Tells its users that it has gone, and frees it. */
void connection_free(connection *self);
/* Writes to a WebSocket. False if the connection is dead, and now dropped. */
bool connection_write(connection *self, enum lws_write_protocol kind, cc_span bytes);
