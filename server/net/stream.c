/* Under TLS the session must be lws's from the start, since it cannot adopt one. So it adopts the
 * connection and is told not to read, and we poll the descriptor and use its SSL object. Of the two
 * poll handles on the descriptor, only one is ever active, as libuv requires. */
#include "server/net/stream.h"

#include <assert.h>
#include <errno.h>
#include <openssl/err.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/net/http/exchange.h"

/* One to end lws's handshake, and then a record at 4 KB a read. */
enum { MOST_LWS_READS = 8 };

static bool is_closing(const stream *self) {
    return uv_is_closing((const uv_handle_t *)&self->poll);
}

static void discard_input(stream *self) {
    uint8_t unwanted[4 * STREAM_RECORD_BYTES];
    ssize_t size = recv(self->fd, unwanted, sizeof unwanted, MSG_TRUNC);
    if (size == 0 || (size < 0 && errno != EAGAIN))
        connection_drop(self->client);
}

static void on_ready(uv_poll_t *poll, int status, int events) {
    (void)events;
    stream *self = poll->data;
    net *server = self->client->server;
    if (status < 0)
        connection_drop(self->client);
    else if (self->output_ended)
        discard_input(self);
    else if (self->exchange && self->exchange->stage == EXCHANGE_SENDING)
        exchange_write(self->exchange);
    else
        exchange_read(self);
    net_let_ticks_run(server);
}

void stream_watch(stream *self, int events) {
    /* What OpenSSL has already read raises no event, so one that is sure to come stands in. */
    if (events == UV_READABLE && self->tls && !self->output_ended && SSL_pending(self->tls) > 0)
        events = UV_WRITABLE;
    if (events != self->events && !is_closing(self))
        uv_poll_start(&self->poll, events, on_ready);
    self->events = events;
}

/* True if lws has closed the connection. Never call it inside one of lws's callbacks. */
static bool tell_lws(const net *server, int fd, short events) {
    struct lws_pollfd ready = {.fd = fd, .events = LWS_POLLIN, .revents = events};
    return lws_service_fd(server->lws, &ready) != 0;
}

static bool borrow_tls(stream *self) {
    connection *client = self->client;
    struct lws *wsi = lws_adopt_socket_vhost(client->server->vhost, self->fd);
    if (!wsi)
        return false;
    client->wsi = wsi;
    self->tls = lws_get_ssl(wsi);
    lws_rx_flow_control(wsi, 0);
    /* We keep the deadline. Those of lws are in a sorted list, slow if many clients stall. */
    lws_set_timeout(wsi, NO_PENDING_TIMEOUT, 0);
    return true;
}

static void close_descriptor(const net *server, const stream *self) {
    if (self->tls)
        tell_lws(server, self->fd, LWS_POLLHUP);
    else
        close(self->fd);
}

bool stream_open(connection *client, int fd) {
    stream *self = malloc(sizeof *self);
    if (!self) {
        close(fd);
        return false;
    }
    *self = (stream){.poll.data = self, .client = client, .fd = fd};
    bool is_open = !client->server->tls || borrow_tls(self);
    if (is_open && uv_poll_init_socket(client->server->loop, &self->poll, fd) != 0) {
        close_descriptor(client->server, self);
        is_open = false;
    }
    if (!is_open) {
        free(self);
        return false;
    }
    if (client->wsi)
        lws_set_opaque_user_data(client->wsi, client);
    client->stream = self;
    stream_watch(self, UV_READABLE);
    return true;
}

/* It also drives the handshake, which may have to wait for room to write. */
static ssize_t peek_tls(stream *self, uint8_t *into, size_t size) {
    ERR_clear_error();
    int got = SSL_peek(self->tls, into, (int)size);
    if (got > 0)
        return got;
    int why = SSL_get_error(self->tls, got);
    if (why != SSL_ERROR_WANT_READ && why != SSL_ERROR_WANT_WRITE)
        return -1;
    stream_watch(self, why == SSL_ERROR_WANT_READ ? UV_READABLE : UV_WRITABLE);
    return 0;
}

ssize_t stream_peek(stream *self, uint8_t *into, size_t size) {
    if (self->tls)
        return peek_tls(self, into, size);
    ssize_t got = recv(self->fd, into, size, MSG_PEEK);
    return got > 0 ? got : got < 0 && errno == EAGAIN ? 0 : -1;
}

void stream_consume(stream *self, size_t size) {
    uint8_t unwanted[STREAM_RECORD_BYTES];
    assert(size <= sizeof unwanted);
    if (self->tls)
        SSL_read(self->tls, unwanted, (int)size);
    else
        recv(self->fd, unwanted, size, MSG_TRUNC);
}

static ssize_t write_tls(stream *self, cc_span bytes) {
    ERR_clear_error();
    int sent = SSL_write(self->tls, bytes.bytes, (int)bytes.size);
    return sent > 0 ? sent : SSL_get_error(self->tls, sent) == SSL_ERROR_WANT_WRITE ? 0 : -1;
}

static ssize_t write_plain(const stream *self, cc_span bytes) {
    ssize_t sent = send(self->fd, bytes.bytes, bytes.size, MSG_NOSIGNAL);
    return sent < 0 && errno == EAGAIN ? 0 : sent;
}

ssize_t stream_write(stream *self, cc_span bytes) {
    ssize_t sent = self->tls ? write_tls(self, bytes) : write_plain(self, bytes);
    if (sent > 0)
        self->client->server->counters.bytes_sent += sent;
    return sent;
}

void stream_end_output(stream *self) {
    if (self->tls)
        SSL_shutdown(self->tls);
    shutdown(self->fd, SHUT_WR);
    self->output_ended = true;
    stream_watch(self, UV_READABLE);
}

/* A close callback is never inside one of lws's, which a drop may well be. */
static void on_closed(uv_handle_t *handle) {
    stream *self = handle->data;
    connection *client = self->client;
    if (client) {
        close_descriptor(client->server, self);
        exchange_abandon(self);
        client->stream = NULL;
        connection_free(client);
    }
    free(self);
}

void stream_close(stream *self) {
    if (!is_closing(self))
        uv_close((uv_handle_t *)&self->poll, on_closed);
}

static void leave_connection(stream *self) {
    exchange_abandon(self);
    stream_close(self);
    self->client->stream = NULL;
    self->client = NULL;
}

/* Under TLS the descriptor goes with the lws context. */
void stream_detach(stream *self) {
    leave_connection(self);
    if (!self->tls)
        close(self->fd);
}

/* False if lws has closed the connection. */
static bool let_lws_read_record(stream *self) {
    lws_rx_flow_control(self->client->wsi, 1);
    for (int i = 0; i < MOST_LWS_READS && SSL_pending(self->tls) > 0; i++) {
        if (tell_lws(self->client->server, self->fd, LWS_POLLIN))
            return false;
    }
    return true;
}

void stream_show_to_lws(stream *self) {
    assert(self->tls);
    self->shown_to_lws = true;
    stream_watch(self, 0);
    if (!let_lws_read_record(self)) {
        leave_connection(self);
        return;
    }
    lws_rx_flow_control(self->client->wsi, 0);
    stream_watch(self, UV_READABLE);
}

/* lws answers before this returns, and reads the exchange as it does. */
void stream_upgrade(stream *self, size_t unconsumed, cc_span request) {
    connection *client = self->client;
    stream_close(self);
    if (self->tls) {
        let_lws_read_record(self);
    } else {
        stream_consume(self, unconsumed);
        client->server->adopting = client;
        lws_adopt_socket_vhost_readbuf(client->server->vhost, self->fd, (const char *)request.bytes,
                                       request.size);
        client->server->adopting = NULL;
    }
    leave_connection(self);
    if (!client->wsi) /* lws has closed the descriptor, and will not call back */
        connection_free(client);
}
