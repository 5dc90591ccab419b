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

/* When a crowd comes, talks or leaves, libuv reports all of it in one turn, which would hold up
 * every game. A stop must wait, because it destroys the lws context; and with no connection left,
 * one that a wakeup began here would finish here too. */
static void let_ticks_run(const net *server) {
    if (!server->stopping && !LIST_EMPTY(&server->connections))
        scheduler_run_due(server->clock);
}

/* Either way, the socket is no longer the caller's to close. */
static bool give_to_lws(net *server, connection *self, int fd) {
    if (self)
        self->server = server;
    if (!self || !admission_enter(self, fd)) {
        close(fd);
        return false;
    }
    self->wsi = lws_adopt_socket_vhost(server->vhost, fd);
    return self->wsi != NULL;
}

void connection_adopt(net *server, int fd) {
    connection *self = calloc(1, sizeof *self);
    if (give_to_lws(server, self, fd)) {
        lws_set_opaque_user_data(self->wsi, self);
        /* We keep the deadline. Those of lws are in a sorted list, slow if many clients stall. */
        lws_set_timeout(self->wsi, NO_PENDING_TIMEOUT, 0);
        wakeup_init(&self->deadline, server->clock, on_deadline, self);
        wakeup_in(&self->deadline, NET_REQUEST_MS);
        LIST_INSERT_HEAD(&server->connections, self, link);
        server->counters.accepted++;
        server->counters.connections++;
    } else {
        server->counters.refused++;
        forget(server, self);
    }
    let_ticks_run(server);
}

/* lws sees a hang-up and closes in its own time, which unlike its kill timeouts needs none of its
 * timers. Without the zero linger, the kernel would keep whatever the client has not read. */
void connection_drop(connection *self) {
    int fd = lws_get_socket_fd(self->wsi);
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1}, sizeof(struct linger));
    shutdown(fd, SHUT_RDWR);
    self->dropped = true;
    if (self->exchange) { /* lws is not reading, and so would not see it */
        lws_rx_flow_control(self->wsi, 1);
        lws_callback_on_writable(self->wsi);
    }
}

void connection_free(connection *self) {
    exchange_abandon(self);
    socket_release(self);
    wakeup_cancel(&self->deadline);
    lws_set_opaque_user_data(self->wsi, NULL);
    LIST_REMOVE(self, link);
    net *server = self->server;
    forget(server, self);
    if (--server->counters.connections == 0 && server->stop.pending)
        wakeup_in(&server->stop, 0);
}

/* lws puts a frame's header in front of the bytes it is given, so it never gets the originals. */
bool connection_write(connection *self, enum lws_write_protocol kind, cc_span first,
                      cc_span second) {
    static const uint8_t HEADER_ROOM[LWS_PRE];
    cc_buffer *frame = &self->server->frame;
    cc_buffer_clear(frame);
    cc_buffer_append(frame, HEADER_ROOM, LWS_PRE);
    cc_buffer_append(frame, first.bytes, first.size);
    cc_buffer_append(frame, second.bytes, second.size);
    size_t size = first.size + second.size;
    if (frame->failed || lws_write(self->wsi, frame->bytes + LWS_PRE, size, kind) < (int)size) {
        connection_drop(self);
        return false;
    }
    self->server->counters.bytes_sent += (int64_t)size;
    return true;
}

const char *connection_header(const connection *self, enum lws_token_indexes name,
                              cc_buffer *into) {
    cc_buffer_clear(into);
    int length = lws_hdr_total_length(self->wsi, name);
    if (length > 0 && cc_buffer_reserve(into, (size_t)length + 1) &&
        lws_hdr_copy(self->wsi, (char *)into->bytes, length + 2, name) > 0)
        into->size = strlen(cc_buffer_text(into));
    return cc_buffer_text(into);
}

net_query connection_query(const connection *self) {
    net_query query = {0};
    char pair[NET_MAX_HEADER_BYTES];
    for (int i = 0;
         lws_hdr_copy_fragment(self->wsi, pair, sizeof pair, WSI_TOKEN_HTTP_URI_ARGS, i) >= 0; i++)
        cc_buffer_append(&query.pairs, pair, strlen(pair) + 1);
    return query;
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

static int on_http_gone(connection *self, cc_span data) {
    (void)data;
    exchange_abandon(self);
    return 0;
}

static int on_destroyed(connection *self, cc_span data) {
    (void)data;
    connection_free(self);
    return 0;
}

static event_handler *const HANDLERS[] = {
    [LWS_CALLBACK_HTTP] = exchange_on_request,
    [LWS_CALLBACK_HTTP_BODY] = exchange_on_body,
    [LWS_CALLBACK_HTTP_WRITEABLE] = exchange_on_writable,
    [LWS_CALLBACK_CLOSED_HTTP] = on_http_gone,
    [LWS_CALLBACK_HTTP_CONFIRM_UPGRADE] = socket_on_upgrade,
    [LWS_CALLBACK_ESTABLISHED] = socket_on_open,
    [LWS_CALLBACK_RECEIVE] = socket_on_data,
    [LWS_CALLBACK_RECEIVE_PONG] = socket_on_pong,
    [LWS_CALLBACK_SERVER_WRITEABLE] = socket_on_writable,
    /* CLOSED can come seconds after these two, and nothing may be written in between. */
    [LWS_CALLBACK_WS_PEER_INITIATED_CLOSE] = on_close_frame,
    [LWS_CALLBACK_WS_SERVER_DROP_PROTOCOL] = on_socket_gone,
    [LWS_CALLBACK_CLOSED] = on_socket_gone,
    [LWS_CALLBACK_WSI_DESTROY] = on_destroyed,
};

int connection_on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                        size_t size) {
    (void)user;
    event_handler *handler = reason < CC_COUNT_OF(HANDLERS) ? HANDLERS[reason] : NULL;
    connection *self = handler ? lws_get_opaque_user_data(wsi) : NULL;
    if (!self)
        return 0;
    const net *server = self->server;
    int verdict = handler(self, (cc_span){in, size});
    let_ticks_run(server);
    return verdict;
}
