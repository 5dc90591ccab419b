/* Collects a client's messages within its limits, and answers those that any client may send. */
#include <stdio.h>
#include <string.h>

#include "server/base/json.h"
#include "server/base/text.h"
#include "server/net/ws/socket.h"

static void reject(net_socket *self, net_failure failure, const char *message) {
    self->client->server->counters.protocol_errors++;
    net_fail(self, failure, message);
}

static bool spend_allowance(net_socket *self) {
    static const rate_limit SPECTATOR_MESSAGES = {.burst = 40, .interval_us = 200 * 1000};
    const connection *client = self->client;
    limiter *limits = client->server->limiter;
    int64_t now_ms = scheduler_now_ms(client->server->clock);
    rate_limit own = self->role->plays ? limits->player_messages : SPECTATOR_MESSAGES;
    if (rate_take(&self->rate, own, now_ms) &&
        limiter_spend(limits, client->visitor, RATE_MESSAGES, now_ms))
        return true;
    reject(self, NET_FLOODING, "too many messages");
    return false;
}

static void answer_ping(net_socket *self, const cJSON *ping) {
    const cJSON *id = cJSON_GetObjectItemCaseSensitive(ping, "id");
    cJSON *pong = cJSON_CreateObject();
    cJSON_AddStringToObject(pong, "type", "pong");
    if (cJSON_IsNumber(id))
        cJSON_AddNumberToObject(pong, "id", id->valuedouble);
    net_send_json(self, pong);
    cJSON_Delete(pong);
}

static void dispatch(net_socket *self, const cJSON *message) {
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, "type"));
    if (!type) {
        reject(self, NET_MALFORMED, "a message needs a \"type\"");
    } else if (strcmp(type, "ping") == 0) {
        answer_ping(self, message);
    } else if (strcmp(type, "resync") == 0) {
        self->cursor = (feed_cursor){0};
        socket_pump(self);
    } else if (self->role->plays) {
        self->client->server->config.play.on_message(self->user, type, message);
    } else {
        reject(self, NET_MALFORMED, "a spectator may send only ping and resync");
    }
}

static void take_message(net_socket *self) {
    cJSON *message = NULL;
    cc_error err;
    self->client->server->counters.messages_received++;
    if (!spend_allowance(self))
        return;
    if (!text_is_utf8(cc_buffer_span(&self->message))) {
        self->client->server->counters.protocol_errors++;
        socket_close(self, LWS_CLOSE_STATUS_INVALID_PAYLOAD);
        return;
    }
    if (json_parse_object(cc_buffer_span(&self->message), &message, &err) == CC_OK)
        dispatch(self, message);
    else
        reject(self, NET_MALFORMED, err.message);
    cJSON_Delete(message);
}

int socket_on_data(connection *client, cc_span piece) {
    net_socket *self = client->socket;
    if (!self || self->close_code)
        return 0;
    /* An empty fragment costs a byte too, or a message could go on for ever. */
    self->empty_fragments += piece.size == 0;
    int limit = client->server->limiter->max_message_bytes;
    if (lws_frame_is_binary(client->wsi)) {
        reject(self, NET_BINARY, "messages to the server are JSON text");
    } else if (self->message.size + piece.size + self->empty_fragments > (size_t)limit) {
        char why[64];
        snprintf(why, sizeof why, "a message is at most %d bytes", limit);
        reject(self, NET_TOO_LARGE, why);
    } else {
        cc_buffer_append(&self->message, piece.bytes, piece.size);
        if (lws_is_final_fragment(client->wsi)) {
            take_message(self);
            cc_buffer_free(&self->message);
            self->empty_fragments = 0;
        }
    }
    return 0;
}

int socket_on_pong(connection *client, cc_span unused) {
    (void)unused;
    net_socket *self = client->socket;
    if (self && !self->close_code && spend_allowance(self))
        self->unanswered_pings = 0;
    return 0;
}
