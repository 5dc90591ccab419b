/* Carries a worker's API requests and play sockets to the main loop, where the rooms are. */
#include <stdlib.h>

#include "server/net/workers/pool.h"
#include "server/net/http/exchange.h"
#include "server/net/ws/socket.h"

static void handle_request(const letter *mail) {
    http_exchange *exchange = mail->to;
    const net_config *config = &exchange->forwarder->owner->main->config;
    config->on_request(config->context, &exchange->request);
}

void worker_forward_request(void *context, http_request *request) {
    net_worker *self = context;
    ((http_exchange *)request)->forwarder = self;
    mailbox_post(&self->owner->inbox, (letter){.open = handle_request, .to = request});
}

/* One play socket's two ends. The worker makes it, and frees it on the main loop's last letter. */
typedef struct {
    net_socket stand_in; /* the main thread's; first, so that it leads back to the tunnel */
    net_address address;
    net_worker *worker;
    bool close_sent;

    net_socket *real; /* the worker's; NULL once it has closed */
    feed *copy;
} tunnel;

static const net_config *main_config(const tunnel *self) {
    return &self->worker->owner->main->config;
}

static void post_to_worker(tunnel *self, letter mail) {
    mail.to = self;
    mailbox_post(&self->worker->inbox, mail);
}

static void post_to_main(tunnel *self, letter mail) {
    mail.to = self;
    mailbox_post(&self->worker->owner->inbox, mail);
}

/* On the worker's thread. */

static void send_texts(const letter *mail) {
    const tunnel *self = mail->to;
    if (self->real)
        socket_send_texts(self->real, mail->bytes);
}

static void send_news(const letter *mail) {
    const tunnel *self = mail->to;
    feed_append(self->copy, mail->bytes);
    feed_flush(self->copy);
    if (self->real && !self->real->source)
        net_follow(self->real, self->copy);
}

static void send_close(const letter *mail) {
    const tunnel *self = mail->to;
    if (self->real)
        socket_close(self->real, mail->number);
}

static void free_tunnel(const letter *mail) {
    tunnel *self = mail->to;
    feed_close(self->copy);
    free(self);
}

/* On the main thread. */

void worker_pump_stand_in(net_socket *stand_in) {
    tunnel *self = (tunnel *)stand_in;
    if (stand_in->texts.size > 0)
        post_to_worker(self,
                       (letter){.open = send_texts, .bytes = cc_buffer_span(&stand_in->texts)});
    cc_buffer_free(&stand_in->texts);
    feed *source = stand_in->source;
    if (source && feed_has_news(source, stand_in->cursor))
        post_to_worker(self,
                       (letter){.open = send_news, .bytes = feed_read(source, &stand_in->cursor)});
    if (source && feed_is_closed(source)) {
        net_fail(stand_in, NET_NO_ROOM, "the room has closed");
    } else if (stand_in->close_code && !self->close_sent) {
        self->close_sent = true;
        post_to_worker(self, (letter){.open = send_close, .number = stand_in->close_code});
    }
}

void net_socket_address(const net_socket *socket, char out[NET_ADDRESS_SIZE]) {
    address_format(socket->client ? &socket->client->address : &((const tunnel *)socket)->address,
                   out);
}

static void announce(const letter *mail) {
    tunnel *self = mail->to;
    const net_config *config = main_config(self);
    net_query query = {0};
    cc_buffer_append(&query.pairs, mail->bytes.bytes, mail->bytes.size);
    self->stand_in.user =
        config->play.on_open(config->context, &self->stand_in, mail->text, &query);
    cc_buffer_free(&query.pairs);
}

static void handle_message(const letter *mail) {
    const tunnel *self = mail->to;
    cJSON *message = self->stand_in.close_code ? NULL : cJSON_Parse(mail->text);
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, "type"));
    if (type)
        main_config(self)->play.on_message(self->stand_in.user, type, message);
    cJSON_Delete(message);
}

static void handle_close(const letter *mail) {
    tunnel *self = mail->to;
    self->stand_in.close_code = LWS_CLOSE_STATUS_ABNORMAL_CLOSE;
    socket_leave_feed(&self->stand_in);
    main_config(self)->play.on_close(self->stand_in.user);
    post_to_worker(self, (letter){.open = free_tunnel});
}

/* The worker's play handlers. */

static void *on_open(void *context, net_socket *socket, const char *id, const net_query *query) {
    net_worker *worker = context;
    tunnel *self = malloc(sizeof *self);
    feed *copy = feed_create(worker->clock);
    if (!self || !copy) {
        feed_close(copy);
        free(self);
        net_fail(socket, NET_BUSY, "out of memory");
        return NULL;
    }
    *self = (tunnel){.stand_in = {.role = socket->role},
                     .address = socket->client->address,
                     .worker = worker,
                     .real = socket,
                     .copy = copy};
    post_to_main(self,
                 (letter){.open = announce, .text = id, .bytes = cc_buffer_span(&query->pairs)});
    return self;
}

static void on_message(void *user, const char *type, const cJSON *message) {
    (void)type, (void)message;
    tunnel *self = user;
    post_to_main(self,
                 (letter){.open = handle_message, .text = cc_buffer_text(&self->real->message)});
}

static void on_close(void *user) {
    tunnel *self = user;
    if (!self)
        return;
    self->real = NULL;
    post_to_main(self, (letter){.open = handle_close});
}

const net_play_handlers WORKER_PLAY_HANDLERS = {on_open, on_message, on_close};
