/* HTTP and WebSockets on a libuv loop. Its functions and handlers all run on that loop's thread,
 * however many workers there are. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/status.h"
#include "server/base/scheduler.h"
#include "server/feed/feed.h"
#include "server/net/http/http.h"
#include "server/net/ws/play.h"

typedef struct net net;

enum {
    NET_BATCH_AUTOMATIC = -1,
    NET_BATCH_MAX_MS = 500,
    NET_MAX_WORKERS = 64,
    NET_MAX_PROXIES = 32
};

/* 0 means the default. Rates are a second's, and allow a burst; see docs/reference/limits.md. */
typedef struct {
    int connections_per_address;
    int requests, requests_per_address;
    int messages, messages_per_address, message_bytes;
    int rooms_per_address; /* made in a minute */
    int buffered_mib;      /* see limits/budget.h */
} net_limits;

typedef struct {
    const char *bind;                     /* an IPv4 or IPv6 address, or "localhost" */
    int port;                             /* 0 picks a free one */
    int max_connections;                  /* 0 for what the file limit allows, up to 65,344 */
    int spectator_batch_ms;               /* 0 sends every tick; or NET_BATCH_AUTOMATIC */
    bool callback_writes;                 /* write only in lws's writable callback */
    int workers;                          /* threads for spectators; with 0 they stay on the loop */
    const char *tls_cert, *tls_key;       /* PEM files, or both NULL */
    const char *proxies[NET_MAX_PROXIES]; /* ADDRESS[/BITS] of those whose X-Forwarded-* count */
    net_limits limits;

    void *context; /* passed to on_request, find_feed and play.on_open */
    /* Runs on any of net's threads, once a request's headers are in. NULL allows no body. */
    http_route_limits (*limits_of)(const char *method, const char *path);
    /* Every request but those for the web client's files. */
    void (*on_request)(void *context, http_request *request);
    bool makes_front_page; /* on_request gets "/" too, which is otherwise index.html */
    /* The feed for /ws/watch/ID, or NULL if there is none. */
    feed *(*find_feed)(void *context, const char *id, const net_query *query);
    net_play_handlers play;
} net_config;

typedef struct {
    int64_t connections, spectators, players; /* now; the rest are totals */
    int64_t accepted, refused, http_requests;
    int64_t messages_received, messages_sent, bytes_sent;
    int64_t snapshots_sent, slow_dropped, silent_dropped, protocol_errors;
    int64_t buffered_bytes; /* now */
    int64_t batch_ms;       /* how long spectators' records are being held now */
} net_counters;

/* Listens at once. Ignores SIGPIPE and sets the soft limit on open files, for the process. */
cc_status net_create(struct uv_loop_s *loop, scheduler *clock, const net_config *config, net **out,
                     cc_error *err);
int net_port(const net *self);
/* Such as "http://[::1]:8080/". For a wildcard bind, it names one of the machine's addresses. */
const char *net_url(const net *self);
/* The workers' part is up to 100 ms old. */
net_counters net_count(const net *self);

/* Reads the certificate and key again, if there are any, and logs how that went. */
void net_reload_certificate(net *self);

/* Disconnects everyone at this IP address, or in its /64 if it is IPv6, and refuses them from now
 * on. An HTTP request in progress is still answered. Fails if it is no address, or is loopback or a
 * trusted proxy, as that would shut out the host or everyone. Bans last as long as the process. */
cc_status net_ban(net *self, const char *address, cc_error *err);
void net_unban(net *self, const char *address);
/* Appends the banned addresses, each followed by a newline. */
void net_list_bans(net *self, cc_buffer *out);
/* It rises whenever that list changes. */
int net_count_ban_changes(const net *self);
/* Makes such a list the only bans. False if out of memory. */
bool net_replace_bans(net *self, cc_span list);

/* Stops listening and closes every socket with 1001, within about a second. Then `on_stopped`
 * runs: every on_close has run by then, and net makes no more use of feeds or the scheduler. */
void net_stop(net *self, void (*on_stopped)(void *context), void *context);
/* Call it after net_stop, once uv_run has returned and before uv_loop_close. Accepts NULL. */
void net_destroy(net *self);
