/* Takes a player's message to its handler: the mode's own, or one of those that every room has. */
#include "server/room/identities.h"
#include "server/room/seats.h"

enum {
    CHAT_LIMIT = 200,
    CHAT_BURST = 4,
    CHAT_INTERVAL_MS = 2000,
    /* Each action can cost the whole audience a document. */
    ACTION_BURST = 30,
    ACTION_INTERVAL_MS = 200,
};

static cc_status on_key(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)err;
    keys_change(&seats_connection(self, sender)->keys, message->key.name, message->key.state,
                room_now_ms(self));
    self->state.active_ms = room_now_ms(self);
    return CC_OK;
}

static cc_status on_release(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)message;
    (void)err;
    keys_release_all(&seats_connection(self, sender)->keys);
    return CC_OK;
}

static cc_status on_latency(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)err;
    seat_connection *from = seats_connection(self, sender);
    self->pings_changed |= message->latency_ms != from->ping_ms && self->state.capacity > 1;
    from->ping_ms = message->latency_ms;
    return CC_OK;
}

static cc_status on_chat(room *self, seat *sender, const room_message *message, cc_error *err) {
    char text[TEXT_SIZE(CHAT_LIMIT)];
    if (!self->host->chat)
        return cc_fail(err, CC_FORBIDDEN, "the host has turned chat off");
    if (sanctions_check_chat(self->host->sanctions, &sender->who, err))
        return CC_FORBIDDEN;
    if (text_take_line(message->chat, CHAT_LIMIT, "a chat line", text, err))
        return CC_LIMIT;
    if (!allowance_take(&seats_connection(self, sender)->chat, room_now_ms(self), CHAT_BURST,
                        CHAT_INTERVAL_MS))
        return cc_fail(err, CC_LIMIT, "you are chatting too fast");
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "seat", seats_number(self, sender));
    cJSON_AddStringToObject(line, "player", sender->who.id);
    cJSON_AddStringToObject(line, "name", sender->who.name);
    cJSON_AddBoolToObject(line, "guest", identities_is_guest(self, &sender->who));
    cJSON_AddStringToObject(line, "text", text);
    chat_log_add(self->host->chat_log, self->state.id, line);
    publisher_note(&self->out, "chat", line);
    return CC_OK;
}

static cc_status on_leave(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)message;
    (void)err;
    seats_vacate(self, sender, NET_NO_ROOM, NULL);
    return CC_OK;
}

static const room_action COMMON_ACTIONS[] = {
    {.type = MESSAGE_KEY, .handle = on_key},
    {.type = MESSAGE_RELEASE, .handle = on_release},
    {.type = MESSAGE_FORECASTS, .handle = forecasts_on_request},
    {.type = MESSAGE_INPUT, .handle = forecasts_on_input},
    {.type = MESSAGE_LATENCY, .handle = on_latency},
    {.type = MESSAGE_CHAT, .handle = on_chat},
    {.type = MESSAGE_LEAVE, .handle = on_leave},
    {0},
};

static const room_action *find_in(const room_action *actions, message_type type) {
    for (; actions && actions->handle; actions++)
        if (actions->type == type)
            return actions;
    return NULL;
}

static cc_status dispatch(room *self, player_link *link, message_type type, const cJSON *json,
                          cc_error *err) {
    seat *sender = link->seat;
    const room_action *action = find_in(self->mode->actions, type);
    if (!action)
        action = find_in(COMMON_ACTIONS, type);
    if (!action)
        return cc_fail(err, CC_UNSUPPORTED, "a %s room has no such message", self->mode->name);
    if (action->owner_only && seats_number(self, sender) != self->state.owner)
        return cc_fail(err, CC_FORBIDDEN, "only the room's owner can do that");
    if (action->begins_game && room_renew_permit(self, err) == CC_IO)
        return CC_IO;
    room_message message;
    if (message_read(type, json, &link->last_seq, &message, err))
        return CC_INVALID;
    if (message_is_frequent(type))
        return action->handle(self, sender, &message, err);
    if (!allowance_take(&seats_connection(self, sender)->actions, room_now_ms(self), ACTION_BURST,
                        ACTION_INTERVAL_MS))
        return cc_fail(err, CC_LIMIT, "too many requests; wait a moment");
    self->state.active_ms = room_now_ms(self);
    cc_status status = action->handle(self, sender, &message, err);
    room_publish(self);
    return status;
}

static cc_status join(room *self, player_link *link, message_type type, const cJSON *json,
                      cc_error *err) {
    if (type != MESSAGE_JOIN)
        return cc_fail(err, CC_INVALID, "the first message must be a join");
    room_message message;
    cc_status status = message_read(type, json, &link->last_seq, &message, err);
    if (!status)
        identities_join(self, link, message.join.token, &message.join.who);
    return status;
}

const char *room_set_chosen_by(const room *self, const char *type, const cJSON *json) {
    room_message message;
    int64_t no_seq = 0;
    if (message_type_named(type) != MESSAGE_CHOOSE ||
        !find_in(self->mode->actions, MESSAGE_CHOOSE) ||
        message_read(MESSAGE_CHOOSE, json, &no_seq, &message, NULL))
        return NULL;
    return message.choose.set ? message.choose.set : self->cave.ref.set_id;
}

void room_receive(room *self, player_link *link, const char *type, const cJSON *json) {
    cc_error err;
    cc_status status =
        (link->seat ? dispatch : join)(self, link, message_type_named(type), json, &err);
    if (status == CC_INVALID)
        link->end(link, NET_MALFORMED, err.message);
    else if (status)
        link->refuse(link, err.message);
}
