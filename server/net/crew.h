/* The worker threads of --workers. Each has a loop, an lws context and a net of its own, whose
 * feeds are imported from the main loop as a relay's are from its origin.
 *
 * The main loop accepts every connection, peeks at its request, and hands over those that ask to
 * watch. Under TLS there is nothing to peek at, so the workers get them all, and pass API requests
 * and players' messages to the main loop; see errands.c. */
#pragma once

#include "server/feed/remote.h"
#include "server/net/connection.h"
#include "server/net/mailbox.h"

typedef struct {
    crew *owner;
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
} crew_member;

struct crew {
    net *main;
    mailbox inbox;
    feed_exporter *feeds;
    int size, running, next;
    crew_member members[];
};

/* Sets main->crew. On failure, stop and destroy that all the same, if it was set. */
cc_status crew_start(net *main, uv_loop_t *loop, cc_error *err);
/* True if a worker has taken over this newly accepted socket. */
bool crew_take(crew *self, int fd);
void crew_add_counters(const crew *self, net_counters *sum);
void crew_expel_banned(crew *self);
/* Has the workers close their clients. As the last one ends, net_resume_stop runs. */
void crew_stop(crew *self);
/* Once none is running: lets go of the main loop, which must then run again. */
void crew_detach(crew *self);
/* Accepts NULL. */
void crew_destroy(crew *self);

/* A worker's handlers for what only the main loop can do. The context is the crew_member. */
void errand_forward_request(void *context, http_request *request);
extern const net_play_handlers ERRAND_PLAY_HANDLERS;
/* Passes on whatever the main loop has left on a stand-in for a worker's play socket. */
void errand_pump(net_socket *stand_in);
