/* Reads a request, up to handing it over. The parser's hooks only collect and object; whatever
 * may free the exchange waits until the parser has returned. */
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/text.h"
#include "server/net/http/exchange.h"
#include "server/net/ws/socket.h"

enum {
    BODY_MS = 30 * 1000,
    BODY_BYTES_PER_MS = 32, /* a large body is given longer, as if it came this slowly */
    HANDLER_MS = 60 * 1000,
    HANG_UP_CHECK_MS = 250,
};

static bool on_head(void *context) {
    http_exchange *self = context;
    self->last = !self->head.keep_alive || self->source->shown_to_lws;
    self->refusal = exchange_admit(self);
    return !self->refusal.status;
}

static bool on_body(void *context, cc_span piece) {
    http_exchange *self = context;
    if (self->head.chunked)
        self->refusal = exchange_claim_body(self, piece.size);
    if (!self->refusal.status)
        cc_buffer_append(&self->body, piece.bytes, piece.size);
    return !self->refusal.status;
}

static objection find_fault(http_exchange *self) {
    const char *why;
    int status = parser_fault(self->parser, &why);
    if (status) {
        snprintf(self->refusal_text, sizeof self->refusal_text, "cannot read the request: %s", why);
        return (objection){status, self->refusal_text};
    }
    if (self->body.failed)
        return (objection){503, "out of memory"};
    if (self->stage == EXCHANGE_READING_HEAD && self->head_claim.bytes >= NET_MAX_HEADER_BYTES)
        return (objection){self->head.name.bytes ? 431 : 414,
                           "a request's line and headers are at most 16 KiB"};
    return (objection){0};
}

/* Returns how many of the bytes belong to this request. */
static size_t parse(http_exchange *self, cc_span bytes) {
    bool in_head = self->stage == EXCHANGE_READING_HEAD;
    size_t used = parser_feed(self->parser, bytes);
    if (self->refusal.status)
        return used;
    if (in_head && !budget_take(self->memory, &self->head_claim, used, BUDGET_SMALL))
        self->refusal = (objection){503, BUDGET_SPENT_MESSAGE};
    else
        self->refusal = find_fault(self);
    return used;
}

/* A client that has closed only its sending half looks the same as one that has gone. So the first
 * look waits for most answers to be out, and the connection stays and is answered. */
static void check_hang_up(void *context) {
    http_exchange *self = context;
    struct pollfd peer = {.fd = self->source->fd, .events = POLLRDHUP};
    if (poll(&peer, 1, 0) > 0)
        self->request.abandoned = true;
    else
        wakeup_in(&self->hang_up_check, HANG_UP_CHECK_MS);
}

/* Answers what needs no handler. */
static bool answer_at_once(http_exchange *self) {
    bool is_known = self->limits.methods[0] || strcmp(self->request.path, "*") == 0;
    if (head_has_method(&self->head, "OPTIONS") && is_known)
        http_respond(&self->request, &(http_response){.status = 204});
    else if (strcmp(self->request.method, "GET") != 0 && asset_exists(self->request.path))
        http_respond_error(&self->request, 405, "this route takes another method");
    else
        return exchange_serve_asset(self);
    return true;
}

static void hand_over(http_exchange *self) {
    stream *source = self->source;
    net *server = source->client->server;
    if (answer_at_once(self))
        return;
    self->request.body = (cc_span){(const uint8_t *)cc_buffer_text(&self->body), self->body.size};
    self->request.abandoned = server->stopping;
    self->stage = EXCHANGE_WITH_HANDLER;
    wakeup_in(&source->client->deadline, HANDLER_MS);
    wakeup_in(&self->hang_up_check, HANG_UP_CHECK_MS);
    server->config.on_request(server->config.context, &self->request);
    if (source->exchange && source->exchange->stage == EXCHANGE_WITH_HANDLER)
        stream_watch(source, 0);
}

static void await_body(http_exchange *self) {
    connection *client = self->source->client;
    size_t most = self->head.chunked ? self->limits.body_bytes : self->body_claim.bytes;
    wakeup_in(&client->deadline, BODY_MS + (int64_t)(most / BODY_BYTES_PER_MS));
    cc_span go_on = text_span("HTTP/1.1 100 Continue\r\n\r\n");
    bool is_waiting = self->head.minor_version > 0 &&
                      strcasecmp(head_field(&self->head, FIELD_EXPECT), "100-continue") == 0;
    if (is_waiting && stream_write(self->source, go_on) != (ssize_t)go_on.size)
        connection_drop(client);
}

static void upgrade(http_exchange *self, size_t unconsumed) {
    cc_buffer request = {0};
    socket_write_upgrade(&self->head, &request);
    if (request.failed)
        connection_drop(self->source->client);
    else
        stream_upgrade(self->source, unconsumed, cc_buffer_span(&request));
    cc_buffer_free(&request);
}

static bool may_become_socket(const http_exchange *self) {
    const cc_buffer *target = &self->head.target;
    size_t known = target->size < strlen(SOCKET_PATH) ? target->size : strlen(SOCKET_PATH);
    return self->stage == EXCHANGE_READING_HEAD && head_has_method(&self->head, "GET") &&
           strncmp(cc_buffer_text(target), SOCKET_PATH, known) == 0;
}

static void take(http_exchange *self, cc_span bytes) {
    stream *source = self->source;
    bool had_head = self->stage != EXCHANGE_READING_HEAD;
    size_t used = parse(self, bytes);
    if (self->refusal.status) {
        self->last = true;
        http_respond_error(&self->request, self->refusal.status, self->refusal.message);
    } else if (self->stage == EXCHANGE_UPGRADING) {
        upgrade(self, used);
    } else if (source->tls && may_become_socket(self)) {
        stream_show_to_lws(source);
    } else {
        stream_consume(source, used);
        stream_watch(source, UV_READABLE);
        if (parser_is_complete(self->parser))
            hand_over(self);
        else if (!had_head && self->stage == EXCHANGE_READING_BODY)
            await_body(self);
    }
}

static http_exchange *begin(stream *source) {
    http_exchange *self = calloc(1, sizeof *self);
    if (self)
        self->parser = parser_create(&self->head, (request_hooks){on_head, on_body, self});
    if (!self || !self->parser) {
        free(self);
        return NULL;
    }
    const net *server = source->client->server;
    self->source = source;
    self->memory = budget_hold(server->limiter->memory);
    self->head_claim.payer = admission_payer(source->client);
    wakeup_init(&self->hang_up_check, server->clock, check_hang_up, self);
    source->exchange = self;
    return self;
}

void exchange_read(stream *source) {
    _Static_assert((int)NET_MAX_HEADER_BYTES <= (int)STREAM_RECORD_BYTES, "a head fits one peek");
    http_exchange *self = source->exchange;
    uint8_t bytes[STREAM_RECORD_BYTES];
    size_t most = self && self->stage != EXCHANGE_READING_HEAD
                      ? sizeof bytes
                      : NET_MAX_HEADER_BYTES - (self ? self->head_claim.bytes : 0);
    ssize_t size = stream_peek(source, bytes, most);
    if (size > 0 && !self)
        self = begin(source);
    if (size > 0 && self)
        take(self, (cc_span){bytes, (size_t)size});
    else if (size != 0)
        connection_drop(source->client);
}

void exchange_abandon(stream *source) {
    http_exchange *self = source->exchange;
    if (!self)
        return;
    source->exchange = NULL;
    self->source = NULL;
    self->request.abandoned = true;
    wakeup_cancel(&self->hang_up_check);
    if (self->stage != EXCHANGE_WITH_HANDLER)
        exchange_free(self);
}

void exchange_free(http_exchange *self) {
    parser_destroy(self->parser);
    head_free(&self->head);
    cc_buffer_free(&self->body);
    cc_buffer_free(&self->opening);
    budget_return(self->memory, &self->head_claim);
    budget_return(self->memory, &self->body_claim);
    budget_unshare(self->memory, self->answer);
    budget_release(self->memory);
    free(self);
}
