#include "server/net/limits/admission.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/log.h"
#include "server/net/limits/origin_check.h"
#include "server/net/stream.h"
#include "server/net/ws/socket.h"

enum { TOLD_PAST_LIMIT = 16 /* this many connections over an address's limit are told why */ };

static const char BANNED[] = "this address is banned";

static int64_t now_of(const connection *client) {
    return scheduler_now_ms(client->server->clock);
}

/* Returns by how many connections its address is over the limit. */
static int count_in(connection *client) {
    limiter *limits = client->server->limiter;
    int rank;
    client->visitor = limiter_enter(limits, &client->address, now_of(client), &rank);
    client->one_too_many = !client->visitor || rank > limits->max_per_address;
    return rank - limits->max_per_address;
}

bool admission_enter(connection *client, int fd) {
    if (!address_of_peer(fd, &client->address))
        return false;
    client->via_proxy = limiter_trusts(client->server->limiter, &client->address);
    return client->via_proxy || address_is_loopback(&client->address) ||
           count_in(client) <= TOLD_PAST_LIMIT;
}

void admission_leave(connection *client) {
    limiter_leave(client->server->limiter, client->visitor, now_of(client));
    client->visitor = NULL;
    client->one_too_many = false;
}

/* Each proxy appends the address it saw, so all before the last untrusted one is hearsay. */
static bool find_forwarded(const limiter *limits, char *list, net_address *out) {
    for (;;) {
        char *comma = strrchr(list, ',');
        if (!address_parse(comma ? comma + 1 : list, out))
            return false;
        if (!comma || !limiter_trusts(limits, out))
            return true;
        *comma = 0;
    }
}

/* A proxy may use one connection for many clients in turn. */
static bool identify_behind_proxy(connection *client, const http_head *head) {
    admission_leave(client);
    char *list = strdup(head_field(head, FIELD_FORWARDED_FOR));
    bool is_named = list && *list;
    bool known = is_named ? find_forwarded(client->server->limiter, list, &client->address)
                          : list && address_of_peer(client->stream->fd, &client->address);
    if (known && is_named)
        count_in(client);
    free(list);
    return known;
}

static void warn_of_unknown_proxy(const connection *client, const http_head *head) {
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    if (!client->visitor && *head_field(head, FIELD_FORWARDED_FOR) &&
        !atomic_flag_test_and_set(&warned))
        log_warn("a proxy on this machine is forwarding requests; without --trust-proxy, limits "
                 "and bans by address do not apply to them");
}

static objection refusal(const connection *client, int status, const char *message) {
    char address[INET6_ADDRSTRLEN];
    address_format(&client->address, address);
    log_debug("refused %s with %d: %s", address, status, message);
    client->server->counters.refused++;
    return (objection){status, message};
}

objection admission_check(connection *client, const http_head *head, bool acts) {
    limiter *limits = client->server->limiter;
    if (!client->via_proxy)
        warn_of_unknown_proxy(client, head);
    else if (!identify_behind_proxy(client, head))
        return refusal(client, 400, "X-Forwarded-For does not end in an IP address");
    if (limiter_is_banned(client->visitor))
        return refusal(client, 403, BANNED);
    if (client->one_too_many)
        return refusal(client, 429, "too many connections from this address");
    if (!limiter_spend(limits, client->visitor, RATE_REQUESTS, now_of(client)))
        return refusal(client, 429, "too many requests from this address");
    if (client->visitor && !limiter_spend_shared(limits, now_of(client)))
        return refusal(client, 503, "the server is busy; try again later");
    if (acts && is_from_other_site(head, client->via_proxy, client->server->tls != NULL))
        return refusal(client, 403, "a page from another site may only watch");
    return (objection){0};
}

objection admission_check_rate(connection *client, http_rate_class rate) {
    if (rate == HTTP_RATE_NEW_ROOM &&
        !limiter_spend(client->server->limiter, client->visitor, RATE_ROOMS, now_of(client)))
        return refusal(client, 429, "too many new rooms from this address; wait a minute");
    return (objection){0};
}

budget_payer admission_payer(const connection *client) {
    return client->visitor ? budget_payer_of(client->server->limiter->memory, &client->address) : 0;
}

void admission_expel_banned(net *server) {
    for (connection *client = LIST_FIRST(&server->connections); client;
         client = LIST_NEXT(client, link)) {
        if (client->socket && limiter_is_banned(client->visitor))
            net_fail(client->socket, NET_KICKED, BANNED);
    }
}
