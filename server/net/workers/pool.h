/* The worker threads of --workers. Each has a loop, an lws context and a net of its own, whose
 * feeds are imported from the main loop as a relay's are from its origin.
 *
 * The main loop accepts every connection, peeks at its request, and hands over those that ask to
 * watch. Under TLS there is nothing to peek at, so the workers get them all, and pass API requests
 * and players' messages to the main loop; see forward_request.c and forward_play.c. */
#pragma once

#include "server/base/mailbox.h"
#include "server/feed/remote.h"
#include "server/net/connection.h"

typedef struct {
    worker_pool *owner;
    char name[FEED_IMPORTER_NAME_SIZE];
    mailbox inbox;
    uv_thread_t thread;
    bool running; /* this and the next are the main thread's */
    net_counters reported;

    uv_loop_t loop; /* the rest is the worker's while it runs */
    scheduler *clock;
    net *server;
    feed_importer *feeds;
    net_counters last_report;
    wakeup report;
} net_worker;

struct worker_pool {
    net *main;
    mailbox inbox;
    feed_exporter *feeds;
    int size, running, next;
    net_worker workers[];
};

/* Sets main->pool. On failure, stop and destroy that all the same, if it was set. */
cc_status worker_pool_start(net *main, uv_loop_t *loop, cc_error *err);
/* True if a worker has taken over this newly accepted socket. */
bool worker_pool_take(worker_pool *self, int fd);
void worker_pool_add_counters(const worker_pool *self, net_counters *sum);
void worker_pool_expel_banned(worker_pool *self);
/* Has the workers close their clients. As the last one ends, net_resume_stop runs. */
void worker_pool_stop(worker_pool *self);
/* Once none is running: lets go of the main loop, which must then run again. */
void worker_pool_detach(worker_pool *self);
/* Accepts NULL. */
void worker_pool_destroy(worker_pool *self);

/* A worker's handlers for what only the main loop can do. The context is the net_worker. */
void worker_forward_request(void *context, http_request *request);
extern const net_play_handlers WORKER_PLAY_HANDLERS;
/* Passes on whatever the main loop has left on a stand-in for a worker's play socket. */
void worker_pump_stand_in(net_socket *stand_in);
