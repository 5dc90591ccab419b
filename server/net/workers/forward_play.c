/* Under TLS a worker holds a player's socket, but the room lives on the main loop. There the room
 * gets a stand-in, a net_socket with no connection, and letters carry what each end does:
 *
 *     worker to main loop    opened, each message, closed
 *     main loop to worker    texts, records, a close code, and last "free"
 *
 * The two ends are separate structs. Every function here takes the end of the thread that it runs
 * on, and knows the other only as an address to post to. Letters keep their order and "free"
 * answers "closed", so no letter can reach an end that has gone. */
#include <assert.h>
#include <stdlib.h>

#include "server/net/workers/pool.h"
#include "server/net/ws/socket.h"

typedef struct main_end main_end;

typedef struct {
    net_socket *socket; /* NULL once it has closed */
    feed *copy;         /* of the feed that the stand-in follows */
    main_end *other;
    mailbox *other_inbox;
} worker_end;

struct main_end {
    net_socket stand_in; /* first, so that a stand-in is its end */
    net_address address;
    const net_config *config;
    bool close_sent;
    worker_end *other;
    mailbox *other_inbox;
};

static void post_to_worker(const main_end *from, letter mail) {
    mail.to = from->other;
    mailbox_post(from->other_inbox, mail);
}

static void post_to_main(const worker_end *from, letter mail) {
    mail.to = from->other;
    mailbox_post(from->other_inbox, mail);
}

/* From the main loop to the worker. */

static void worker_send_latest(const letter *mail) {
    const worker_end *self = mail->to;
    if (self->socket)
        net_send_latest(self->socket, mail->bytes);
}

static void worker_send_texts(const letter *mail) {
    const worker_end *self = mail->to;
    if (self->socket)
        socket_send_texts(self->socket, mail->bytes);
}

static void worker_send_records(const letter *mail) {
    const worker_end *self = mail->to;
    feed_append(self->copy, mail->bytes);
    feed_flush(self->copy);
    if (self->socket && !self->socket->source)
        net_follow(self->socket, self->copy);
}

static void worker_close_socket(const letter *mail) {
    const worker_end *self = mail->to;
    if (self->socket)
        socket_close(self->socket, mail->number);
}

static void worker_free_both_ends(const letter *mail) {
    worker_end *self = mail->to;
    assert(!self->socket);
    feed_close(self->copy);
    free(self->other);
    free(self);
}

void worker_pump_stand_in(net_socket *stand_in) {
    assert(!stand_in->client);
    main_end *self = (main_end *)stand_in;
    if (stand_in->texts.size > 0)
        post_to_worker(
            self, (letter){.open = worker_send_texts, .bytes = cc_buffer_span(&stand_in->texts)});
    cc_buffer_free(&stand_in->texts);
    feed *source = stand_in->source;
    if (source && feed_has_news(source, stand_in->cursor))
        post_to_worker(self, (letter){.open = worker_send_records,
                                      .bytes = feed_read(source, &stand_in->cursor)});
    if (stand_in->latest_due)
        post_to_worker(
            self, (letter){.open = worker_send_latest, .bytes = cc_buffer_span(&stand_in->latest)});
    stand_in->latest_due = false;
    cc_buffer_free(&stand_in->latest);
    if (source && feed_is_closed(source)) {
        net_fail(stand_in, NET_NO_ROOM, "the room has closed");
    } else if (stand_in->close_code && !self->close_sent) {
        self->close_sent = true;
        post_to_worker(self, (letter){.open = worker_close_socket, .number = stand_in->close_code});
    }
}

void net_socket_address(const net_socket *socket, char out[NET_ADDRESS_SIZE]) {
    address_format(socket->client ? &socket->client->address : &((const main_end *)socket)->address,
                   out);
}

/* From the worker to the main loop. */

static void main_open(const letter *mail) {
    main_end *self = mail->to;
    net_query query = {0};
    cc_buffer_append(&query.pairs, mail->bytes.bytes, mail->bytes.size);
    self->stand_in.user =
        self->config->play.on_open(self->config->context, &self->stand_in, mail->text, &query);
    cc_buffer_free(&query.pairs);
}

static void main_receive(const letter *mail) {
    const main_end *self = mail->to;
    cJSON *message = self->stand_in.close_code ? NULL : cJSON_Parse(mail->text);
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, "type"));
    if (type)
        self->config->play.on_message(self->stand_in.user, type, message);
    cJSON_Delete(message);
}

static void main_close(const letter *mail) {
    main_end *self = mail->to;
    self->stand_in.close_code = LWS_CLOSE_STATUS_ABNORMAL_CLOSE;
    socket_leave_feed(&self->stand_in);
    self->config->play.on_close(self->stand_in.user);
    post_to_worker(self, (letter){.open = worker_free_both_ends});
}

/* The worker's play handlers. */

static void *on_open(void *context, net_socket *socket, const char *id, const net_query *query) {
    net_worker *thread = context;
    worker_end *self = malloc(sizeof *self);
    main_end *other = malloc(sizeof *other);
    feed *copy = feed_create(thread->clock);
    if (!self || !other || !copy) {
        feed_close(copy);
        free(other);
        free(self);
        net_fail(socket, NET_BUSY, "out of memory");
        return NULL;
    }
    *self = (worker_end){socket, copy, other, &thread->owner->inbox};
    *other = (main_end){.stand_in = {.role = socket->role},
                        .address = socket->client->address,
                        .config = &thread->owner->main->config,
                        .other = self,
                        .other_inbox = &thread->inbox};
    post_to_main(self,
                 (letter){.open = main_open, .text = id, .bytes = cc_buffer_span(&query->pairs)});
    return self;
}

static void on_message(void *user, const char *type, const cJSON *message) {
    (void)type, (void)message;
    const worker_end *self = user;
    post_to_main(self,
                 (letter){.open = main_receive, .text = cc_buffer_text(&self->socket->message)});
}

static void on_close(void *user) {
    worker_end *self = user;
    if (!self)
        return;
    self->socket = NULL;
    post_to_main(self, (letter){.open = main_close});
}

const net_play_handlers WORKER_PLAY_HANDLERS = {on_open, on_message, on_close};
