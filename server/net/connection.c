#include "server/net/connection.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/net/http/exchange.h"
#include "server/net/limits/admission.h"
#include "server/net/ws/socket.h"

static void on_deadline(void *context) {
    connection *self = context;
    if (self->socket && !self->socket->close_code)
        socket_check_liveness(self->socket);
    else
        connection_drop(self);
}

static void forget(net *server, connection *self) {
    if (self)
        admission_leave(self);
    free(self);
    server->limiter->connections--;
    net_pace_listener(server);
}

void connection_adopt(net *server, int fd) {
    connection *self = calloc(1, sizeof *self);
    if (self)
        self->server = server;
    bool is_welcome = self && admission_enter(self, fd);
    if (!is_welcome)
        close(fd);
    if (is_welcome && stream_open(self, fd)) {
        wakeup_init(&self->deadline, server->clock, on_deadline, self);
        wakeup_in(&self->deadline, NET_REQUEST_MS);
        LIST_INSERT_HEAD(&server->connections, self, link);
        server->counters.accepted++;
        server->counters.connections++;
    } else {
        server->counters.refused++;
        forget(server, self);
    }
    net_let_ticks_run(server);
}

/* Or the kernel would keep whatever the client has not read. */
static void discard_unsent(int fd) {
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1}, sizeof(struct linger));
}

/* An answer that the kernel has taken whole is still delivered. */
static void drop_stream(stream *http) {
    if (http->exchange && http->exchange->stage == EXCHANGE_SENDING)
        discard_unsent(http->fd);
    stream_close(http);
}

/* lws sees a hang-up and closes in its own time, which unlike its kill timeouts needs none of its
 * timers. */
static void drop_socket(const connection *self) {
    int fd = lws_get_socket_fd(self->wsi);
    discard_unsent(fd);
    shutdown(fd, SHUT_RDWR);
}

void connection_drop(connection *self) {
    self->dropped = true;
    if (self->stream && !self->socket)
        drop_stream(self->stream);
    else
        drop_socket(self);
}

void connection_stop(connection *self) {
    http_exchange *exchange = self->stream ? self->stream->exchange : NULL;
    if (self->socket)
        socket_close(self->socket, LWS_CLOSE_STATUS_GOINGAWAY);
    else if (exchange && exchange->stage != EXCHANGE_READING_HEAD)
        exchange->request.abandoned = true;
    else if (self->stream)
        connection_drop(self);
    else
        shutdown(lws_get_socket_fd(self->wsi), SHUT_RDWR);
}

void connection_free(connection *self) {
    if (self->stream)
        stream_detach(self->stream);
    socket_release(self);
    wakeup_cancel(&self->deadline);
    if (self->wsi)
        lws_set_opaque_user_data(self->wsi, NULL);
    LIST_REMOVE(self, link);
    net *server = self->server;
    forget(server, self);
    if (--server->counters.connections == 0 && server->stop.pending)
        wakeup_in(&server->stop, 0);
}

/* lws puts a frame's header in front of the bytes it is given, so it never gets the originals. */
bool connection_write(connection *self, enum lws_write_protocol kind, cc_span bytes) {
    static const uint8_t HEADER_ROOM[LWS_PRE];
    cc_buffer *frame = &self->server->frame;
    cc_buffer_clear(frame);
    cc_buffer_append(frame, HEADER_ROOM, LWS_PRE);
    cc_buffer_append(frame, bytes.bytes, bytes.size);
    size_t size = bytes.size;
    if (frame->failed || lws_write(self->wsi, frame->bytes + LWS_PRE, size, kind) < (int)size) {
        connection_drop(self);
        return false;
    }
    self->server->counters.bytes_sent += (int64_t)size;
    return true;
}

/* Each returns what lws expects: 0 to go on, -1 to close. */
typedef int event_handler(connection *self, cc_span data);

static int on_socket_gone(connection *self, cc_span data) {
    (void)data;
    socket_release(self);
    return 0;
}

/* lws echoes the client's close frame, unless that is already the answer to ours. */
static int on_close_frame(connection *self, cc_span data) {
    return self->socket ? on_socket_gone(self, data) : -1;
}

/* lws may open only a socket that was admitted, whatever it has made of the request itself. */
static int on_upgrade(connection *self, cc_span protocol) {
    const http_exchange *exchange = self->stream ? self->stream->exchange : NULL;
    bool is_admitted =
        exchange && exchange->stage == EXCHANGE_UPGRADING && !exchange->refusal.status;
    return is_admitted && strcasecmp((const char *)protocol.bytes, "websocket") == 0 ? 0 : -1;
}

static int on_open(connection *self, cc_span data) {
    (void)data;
    return socket_open(self, &self->stream->exchange->head) ? 0 : -1;
}

static int on_misread_upgrade(connection *self, cc_span data) {
    (void)self, (void)data;
    return -1;
}

static int on_destroyed(connection *self, cc_span data) {
    (void)data;
    connection_free(self);
    return 0;
}

static event_handler *const HANDLERS[] = {
    [LWS_CALLBACK_HTTP] = on_misread_upgrade,
    [LWS_CALLBACK_HTTP_CONFIRM_UPGRADE] = on_upgrade,
    [LWS_CALLBACK_ESTABLISHED] = on_open,
    [LWS_CALLBACK_RECEIVE] = socket_on_data,
    [LWS_CALLBACK_RECEIVE_PONG] = socket_on_pong,
    [LWS_CALLBACK_SERVER_WRITEABLE] = socket_on_writable,
    /* CLOSED can come seconds after these two, and nothing may be written in between. */
    [LWS_CALLBACK_WS_PEER_INITIATED_CLOSE] = on_close_frame,
    [LWS_CALLBACK_WS_SERVER_DROP_PROTOCOL] = on_socket_gone,
    [LWS_CALLBACK_CLOSED] = on_socket_gone,
    [LWS_CALLBACK_WSI_DESTROY] = on_destroyed,
};

/* The events that come before lws knows of a connection of ours. */
static void on_other_event(struct lws *wsi, enum lws_callback_reasons reason, void *user) {
    if (reason == LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED) {
        const net *server = lws_context_user(lws_get_context(wsi));
        lws_set_opaque_user_data(wsi, server->adopting);
        if (server->adopting)
            server->adopting->wsi = wsi;
    } else if (reason == LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS) {
        const net *server = lws_context_user(lws_get_context(wsi));
        tls_identity_serve(server->tls, user);
    }
}

int connection_on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                        size_t size) {
    event_handler *handler = reason < CC_COUNT_OF(HANDLERS) ? HANDLERS[reason] : NULL;
    connection *self = handler ? lws_get_opaque_user_data(wsi) : NULL;
    if (!self) {
        on_other_event(wsi, reason, user);
        return 0;
    }
    const net *server = self->server;
    bool is_opening = self->stream != NULL; /* a wakeup would find it half handed over */
    int verdict = handler(self, (cc_span){in, size});
    if (!is_opening)
        net_let_ticks_run(server);
    return verdict;
}
