/* Reads a request, up to handing it over. */
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/number.h"
#include "server/net/http/exchange.h"
#include "server/net/limits/admission.h"

enum { BODY_MS = 30 * 1000, HANDLER_MS = 60 * 1000, HANG_UP_CHECK_MS = 250 };

/* lws files the path under a different header for each method. */
typedef struct {
    enum lws_token_indexes path;
    const char *name;
    bool has_body;
} http_method;

static const http_method METHODS[] = {
    {WSI_TOKEN_GET_URI, "GET", false},    {WSI_TOKEN_HEAD_URI, "GET", false},
    {WSI_TOKEN_POST_URI, "POST", true},   {WSI_TOKEN_PUT_URI, "PUT", true},
    {WSI_TOKEN_PATCH_URI, "PATCH", true}, {WSI_TOKEN_DELETE_URI, "DELETE", false},
};

static bool has_header(const connection *client, enum lws_token_indexes name) {
    return lws_hdr_total_length(client->wsi, name) > 0;
}

static const http_method *find_method(const connection *client) {
    for (size_t i = 0; i < CC_COUNT_OF(METHODS); i++) {
        if (has_header(client, METHODS[i].path))
            return &METHODS[i];
    }
    return NULL;
}

static const char *bearer_token(const char *authorization) {
    static const char SCHEME[] = "Bearer ";
    if (strncasecmp(authorization, SCHEME, strlen(SCHEME)) != 0)
        return NULL;
    const char *token = authorization + strlen(SCHEME);
    return token + strspn(token, " ");
}

static void describe_request(http_exchange *self, const http_method *method) {
    const connection *client = self->client;
    self->head_only = method->path == WSI_TOKEN_HEAD_URI;
    self->request = (http_request){
        .method = method->name,
        .path = connection_header(client, method->path, &self->path),
        .query = connection_query(client),
        .token = bearer_token(
            connection_header(client, WSI_TOKEN_HTTP_AUTHORIZATION, &self->authorization)),
        .address = self->address,
    };
}

static bool refuse(http_exchange *self, int status, const char *message) {
    self->last = true;
    http_respond_error(&self->request, status, message);
    return false;
}

static bool admit(http_exchange *self) {
    const http_request *request = &self->request;
    objection against =
        admission_check(self->client, request->token || strcmp(request->method, "GET") != 0);
    const net_config *config = &self->client->server->config;
    if (!against.status && config->limits_of)
        against = admission_check_rate(self->client,
                                       config->limits_of(request->method, request->path).rate);
    address_format(&self->client->address, self->address);
    return !against.status || refuse(self, against.status, against.message);
}

/* lws does not decode a chunked body, and would wait for ever for one of unknown length. */
static bool accept_body(http_exchange *self, const http_method *method) {
    const connection *client = self->client;
    bool has_length = has_header(client, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    if (has_header(client, WSI_TOKEN_HTTP_TRANSFER_ENCODING) || (method->has_body && !has_length))
        return refuse(self, 411, "the request needs a Content-Length");
    int64_t length = 0;
    cc_buffer text = {0};
    bool valid =
        !has_length || number_parse(connection_header(client, WSI_TOKEN_HTTP_CONTENT_LENGTH, &text),
                                    0, INT64_MAX, &length);
    cc_buffer_free(&text);
    if (!valid)
        return refuse(self, 400, "the Content-Length is not a number");
    if (length > HTTP_MAX_BODY_BYTES)
        return refuse(self, 413, "the body is over the limit of 1 MiB");
    self->body_missing = (size_t)length;
    return true;
}

/* lws is not reading, and so cannot tell. A client that has closed only its sending half looks the
 * same, which is why the connection stays and is answered. */
static void check_hang_up(void *context) {
    http_exchange *self = context;
    struct pollfd peer = {.fd = lws_get_socket_fd(self->client->wsi), .events = POLLRDHUP};
    if (poll(&peer, 1, 0) > 0)
        self->request.abandoned = true;
    else
        wakeup_in(&self->hang_up_check, HANG_UP_CHECK_MS);
}

static void hand_over(http_exchange *self) {
    const net_config *config = &self->client->server->config;
    if (self->body.failed || self->path.failed || self->request.query.pairs.failed) {
        http_respond_error(&self->request, 503, "out of memory");
        return;
    }
    if (exchange_serve_asset(self))
        return;
    self->request.body = (cc_span){(const uint8_t *)cc_buffer_text(&self->body), self->body.size};
    self->with_handler = true;
    /* lws reads nothing more until the answer is out, and would spin on whatever arrives. */
    lws_rx_flow_control(self->client->wsi, 0);
    wakeup_in(&self->client->deadline, HANDLER_MS);
    wakeup_in(&self->hang_up_check, HANG_UP_CHECK_MS);
    self->request.abandoned = self->client->server->stopping;
    config->on_request(config->context, &self->request);
}

static void await_body(connection *client) {
    static const char CONTINUE[] = "HTTP/1.1 100 Continue\r\n\r\n";
    wakeup_in(&client->deadline, BODY_MS);
    if (has_header(client, WSI_TOKEN_HTTP_EXPECT))
        connection_write(client, LWS_WRITE_HTTP_HEADERS,
                         (cc_span){(const uint8_t *)CONTINUE, strlen(CONTINUE)}, (cc_span){0});
}

int exchange_on_request(connection *client, cc_span path) {
    (void)path;
    http_exchange *self = client->exchange ? NULL : calloc(1, sizeof *self);
    if (!self)
        return -1;
    self->client = client;
    client->exchange = self;
    wakeup_init(&self->hang_up_check, client->server->clock, check_hang_up, self);
    client->server->counters.http_requests++;

    const http_method *method = find_method(client);
    if (!method) {
        refuse(self, 405, "that method is not supported");
        return 0;
    }
    describe_request(self, method);
    if (!admit(self) || !accept_body(self, method))
        return 0;
    if (self->body_missing > 0)
        await_body(client);
    else
        hand_over(self);
    return 0;
}

int exchange_on_body(connection *client, cc_span piece) {
    http_exchange *self = client->exchange;
    if (!self || self->body_missing == 0) /* the body of a refused request */
        return 0;
    size_t size = piece.size < self->body_missing ? piece.size : self->body_missing;
    cc_buffer_append(&self->body, piece.bytes, size);
    self->body_missing -= size;
    if (self->body_missing == 0)
        hand_over(self);
    return 0;
}

void exchange_abandon(connection *client) {
    http_exchange *self = client->exchange;
    if (!self)
        return;
    client->exchange = NULL;
    self->client = NULL;
    self->request.abandoned = true;
    wakeup_cancel(&self->hang_up_check);
    wakeup_cancel(&self->stall_check);
    if (!self->with_handler)
        exchange_free(self);
}

void exchange_free(http_exchange *self) {
    cc_buffer_free(&self->request.query.pairs);
    cc_buffer_free(&self->path);
    cc_buffer_free(&self->authorization);
    cc_buffer_free(&self->body);
    cc_buffer_free(&self->head);
    shared_bytes_release(self->answer);
    free(self);
}
