/* Who may come in, and how fast: the limits and bans that all of a server's threads share. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "server/base/allowance.h"
#include "server/base/key_tree.h"
#include "server/net/address.h"
#include "server/net/net.h"

typedef enum { RATE_REQUESTS, RATE_MESSAGES, RATE_ROOMS, RATE_KINDS } rate_kind;

/* `burst` at once, and then one each interval. */
typedef struct {
    int burst, interval_us;
} rate_limit;

/* All the clients in one address group. */
typedef struct visitor visitor;

/* The limits do not change, and the counts are atomic. The rest is private. */
typedef struct {
    int max_connections, max_sockets, max_per_address, max_message_bytes;
    rate_limit player_messages;
    atomic_int connections, sockets;

    rate_limit per_address[RATE_KINDS], all_requests;
    address_range proxies[NET_MAX_PROXIES];
    int proxy_count;
    pthread_mutex_t lock;
    allowance requests;
    key_tree visitors;
    TAILQ_HEAD(, visitor) absent; /* remembered so that reconnecting does not refill a rate */
    int absent_count;
} gate;

static inline bool rate_take(allowance *left, rate_limit limit, int64_t now_ms) {
    return allowance_take(left, now_ms * 1000, limit.burst, limit.interval_us);
}

/* Sets the soft limit on open files, for the process. */
cc_status gate_create(const net_config *config, gate **out, cc_error *err);
/* Accepts NULL. */
void gate_destroy(gate *self);
bool gate_trusts(const gate *self, const net_address *proxy);

/* Counts a connection until gate_leave. `rank` is how many the group now has. NULL if out of
 * memory. */
visitor *gate_enter(gate *self, const net_address *address, int64_t now_ms, int *rank);
/* These three accept NULL, for a client that is not counted. */
void gate_leave(gate *self, visitor *who, int64_t now_ms);
bool gate_spend(gate *self, visitor *who, rate_kind kind, int64_t now_ms);
bool gate_is_banned(const visitor *who);
/* Takes one from the requests of everyone together. */
bool gate_spend_shared(gate *self, int64_t now_ms);

/* False if out of memory. */
bool gate_set_banned(gate *self, const net_address *address, bool banned, int64_t now_ms);
