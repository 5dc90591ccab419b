#include "server/net/limits/admission.h"

#include <string.h>

#include "server/base/log.h"
#include "server/net/ws/socket.h"

enum {
    TOLD_PAST_LIMIT = 16, /* this many connections over an address's limit are told why */
    HEADER_SIZE = 256,
};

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
static bool identify_behind_proxy(connection *client) {
    admission_leave(client);
    cc_buffer list = {0};
    connection_header(client, WSI_TOKEN_X_FORWARDED_FOR, &list);
    bool known = list.size > 0
                     ? find_forwarded(client->server->limiter, (char *)list.bytes, &client->address)
                     : address_of_peer(lws_get_socket_fd(client->wsi), &client->address);
    if (known && list.size > 0)
        count_in(client);
    cc_buffer_free(&list);
    return known;
}

static void warn_of_unknown_proxy(const connection *client) {
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    if (!client->visitor && lws_hdr_total_length(client->wsi, WSI_TOKEN_X_FORWARDED_FOR) > 0 &&
        !atomic_flag_test_and_set(&warned))
        log_warn("a proxy on this machine is forwarding requests; without --trust-proxy, limits "
                 "and bans by address do not apply to them");
}

/* The first value of a header that only a trusted proxy may set, or else nothing. */
static const char *forwarded(const connection *client, const char *name, char out[HEADER_SIZE]) {
    if (!client->via_proxy ||
        lws_hdr_custom_copy(client->wsi, out, HEADER_SIZE, name, (int)strlen(name)) <= 0)
        return "";
    char *value = out + strspn(out, " ");
    value[strcspn(value, ", ")] = 0;
    return value;
}

static bool is_secure(const connection *client) {
    char scheme[HEADER_SIZE];
    return client->server->config.tls_cert ||
           strcasecmp(forwarded(client, "x-forwarded-proto:", scheme), "https") == 0;
}

/* A request that seems plain may have come through TLS at a proxy, so https always passes. */
static bool is_this_site(const connection *client, const char *origin) {
    const char *scheme_end = strstr(origin, "://");
    if (!scheme_end || (is_secure(client) && strncasecmp(origin, "https:", strlen("https:")) != 0))
        return false;
    char public_host[HEADER_SIZE];
    cc_buffer header = {0};
    const char *host = forwarded(client, "x-forwarded-host:", public_host);
    if (!host[0])
        host = connection_header(client, WSI_TOKEN_HOST, &header);
    bool same = strcasecmp(scheme_end + strlen("://"), host) == 0;
    cc_buffer_free(&header);
    return same;
}

/* Programs send no Origin, and a page cannot forge it. */
static bool is_from_other_site(const connection *client) {
    cc_buffer origin = {0};
    bool other = lws_hdr_total_length(client->wsi, WSI_TOKEN_ORIGIN) > 0 &&
                 !is_this_site(client, connection_header(client, WSI_TOKEN_ORIGIN, &origin));
    cc_buffer_free(&origin);
    return other;
}

static objection refusal(const connection *client, int status, const char *message) {
    char address[INET6_ADDRSTRLEN];
    address_format(&client->address, address);
    log_debug("refused %s with %d: %s", address, status, message);
    client->server->counters.refused++;
    return (objection){status, message};
}

objection admission_check(connection *client, bool acts) {
    limiter *limits = client->server->limiter;
    if (!client->via_proxy)
        warn_of_unknown_proxy(client);
    else if (!identify_behind_proxy(client))
        return refusal(client, 400, "X-Forwarded-For does not end in an IP address");
    if (limiter_is_banned(client->visitor))
        return refusal(client, 403, BANNED);
    if (client->one_too_many)
        return refusal(client, 429, "too many connections from this address");
    if (!limiter_spend(limits, client->visitor, RATE_REQUESTS, now_of(client)))
        return refusal(client, 429, "too many requests from this address");
    if (client->visitor && !limiter_spend_shared(limits, now_of(client)))
        return refusal(client, 503, "the server is busy; try again later");
    if (acts && is_from_other_site(client))
        return refusal(client, 403, "a page from another site may only watch");
    return (objection){0};
}

objection admission_check_rate(connection *client, http_rate_class rate) {
    if (rate == HTTP_RATE_NEW_ROOM &&
        !limiter_spend(client->server->limiter, client->visitor, RATE_ROOMS, now_of(client)))
        return refusal(client, 429, "too many new rooms from this address; wait a minute");
    return (objection){0};
}

void admission_expel_banned(net *server) {
    for (connection *client = LIST_FIRST(&server->connections); client;
         client = LIST_NEXT(client, link)) {
        if (client->socket && limiter_is_banned(client->visitor))
            net_fail(client->socket, NET_KICKED, BANNED);
    }
}
