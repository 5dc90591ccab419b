#include "server/nats/bus.h"

#include <stdlib.h>

#include "server/base/key_tree.h"
#include "server/base/text.h"
#include "server/nats/connection.h"

/* NATS takes 1 MB by default, so a message goes in pieces. Each starts with two bytes: its index,
 * and how many there are. */
enum { PIECE_BYTES = 256 * 1024, PIECE_HEAD_BYTES = 2, WORD_LIMIT = 64 };

typedef struct {
    char topic[BUS_TOPIC_SIZE];
    bus_handler *handler;
    void *context;
    cc_buffer pieces;
    int next_piece;
} subscription;

struct bus {
    mailbox inbox;
    bus_connection *connection;
    key_tree subscriptions;
};

static void join_piece(subscription *self, const char *topic, int index, int count, cc_span piece) {
    if (index == 0 || index != self->next_piece) {
        cc_buffer_free(&self->pieces);
        self->next_piece = 0;
    }
    if (index != self->next_piece)
        return;
    cc_buffer_append(&self->pieces, piece.bytes, piece.size);
    if (++self->next_piece < count)
        return;
    cc_buffer whole = self->pieces;
    self->pieces = (cc_buffer){0};
    self->next_piece = 0;
    if (!whole.failed)
        self->handler(self->context, topic, cc_buffer_span(&whole));
    cc_buffer_free(&whole);
}

static void on_arrival(const letter *arrival) {
    bus *self = arrival->to;
    subscription *target = key_tree_find(&self->subscriptions, arrival->text);
    cc_span piece = arrival->bytes;
    if (target && piece.size >= PIECE_HEAD_BYTES)
        join_piece(target, arrival->text, piece.bytes[0], piece.bytes[1],
                   (cc_span){piece.bytes + PIECE_HEAD_BYTES, piece.size - PIECE_HEAD_BYTES});
}

cc_status bus_create(uv_loop_t *loop, const bus_config *config, bus **out, cc_error *err) {
    *out = NULL;
    if (!bus_is_word(config->prefix))
        return cc_fail(err, CC_INVALID, "--nats-prefix is 1 to %d letters, digits, _ and -",
                       WORD_LIMIT);
    bus *self = calloc(1, sizeof *self);
    if (!self || !mailbox_init(&self->inbox, loop)) {
        free(self);
        return cc_out_of_memory(err);
    }
    cc_status status = bus_connection_open(
        config, &self->inbox, (letter){.open = on_arrival, .to = self}, &self->connection, err);
    if (status)
        bus_destroy(self);
    else
        *out = self;
    return status;
}

static void forget(bus *self, subscription *ended) {
    key_tree_remove(&self->subscriptions, ended);
    cc_buffer_free(&ended->pieces);
    free(ended);
}

void bus_destroy(bus *self) {
    if (!self)
        return;
    if (self->connection)
        bus_connection_close(self->connection);
    for (subscription *each; (each = key_tree_any(&self->subscriptions));)
        forget(self, each);
    mailbox_close(&self->inbox, free, self);
}

bool bus_is_connected(const bus *self) {
    return bus_connection_is_connected(self->connection);
}

bool bus_is_word(const char *text) {
    size_t size = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    return size > 0 && size <= WORD_LIMIT && !text[size];
}

bool bus_subscribe(bus *self, const char *topic, bus_handler *handler, void *context) {
    if (key_tree_find(&self->subscriptions, topic))
        return true;
    subscription *added = malloc(sizeof *added);
    if (!added)
        return false;
    *added = (subscription){.handler = handler, .context = context};
    text_copy(added->topic, sizeof added->topic, topic);
    if (!key_tree_add(&self->subscriptions, added)) {
        free(added);
        return false;
    }
    bus_connection_subscribe(self->connection, topic);
    return true;
}

void bus_unsubscribe(bus *self, const char *topic) {
    subscription *ended = key_tree_find(&self->subscriptions, topic);
    if (!ended)
        return;
    bus_connection_unsubscribe(self->connection, topic);
    forget(self, ended);
}

void bus_publish(bus *self, const char *topic, cc_span head, cc_span body) {
    size_t count = body.size / PIECE_BYTES + 1;
    cc_buffer piece = {0};
    for (size_t index = 0; index < count && body.size <= BUS_MAX_MESSAGE_BYTES; index++) {
        size_t start = index * PIECE_BYTES;
        cc_buffer_clear(&piece);
        cc_buffer_append(&piece, (uint8_t[]){(uint8_t)index, (uint8_t)count}, PIECE_HEAD_BYTES);
        if (index == 0)
            cc_buffer_append(&piece, head.bytes, head.size);
        if (start < body.size)
            cc_buffer_append(&piece, body.bytes + start,
                             index + 1 < count ? PIECE_BYTES : body.size - start);
        if (!piece.failed)
            bus_connection_publish(self->connection, topic, cc_buffer_span(&piece));
    }
    cc_buffer_free(&piece);
}
