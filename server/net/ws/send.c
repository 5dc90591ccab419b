/* Everything that is written to a WebSocket. Feed records are never queued: a socket that cannot
 * take them leaves its cursor behind, and catches up later from the log or by a snapshot. */
#include <stddef.h>
#include <string.h>

#include "server/net/workers/pool.h"
#include "server/net/ws/socket.h"

enum {
    CACHE_LINE_BYTES = 64,
    WSI_BYTES = 896, /* about the size of lws's private struct; only a hint */
};

static const struct {
    const char *error;
    int close_code;
} FAILURES[] = {
    [NET_BINARY] = {"binary", 1003},     [NET_MALFORMED] = {"malformed", 1008},
    [NET_FLOODING] = {"flooding", 1008}, [NET_TOO_LARGE] = {"too_large", 1009},
    [NET_BUSY] = {"busy", 1013},         [NET_REPLACED] = {"replaced", 4001},
    [NET_KICKED] = {"kicked", 4003},     [NET_NO_ROOM] = {"no_room", 4004},
    [NET_FULL] = {"full", 4009},
};

static void queue_json(net_socket *self, const cJSON *message) {
    char *text = cJSON_PrintUnformatted(message);
    if (text)
        cc_buffer_append(&self->texts, text, strlen(text) + 1);
    cJSON_free(text);
}

static void queue_error(net_socket *self, const char *code, const char *message) {
    cJSON *error = cJSON_CreateObject();
    cJSON_AddStringToObject(error, "type", "error");
    cJSON_AddStringToObject(error, "code", code);
    cJSON_AddStringToObject(error, "message", message);
    queue_json(self, error);
    cJSON_Delete(error);
}

static void begin_closing(net_socket *self, int code) {
    self->close_code = (uint16_t)code;
    socket_leave_feed(self);
    if (self->client)
        wakeup_in(&self->client->deadline, NET_GOODBYE_MS);
}

static void begin_failing(net_socket *self, net_failure failure, const char *message) {
    queue_error(self, FAILURES[failure].error, message);
    begin_closing(self, FAILURES[failure].close_code);
}

static bool has_news(const net_socket *self) {
    return self->source && feed_has_news(self->source, self->cursor);
}

static bool has_output(const net_socket *self) {
    return self->ping_due || self->texts.size > 0 || self->latest_due || self->unfinished ||
           has_news(self);
}

static budget *budget_of(const net_socket *self) {
    return self->client->server->limiter->memory;
}

static void free_texts(net_socket *self) {
    cc_buffer_free(&self->texts);
    budget_return(budget_of(self), &self->texts_claim);
}

void socket_discard_output(net_socket *self) {
    self->ping_due = false;
    free_texts(self);
    long_message_destroy(self->unfinished);
    self->unfinished = NULL;
}

static bool write_text(net_socket *self) {
    cc_buffer *texts = &self->texts;
    size_t size = strlen(cc_buffer_text(texts));
    bool written = connection_write(self->client, LWS_WRITE_TEXT, (cc_span){texts->bytes, size});
    texts->size -= size + 1;
    memmove(texts->bytes, texts->bytes + size + 1, texts->size);
    if (texts->size == 0)
        free_texts(self);
    return written;
}

static bool write_fragment(net_socket *self) {
    message_fragment next = long_message_next(self->unfinished);
    int kind = lws_write_ws_flags(LWS_WRITE_BINARY, next.is_first, next.is_last);
    bool written = connection_write(self->client, kind, next.bytes);
    if (next.is_last) {
        long_message_destroy(self->unfinished);
        self->unfinished = NULL;
    }
    return written;
}

static bool write_records(net_socket *self, cc_span records) {
    if (records.size <= LONG_MESSAGE_BYTES)
        return connection_write(self->client, LWS_WRITE_BINARY, records);
    self->unfinished = long_message_create(budget_of(self), admission_payer(self->client), records,
                                           self->role->plays ? BUDGET_SMALL : BUDGET_LARGE);
    if (!self->unfinished) {
        self->client->server->counters.refused++;
        begin_failing(self, NET_BUSY, BUDGET_SPENT_MESSAGE);
    }
    return true;
}

static bool write_news(net_socket *self) {
    self->client->server->counters.snapshots_sent +=
        feed_needs_snapshot(self->source, self->cursor);
    cc_span news = feed_read(self->source, &self->cursor);
    return news.size > 0 && write_records(self, news);
}

static bool write_latest(net_socket *self) {
    self->latest_due = false;
    return write_records(self, cc_buffer_span(&self->latest));
}

/* Gives up on the socket, with no close frame. */
static void abandon(net_socket *self) {
    self->close_code = LWS_CLOSE_STATUS_ABNORMAL_CLOSE;
    socket_discard_output(self);
    socket_leave_feed(self);
    connection_drop(self->client);
}

static void write_one(net_socket *self) {
    static const uint8_t PING[] = "?"; /* lws does not report an empty pong */
    bool written;
    if (self->ping_due) {
        self->ping_due = false;
        written = connection_write(self->client, LWS_WRITE_PING, (cc_span){PING, 1});
    } else if (self->unfinished) {
        written = write_fragment(self);
    } else {
        self->client->server->counters.messages_sent++;
        written = self->texts.size > 0                  ? write_text(self)
                  : self->latest_due && !has_news(self) ? write_latest(self)
                                                        : write_news(self);
    }
    if (!written)
        abandon(self);
}

/* The direct write. lws documents lws_write only inside its writable callback, but asking for that
 * takes three epoll_ctl calls a message and doubles the cost of a spectator. Writing from anywhere
 * on the loop's thread keeps the stream intact provided that lws holds no remainder of an earlier
 * write, the socket is not closing, and it is not HTTP/2. `callback_writes` turns it off. */
static void write_directly(net_socket *self) {
    if (self->client->server->config.callback_writes)
        return;
    while (has_output(self) && !lws_partial_buffered(self->client->wsi))
        write_one(self);
}

/* Arranges for what is left to do. Closing waits for the writable callback, so that
 * on_close never runs inside a send. */
static void carry_on(net_socket *self) {
    if (self->source && feed_is_closed(self->source) && !has_output(self))
        begin_failing(self, NET_NO_ROOM, "the room has closed");
    if (!self->awaits_writable && (self->close_code || has_output(self))) {
        self->awaits_writable = true;
        lws_callback_on_writable(self->client->wsi);
    }
}

void socket_pump(net_socket *self) {
    if (!self->client) {
        worker_pump_stand_in(self);
    } else if (!self->awaits_writable) {
        write_directly(self);
        carry_on(self);
    }
}

/* Written raw, because on libuv lws 4.1 hangs up without sending the frame that lws_close_reason
 * asks for. The connection ends when the client answers, or at its deadline. */
static void write_close_frame(net_socket *self) {
    const uint8_t frame[] = {0x88, 2, self->close_code >> 8, self->close_code & 0xff};
    connection_write(self->client, LWS_WRITE_HTTP, (cc_span){frame, sizeof frame});
}

int socket_on_writable(connection *client, cc_span unused) {
    (void)unused;
    net_socket *self = client->socket;
    if (!self || !self->awaits_writable)
        return 0;
    self->awaits_writable = false;
    if (has_output(self)) {
        if (!lws_partial_buffered(client->wsi))
            write_one(self);
    } else if (self->close_code) {
        if (self->close_code != LWS_CLOSE_STATUS_ABNORMAL_CLOSE)
            write_close_frame(self);
        socket_release(client);
        return 0;
    }
    carry_on(self);
    return 0;
}

static net_socket *socket_of(fanout_viewer *viewer) {
    return (net_socket *)((char *)viewer - offsetof(net_socket, viewer));
}

static void prefetch(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)start + at);
}

/* A crowd's sockets have left the cache by their next turn, and waiting for them is a third of what
 * a message costs outside the kernel. Each pointer on the way is fetched a turn before it is read.
 */
static void warm_upcoming(const fanout_viewer *served) {
    fanout_viewer *third = fanout_upcoming(served, 2);
    if (!third)
        return;
    prefetch(socket_of(third), offsetof(net_socket, role));
    prefetch(socket_of(fanout_upcoming(served, 1))->client, 1);
    prefetch(socket_of(fanout_upcoming(served, 0))->client->wsi, WSI_BYTES);
}

void socket_serve_viewer(fanout_viewer *viewer) {
    warm_upcoming(viewer);
    socket_pump(socket_of(viewer));
}

static void serve_player(void *context) {
    socket_pump(context);
}

void socket_leave_feed(net_socket *self) {
    self->source = NULL;
    self->latest_due = false;
    if (self->role->plays)
        feed_unlisten(&self->listener);
    else
        fanout_leave(&self->viewer);
}

void net_follow(net_socket *socket, feed *source) {
    socket_leave_feed(socket);
    if (!source || socket->close_code)
        return;
    socket->joined = true;
    socket->source = source;
    socket->cursor = (feed_cursor){0};
    socket->listener = (feed_listener){.on_flush = serve_player, .context = socket, .urgent = true};
    feed_listen(source, &socket->listener);
    socket_pump(socket);
}

/* False if too much is waiting. */
static bool claim_texts(net_socket *self) {
    size_t claimed = self->texts_claim.bytes, held = self->texts.capacity;
    return self->texts.size <= SOCKET_MAX_QUEUED_BYTES &&
           (held <= claimed ||
            budget_take(budget_of(self), &self->texts_claim, held - claimed, BUDGET_SMALL));
}

static void send_texts(net_socket *self) {
    socket_pump(self);
    if (self->texts.failed || !claim_texts(self)) {
        self->client->server->counters.slow_dropped++;
        abandon(self);
    }
}

void socket_send_texts(net_socket *self, cc_span texts) {
    if (self->close_code)
        return;
    cc_buffer_append(&self->texts, texts.bytes, texts.size);
    send_texts(self);
}

void net_send_json(net_socket *socket, const cJSON *message) {
    if (socket->close_code)
        return;
    queue_json(socket, message);
    send_texts(socket);
}

void net_send_latest(net_socket *socket, cc_span records) {
    if (!socket->source)
        return;
    cc_buffer_clear(&socket->latest);
    cc_buffer_append(&socket->latest, records.bytes, records.size);
    socket->latest_due = !socket->latest.failed;
    socket_pump(socket);
}

void net_refuse(net_socket *socket, const char *message) {
    if (socket->close_code)
        return;
    queue_error(socket, "refused", message);
    send_texts(socket);
}

void net_fail(net_socket *socket, net_failure failure, const char *message) {
    if (socket->close_code)
        return;
    begin_failing(socket, failure, message);
    socket_pump(socket);
}

void socket_close(net_socket *self, int code) {
    if (self->close_code)
        return;
    begin_closing(self, code);
    socket_pump(self);
}

void net_close(net_socket *socket) {
    socket_close(socket, LWS_CLOSE_STATUS_NORMAL);
}
