/* What client.c and client_events.c share. */
#pragma once

#include <libwebsockets.h>
#include <sys/queue.h>

#include "server/net/client/client.h"

enum { CLIENT_URL_SIZE = 512, CLIENT_TOKEN_SIZE = 256 };

struct client_link {
    LIST_ENTRY(client_link) siblings;
    net_client *client;
    struct lws *wsi; /* NULL once lws has let go of it */
    client_handlers handlers;
    bool is_socket, open, closing, ended;
    char authorization[CLIENT_TOKEN_SIZE];
    cc_buffer outbox; /* a body or messages, each with LWS_PRE bytes before it and a NUL after */
    size_t sent;      /* bytes of the outbox */
    cc_buffer inbox;
    client_ending ending;
    wakeup deadline; /* of the silence, or at once when it has ended */
};

struct net_client {
    struct lws_context *lws;
    scheduler *clock;
    char address[CLIENT_URL_SIZE], authority[CLIENT_URL_SIZE], root[CLIENT_URL_SIZE];
    int port;
    LIST_HEAD(, client_link) links;
    bool stopping;
    wakeup stop;
    void (*on_stopped)(void *context);
    void *stop_context;
};

/* The first call counts. `why` is NULL for an HTTP answer that is whole. */
void client_link_end(client_link *link, const char *why);
int client_on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size);
