/* Decides, from its head alone, whether a request is read any further. */
#include <stdio.h>
#include <string.h>

#include "server/base/text.h"
#include "server/net/http/exchange.h"
#include "server/net/ws/socket.h"

static const char *bearer_token(const char *authorization) {
    static const char SCHEME[] = "Bearer ";
    if (strncasecmp(authorization, SCHEME, strlen(SCHEME)) != 0)
        return NULL;
    const char *token = authorization + strlen(SCHEME);
    return token + strspn(token, " ");
}

static void describe_request(http_exchange *self) {
    self->request = (http_request){
        .method = head_has_method(&self->head, "HEAD") ? "GET" : self->head.method,
        .path = cc_buffer_text(&self->head.path),
        .query = self->head.query,
        .token = bearer_token(head_field(&self->head, FIELD_AUTHORIZATION)),
        .cookies = head_field(&self->head, FIELD_COOKIE),
        .address = self->address,
    };
    const connection *client = self->source->client;
    if (site_url_of(&self->head, client->via_proxy, client->server->tls != NULL, self->site_url))
        self->request.site_url = self->site_url;
}

static void find_limits(http_exchange *self) {
    const net_config *config = &self->source->client->server->config;
    const http_request *request = &self->request;
    self->limits = config->limits_of ? config->limits_of(request->method, request->path)
                                     : (http_route_limits){0};
    if (!asset_exists(request->path))
        return;
    text_copy(self->limits.methods, sizeof self->limits.methods, "GET, HEAD");
    /* To a sandboxed frame, even its own scripts are of another origin. */
    self->limits.any_origin = strcmp(request->method, "GET") == 0;
}

static objection check_head(http_exchange *self) {
    if (self->head.major_version != 1)
        return (objection){505, "only HTTP/1.1 and WebSocket are spoken here"};
    if (head_has_method(&self->head, "CONNECT"))
        return (objection){501, "that method is not supported"};
    const char *fault = head_finish(&self->head);
    return (objection){fault ? 400 : 0, fault};
}

static objection refuse_size(http_exchange *self) {
    enum { KIB = 1024, MIB = KIB * KIB };
    size_t limit = self->limits.body_bytes;
    bool in_mib = limit >= MIB;
    snprintf(self->refusal_text, sizeof self->refusal_text,
             "the body is over this route's limit of %zu %s", limit / (in_mib ? MIB : KIB),
             in_mib ? "MiB" : "KiB");
    return (objection){413, self->refusal_text};
}

objection exchange_claim_body(http_exchange *self, uint64_t size) {
    if (size > self->limits.body_bytes - self->body_claim.bytes)
        return refuse_size(self);
    budget_rank rank = budget_rank_of_size(self->body_claim.bytes + size);
    if (!budget_take(self->memory, &self->body_claim, size, rank))
        return (objection){503, BUDGET_SPENT_MESSAGE};
    return (objection){0};
}

static bool is_empty_or(const char *value, const char *only) {
    return !*value || strcasecmp(value, only) == 0;
}

/* A body of a stated length is claimed whole, so that one that is begun is never refused. */
static objection admit_body(http_exchange *self) {
    if (!is_empty_or(head_field(&self->head, FIELD_TRANSFER_ENCODING), "chunked"))
        return (objection){501, "the only Transfer-Encoding spoken here is chunked"};
    if (!is_empty_or(head_field(&self->head, FIELD_CONTENT_ENCODING), "identity"))
        return (objection){415, "a body must not be compressed"};
    uint64_t length = self->head.content_length;
    return length > 0 ? exchange_claim_body(self, length) : (objection){0};
}

static bool is_safe(const http_exchange *self) {
    return head_has_method(&self->head, "HEAD") || head_has_method(&self->head, "GET") ||
           head_has_method(&self->head, "OPTIONS");
}

static objection admit_request(http_exchange *self) {
    connection *client = self->source->client;
    client->server->counters.http_requests++;
    self->stage = EXCHANGE_READING_BODY;
    find_limits(self);
    objection against = admission_check(client, &self->head, self->request.token || !is_safe(self));
    if (!against.status)
        against = admission_check_rate(client, self->limits.rate);
    if (!against.status && socket_has_path(self->request.path))
        against = (objection){426, "this is a WebSocket; a proxy must pass Upgrade on"};
    address_format(&client->address, self->address);
    self->body_claim.payer = admission_payer(client);
    return against.status ? against : admit_body(self);
}

objection exchange_admit(http_exchange *self) {
    objection against = check_head(self);
    if (against.status)
        return against;
    describe_request(self);
    if (!self->head.asks_for_socket)
        return admit_request(self);
    self->stage = EXCHANGE_UPGRADING;
    return socket_admit_upgrade(self->source->client, &self->head);
}
