/* Who may come in, and how fast: the limits and bans that all of a server's threads share. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "server/base/allowance.h"
#include "server/base/key_tree.h"
#include "server/net/limits/budget.h"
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
    atomic_int connections, sockets, ban_changes;
    budget *memory;

    rate_limit per_address[RATE_KINDS], all_requests;
    address_range proxies[NET_MAX_PROXIES];
    int proxy_count;
    pthread_mutex_t lock;
    allowance requests;
    key_tree visitors;
    TAILQ_HEAD(, visitor) absent; /* remembered so that reconnecting does not refill a rate */
    int absent_count;
    TAILQ_HEAD(, visitor) banned;
} limiter;

static inline bool rate_take(allowance *left, rate_limit limit, int64_t now_ms) {
    return allowance_take(left, now_ms * 1000, limit.burst, limit.interval_us);
}

/* Sets the soft limit on open files, for the process. */
cc_status limiter_create(const net_config *config, limiter **out, cc_error *err);
/* Accepts NULL. */
void limiter_destroy(limiter *self);
bool limiter_trusts(const limiter *self, const net_address *proxy);

/* Counts a connection until limiter_leave. `rank` is how many the group now has. NULL if out of
 * memory. */
visitor *limiter_enter(limiter *self, const net_address *address, int64_t now_ms, int *rank);
/* These three accept NULL, for a client that is not counted. */
void limiter_leave(limiter *self, visitor *who, int64_t now_ms);
bool limiter_spend(limiter *self, visitor *who, rate_kind kind, int64_t now_ms);
bool limiter_is_banned(const visitor *who);
/* Takes one from the requests of everyone together. */
bool limiter_spend_shared(limiter *self, int64_t now_ms);

/* False if out of memory. */
bool limiter_set_banned(limiter *self, const net_address *address, bool banned, int64_t now_ms);
/* As net_list_bans and net_replace_bans. */
void limiter_list_bans(limiter *self, cc_buffer *out);
bool limiter_replace_bans(limiter *self, cc_span list, int64_t now_ms);
