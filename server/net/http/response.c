/* Builds an answer, and writes it a chunk at a time. */
#include <ctype.h>
#include <poll.h>
#include <string.h>

#include "server/net/http/exchange.h"

enum { CHUNK_BYTES = 32 * 1024, STALL_MS = 30 * 1000, STALL_CHECK_MS = 250 };

/* No frame-ancestors: any site may embed a game. */
static const char DOCUMENT_HEADERS[] =
    "Content-Security-Policy: default-src 'self'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'\r\n"
    "Referrer-Policy: no-referrer\r\n";

static const struct {
    int status;
    const char *phrase;
} PHRASES[] = {
    {200, "OK"},
    {201, "Created"},
    {204, "No Content"},
    {304, "Not Modified"},
    {400, "Bad Request"},
    {401, "Unauthorized"},
    {403, "Forbidden"},
    {404, "Not Found"},
    {405, "Method Not Allowed"},
    {409, "Conflict"},
    {411, "Length Required"},
    {413, "Content Too Large"},
    {429, "Too Many Requests"},
    {500, "Internal Server Error"},
    {503, "Service Unavailable"},
};

static const char *const CACHE_CONTROLS[] = {
    [HTTP_CACHE_NEVER] = "no-store",
    [HTTP_CACHE_DAY] = "max-age=86400",
};

static void begin_head(cc_buffer *head, int status) {
    const char *phrase = "";
    for (size_t i = 0; i < CC_COUNT_OF(PHRASES); i++) {
        if (PHRASES[i].status == status)
            phrase = PHRASES[i].phrase;
    }
    cc_buffer_printf(head, "HTTP/1.1 %d %s\r\nX-Content-Type-Options: nosniff\r\n", status, phrase);
}

/* A policy does nothing on scripts and styles, which are most of a page's requests. */
static void describe_body(cc_buffer *head, const char *type, size_t size) {
    bool is_document = !strstr(type, "text/javascript") && !strstr(type, "text/css");
    cc_buffer_printf(head, "Content-Type: %s\r\nContent-Length: %zu\r\n%s", type, size,
                     is_document ? DOCUMENT_HEADERS : "");
}

static void end_head(cc_buffer *head, bool last) {
    cc_buffer_printf(head, "%s\r\n", last ? "Connection: close\r\n" : "");
}

static void add_filename(cc_buffer *head, const char *filename) {
    cc_buffer_printf(head, "Content-Disposition: attachment; filename=\"");
    for (const unsigned char *c = (const unsigned char *)filename; *c; c++)
        cc_buffer_byte(head, isalnum(*c) || strchr(".- ", *c) ? *c : '_');
    cc_buffer_printf(head, "\"\r\n");
}

static void print_error(cc_buffer *out, const char *message) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "error", message);
    char *text = cJSON_PrintUnformatted(object);
    cc_buffer_printf(out, "%s", text ? text : "{}");
    cJSON_free(text);
    cJSON_Delete(object);
}

void exchange_begin(http_exchange *self, int status) {
    begin_head(&self->head, status);
}

/* True if lws holds input that it has yet to parse. It does not say on which connection. */
static bool is_read_ahead(const http_exchange *self) {
    return lws_service_adjust_timeout(self->client->server->lws, 1, 0) == 0;
}

/* lws writes only with input on, and then spins on any that it is not ready to read. So a client
 * may send ahead or read slowly, but not both. */
static void check_stall(void *context) {
    http_exchange *self = context;
    struct pollfd input = {.fd = lws_get_socket_fd(self->client->wsi), .events = POLLIN};
    bool sent_ahead = poll(&input, 1, 0) > 0 || (self->last && is_read_ahead(self));
    if (sent_ahead && lws_send_pipe_choked(self->client->wsi))
        connection_drop(self->client);
    else
        wakeup_in(&self->stall_check, STALL_CHECK_MS);
}

static void await_writable(http_exchange *self) {
    wakeup_in(&self->client->deadline, STALL_MS);
    wakeup_in(&self->stall_check, STALL_CHECK_MS);
    lws_callback_on_writable(self->client->wsi);
}

void exchange_send(http_exchange *self, const char *content_type, cc_span body) {
    if (content_type)
        describe_body(&self->head, content_type, body.size);
    self->unsent = self->head_only || !content_type ? (cc_span){0} : body;
    self->sending = true;
    wakeup_init(&self->stall_check, self->client->server->clock, check_stall, self);
    lws_rx_flow_control(self->client->wsi, 1);
    await_writable(self);
}

static void send_answer(const letter *mail) {
    http_exchange *self = mail->to;
    self->with_handler = false;
    wakeup_cancel(&self->hang_up_check);
    if (!self->client)
        exchange_free(self);
    else if (self->answer)
        exchange_send(self, mail->text, shared_bytes_span(self->answer));
    else
        connection_drop(self->client);
}

/* It may be on another thread than the client, and so touches only `head` and `answer`. */
void http_respond(http_request *request, const http_response *response) {
    if (request->respond) {
        request->respond(request, response);
        return;
    }
    http_exchange *self = (http_exchange *)request;
    exchange_begin(self, response->status);
    cc_buffer_printf(&self->head, "Cache-Control: %s\r\n", CACHE_CONTROLS[response->cache]);
    if (response->filename)
        add_filename(&self->head, response->filename);
    self->answer =
        response->shared ? shared_bytes_hold(response->shared) : shared_bytes_copy(response->body);
    const char *type = response->content_type ? response->content_type : "text/plain";
    letter ready = {.open = send_answer, .to = self, .text = response->status == 204 ? NULL : type};
    if (self->forwarder)
        mailbox_post(&self->forwarder->inbox, ready);
    else
        send_answer(&ready);
}

void http_respond_error(http_request *request, int status, const char *message) {
    cc_buffer body = {0};
    print_error(&body, message);
    http_respond(request, &(http_response){.status = status,
                                           .content_type = "application/json",
                                           .body = cc_buffer_span(&body)});
    cc_buffer_free(&body);
}

void exchange_refuse_upgrade(connection *client, int status, const char *message) {
    cc_buffer head = {0}, body = {0};
    print_error(&body, message);
    begin_head(&head, status);
    describe_body(&head, "application/json", body.size);
    end_head(&head, true);
    connection_write(client, LWS_WRITE_HTTP_HEADERS, cc_buffer_span(&head), cc_buffer_span(&body));
    cc_buffer_free(&head);
    cc_buffer_free(&body);
}

/* lws 4.1 loops for ever on a request with a body that it read ahead, so a connection that may
 * have been read ahead takes no further request. Clients then repeat it on a new one. */
static void bar_pipelining(http_exchange *self) {
    if (is_read_ahead(self))
        self->last = true;
}

static int finish(http_exchange *self) {
    connection *client = self->client;
    self->sending = false;
    wakeup_cancel(&self->stall_check);
    if (self->last) {
        /* To close with bytes unread would reset the connection, and could lose the answer. So lws
         * discards the rest, while the exchange stays to bar any further request. */
        wakeup_in(&client->deadline, NET_GOODBYE_MS);
    } else {
        exchange_abandon(client);
        wakeup_in(&client->deadline, NET_REQUEST_MS);
    }
    return client->server->stopping || lws_http_transaction_completed(client->wsi) ? -1 : 0;
}

static bool write_chunk(http_exchange *self) {
    bool final = self->unsent.size <= CHUNK_BYTES;
    cc_span chunk = {self->unsent.bytes, final ? self->unsent.size : CHUNK_BYTES};
    bool written = !self->head.failed &&
                   connection_write(self->client, final ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP,
                                    cc_buffer_span(&self->head), chunk);
    cc_buffer_clear(&self->head);
    self->unsent =
        final ? (cc_span){0} : (cc_span){chunk.bytes + chunk.size, self->unsent.size - chunk.size};
    return written;
}

int exchange_on_writable(connection *client, cc_span unused) {
    (void)unused;
    http_exchange *self = client->exchange;
    if (client->dropped)
        return -1;
    if (!self || !self->sending)
        return 0;
    bar_pipelining(self);
    if (self->head.size > 0)
        end_head(&self->head, self->last);
    if (self->head.size + self->unsent.size > 0 && !write_chunk(self))
        return -1;
    if (self->unsent.size == 0 && !lws_partial_buffered(client->wsi))
        return finish(self);
    await_writable(self);
    return 0;
}
