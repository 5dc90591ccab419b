/* Builds an answer, and writes it a chunk at a time. */
#include <ctype.h>
#include <string.h>
#include <time.h>

#include "server/base/assets/assets.h"
#include "server/net/http/exchange.h"

enum { CHUNK_BYTES = 64 * 1024, OPENING_BODY_BYTES = 4096, STALL_MS = 30 * 1000 };

/* No frame-ancestors: any site may embed a game. */
static const char POLICY[] = "default-src 'self'; img-src 'self' data: blob:; media-src blob:; "
                             "object-src 'none'; base-uri 'none'; form-action 'self'";

/* What a status must or should come with. */
static const struct {
    int status;
    const char *lines;
} STATUS_HEADERS[] = {
    {401, "WWW-Authenticate: Bearer realm=\"cavecast\"\r\n"},
    {415, "Accept-Encoding: identity\r\n"},
    {426, "Upgrade: websocket\r\nConnection: Upgrade\r\n"},
};

static const char *const CACHE_CONTROLS[] = {
    [HTTP_CACHE_NEVER] = "no-store",
    [HTTP_CACHE_DAY] = "max-age=86400",
    [HTTP_CACHE_REVALIDATE] = "no-cache",
};

static void add_date(cc_buffer *head) {
    char date[32];
    struct tm parts;
    strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S GMT",
             gmtime_r(&(time_t){time(NULL)}, &parts));
    cc_buffer_printf(head, "Date: %s\r\n", date);
}

/* A policy does nothing on scripts and styles, which are most of a page's requests. */
static void describe_body(cc_buffer *head, const char *type, size_t size) {
    bool is_document = !strstr(type, "text/javascript") && !strstr(type, "text/css");
    cc_buffer_printf(head, "Content-Type: %s\r\nContent-Length: %zu\r\n", type, size);
    if (!is_document)
        return;
    cc_buffer_printf(head, "Referrer-Policy: no-referrer\r\nContent-Security-Policy: %s", POLICY);
    if (strstr(type, "text/html"))
        cc_buffer_printf(head, "; script-src 'self' %s", INLINE_SCRIPT_SOURCE);
    cc_buffer_printf(head, "\r\n");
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
    cc_buffer *head = &self->opening;
    cc_buffer_printf(head, "HTTP/1.1 %d %s\r\nX-Content-Type-Options: nosniff\r\n", status,
                     http_status_phrase(status));
    add_date(head);
    for (size_t i = 0; i < CC_COUNT_OF(STATUS_HEADERS); i++) {
        if (STATUS_HEADERS[i].status == status)
            cc_buffer_printf(head, "%s", STATUS_HEADERS[i].lines);
    }
    /* A browser refuses this wildcard to a request with credentials. */
    if (self->limits.any_origin)
        cc_buffer_printf(head, "Access-Control-Allow-Origin: *\r\n");
    if (self->limits.methods[0] && (status == 405 || head_has_method(&self->head, "OPTIONS")))
        cc_buffer_printf(head, "Allow: %s, OPTIONS\r\n", self->limits.methods);
}

static void finish(http_exchange *self) {
    stream *source = self->source;
    connection *client = source->client;
    bool last = self->last;
    exchange_abandon(source);
    wakeup_in(&client->deadline, last ? NET_GOODBYE_MS : NET_REQUEST_MS);
    if (client->server->stopping)
        connection_drop(client);
    else if (last)
        stream_end_output(source);
    else
        stream_watch(source, UV_READABLE);
}

/* False if the connection has ended. */
static bool write_chunk(http_exchange *self, cc_span *unsent) {
    cc_span chunk = {unsent->bytes, unsent->size < CHUNK_BYTES ? unsent->size : CHUNK_BYTES};
    ssize_t sent = chunk.size > 0 ? stream_write(self->source, chunk) : 0;
    if (sent > 0)
        *unsent = (cc_span){unsent->bytes + sent, unsent->size - (size_t)sent};
    return sent >= 0;
}

/* One chunk a turn of the loop, so that a fast reader of a large answer holds up no tick. */
void exchange_write(http_exchange *self) {
    connection *client = self->source->client;
    cc_span *opening = &self->unsent[0], *rest = &self->unsent[1];
    if (!write_chunk(self, opening) || (opening->size == 0 && !write_chunk(self, rest))) {
        connection_drop(client);
    } else if (opening->size + rest->size == 0) {
        finish(self);
    } else {
        wakeup_in(&client->deadline, STALL_MS);
        stream_watch(self->source, UV_WRITABLE);
    }
}

/* HTTP/1.0 closes unless it is told otherwise, and HTTP/1.1 stays. */
static const char *connection_line(const http_exchange *self) {
    if (self->last)
        return "Connection: close\r\n";
    return self->head.minor_version == 0 ? "Connection: keep-alive\r\n" : "";
}

/* A small answer goes with its head, in one packet. */
void exchange_send(http_exchange *self, const char *content_type, cc_span body) {
    connection *client = self->source->client;
    self->stage = EXCHANGE_SENDING;
    self->last |= client->server->stopping;
    if (content_type)
        describe_body(&self->opening, content_type, body.size);
    cc_buffer_printf(&self->opening, "%s\r\n", connection_line(self));
    bool has_body = content_type && !head_has_method(&self->head, "HEAD");
    if (has_body && body.size <= OPENING_BODY_BYTES)
        cc_buffer_append(&self->opening, body.bytes, body.size);
    else if (has_body)
        self->unsent[1] = body;
    self->unsent[0] = cc_buffer_span(&self->opening);
    if (self->opening.failed || client->dropped)
        connection_drop(client);
    else
        exchange_write(self);
}

static void send_answer(const letter *mail) {
    http_exchange *self = mail->to;
    if (!self->source) {
        exchange_free(self);
        return;
    }
    wakeup_cancel(&self->hang_up_check);
    cc_buffer_free(&self->body);
    budget_return(self->memory, &self->body_claim);
    self->opening.failed |= !self->answer;
    exchange_send(self, mail->text, self->answer ? budget_copy_span(self->answer) : (cc_span){0});
}

/* A request that only read can be made again. Any other may have changed something. */
static budget_rank rank_of(const http_exchange *self, const http_response *response) {
    if (response->status >= 400 || strcmp(self->request.method, "GET") != 0)
        return BUDGET_OWED;
    return budget_rank_of_size(http_response_body(response).size);
}

/* It may be on another thread than the client, and so touches only `opening` and `answer`. */
void exchange_respond(http_exchange *self, const http_response *response, const char *lines) {
    budget_rank rank = rank_of(self, response);
    self->answer = budget_share(self->memory, self->body_claim.payer, http_response_body(response),
                                response->shared, rank);
    if (!self->answer && rank != BUDGET_OWED) {
        http_respond_error(&self->request, 503, BUDGET_SPENT_MESSAGE);
        return;
    }
    exchange_begin(self, response->status);
    cc_buffer_printf(&self->opening, "Cache-Control: %s\r\n%s", CACHE_CONTROLS[response->cache],
                     lines);
    if (response->cookie)
        cc_buffer_printf(&self->opening, "Set-Cookie: %s\r\n", response->cookie);
    if (response->filename)
        add_filename(&self->opening, response->filename);
    const char *type = response->content_type ? response->content_type : "text/plain";
    bool has_body = response->status != 204 && response->status != 304;
    letter ready = {.open = send_answer, .to = self, .text = has_body ? type : NULL};
    if (self->forwarder)
        mailbox_post(&self->forwarder->inbox, ready);
    else
        send_answer(&ready);
}

void http_respond(http_request *request, const http_response *response) {
    if (request->respond)
        request->respond(request, response);
    else if (response->cache == HTTP_CACHE_REVALIDATE && response->status == 200)
        exchange_respond_with_tag((http_exchange *)request, response);
    else
        exchange_respond((http_exchange *)request, response, "");
}

void http_respond_error(http_request *request, int status, const char *message) {
    cc_buffer body = {0};
    print_error(&body, message);
    http_respond(request, &(http_response){.status = status,
                                           .content_type = "application/json",
                                           .body = cc_buffer_span(&body)});
    cc_buffer_free(&body);
}
