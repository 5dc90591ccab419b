/* The origin's side of relays: it gives them what anyone could get from it without a token,
 * and its bans by address. It also takes their spectators' chat lines, reactions and reports. */
#pragma once

#include "server/nats/bus.h"
#include "server/net/net.h"

typedef struct origin origin;

typedef struct {
    bus_config nats;
    const char *public_url; /* where relays send players */
    net *serving;           /* whose bans they are given */
    void *context;          /* for these two, which are as in net_config */
    void (*on_request)(void *context, http_request *request);
    feed *(*find_feed)(void *context, const char *id, const net_query *query);
} origin_config;

/* Stop and destroy *out after a failure too. */
cc_status origin_start(struct uv_loop_s *loop, scheduler *clock, const origin_config *config,
                       origin **out, cc_error *err);
bool origin_is_connected(const origin *self);
/* Call it before the feeds close, so that relays' viewers wait for a restart. Call origin_destroy
 * once every request has been answered. Both accept NULL. */
void origin_stop(origin *self);
void origin_destroy(origin *self);
