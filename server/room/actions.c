#include "server/room/actions.h"

#include <string.h>

#include "server/base/json.h"
#include "server/room/seats.h"

enum {
    CHAT_LIMIT = 200,
    CHAT_BURST = 4,
    CHAT_INTERVAL_MS = 2000,
    /* Each action can cost the whole audience a document. */
    ACTION_BURST = 30,
    ACTION_INTERVAL_MS = 200,
    LONGEST_PING_MS = 600000,
};

cc_status actions_take_seq(seat *sender, const cJSON *message, cc_error *err) {
    int64_t seq = 0, expected = sender->link->last_seq + 1;
    if (json_int64(message, "seq", expected, expected, &seq, NULL) || seq != expected)
        return cc_fail(err, CC_INVALID, "\"seq\" must be %lld", (long long)expected);
    sender->link->last_seq = seq;
    return CC_OK;
}

static cc_status on_key(room *self, seat *sender, const cJSON *message, cc_error *err) {
    static const char *const KEYS[] = {"up", "down", "left", "right", "grab", "give_up", NULL};
    static const char *const STATES[] = {"released", "pressed", "held", NULL};
    int key = 0, state = 0;
    if (actions_take_seq(sender, message, err) || json_require(message, "key", err) ||
        json_choice(message, "key", KEYS, &key, err) || json_require(message, "state", err) ||
        json_choice(message, "state", STATES, &state, err))
        return CC_INVALID;
    keys_change(&sender->keys, key, state, room_now_ms(self));
    self->active_ms = room_now_ms(self);
    return CC_OK;
}

static cc_status on_release(room *self, seat *sender, const cJSON *message, cc_error *err) {
    (void)self;
    keys_release_all(&sender->keys);
    return actions_take_seq(sender, message, err);
}

static cc_status on_latency(room *self, seat *sender, const cJSON *message, cc_error *err) {
    double ms = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(message, "ms"));
    if (!(ms >= 0))
        return cc_fail(err, CC_INVALID, "\"ms\" must be a number from 0 up");
    int ping_ms = ms < 1 ? 1 : ms < LONGEST_PING_MS ? (int)ms : LONGEST_PING_MS;
    self->pings_changed |= ping_ms != sender->ping_ms && self->capacity > 1;
    sender->ping_ms = ping_ms;
    return CC_OK;
}

static cc_status on_chat(room *self, seat *sender, const cJSON *message, cc_error *err) {
    const char *typed = "";
    char text[TEXT_SIZE(CHAT_LIMIT)];
    if (json_string(message, "text", &typed, err))
        return CC_INVALID;
    if (!self->host->chat)
        return cc_fail(err, CC_FORBIDDEN, "the host has turned chat off");
    if (text_take_line(typed, CHAT_LIMIT, "a chat line", text, err))
        return CC_LIMIT;
    if (!allowance_take(&sender->chat, room_now_ms(self), CHAT_BURST, CHAT_INTERVAL_MS))
        return cc_fail(err, CC_LIMIT, "you are chatting too fast");
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "seat", seats_number(self, sender));
    cJSON_AddStringToObject(line, "player", sender->who.id);
    cJSON_AddStringToObject(line, "name", sender->who.name);
    cJSON_AddStringToObject(line, "text", text);
    publisher_note(&self->out, "chat", line);
    return CC_OK;
}

static cc_status on_leave(room *self, seat *sender, const cJSON *message, cc_error *err) {
    (void)message;
    (void)err;
    seats_vacate(self, sender, NET_NO_ROOM, NULL);
    return CC_OK;
}

static const room_action COMMON_ACTIONS[] = {
    {.type = "key", .handle = on_key, .frequent = true},
    {.type = "release", .handle = on_release, .frequent = true},
    {.type = "latency", .handle = on_latency, .frequent = true},
    {.type = "chat", .handle = on_chat},
    {.type = "leave", .handle = on_leave},
    {0},
};

static const room_action *find_in(const room_action *actions, const char *type) {
    for (; actions && actions->type; actions++)
        if (strcmp(actions->type, type) == 0)
            return actions;
    return NULL;
}

static cc_status dispatch(room *self, seat *sender, const char *type, const cJSON *message,
                          cc_error *err) {
    const room_action *action = find_in(self->mode->actions, type);
    if (!action)
        action = find_in(COMMON_ACTIONS, type);
    if (!action)
        return cc_fail(err, CC_UNSUPPORTED, "a %s room has no such message", self->mode->name);
    if (action->owner_only && seats_number(self, sender) != self->owner)
        return cc_fail(err, CC_FORBIDDEN, "only the room's owner can do that");
    if (action->frequent)
        return action->handle(self, sender, message, err);
    if (!allowance_take(&sender->actions, room_now_ms(self), ACTION_BURST, ACTION_INTERVAL_MS))
        return cc_fail(err, CC_LIMIT, "too many requests; wait a moment");
    self->active_ms = room_now_ms(self);
    cc_status status = action->handle(self, sender, message, err);
    room_publish(self);
    return status;
}

static cc_status join(room *self, player_link *link, const char *type, const cJSON *message,
                      cc_error *err) {
    if (strcmp(type, "join") != 0)
        return cc_fail(err, CC_INVALID, "the first message must be a join");
    const char *token = NULL, *name = "";
    bool bot = false;
    player who;
    if (json_string(message, "token", &token, err) || json_string(message, "name", &name, err) ||
        json_bool(message, "bot", &bot, err) || player_from_token(token, &who, err) ||
        player_set_name(&who, name, err))
        return CC_INVALID;
    who.bot = bot ? "remote" : NULL;
    seats_join(self, link, &who);
    return CC_OK;
}

void actions_handle(room *self, player_link *link, const char *type, const cJSON *message) {
    cc_error err;
    cc_status status = link->seat ? dispatch(self, link->seat, type, message, &err)
                                  : join(self, link, type, message, &err);
    if (status == CC_INVALID)
        link->end(link, NET_MALFORMED, err.message);
    else if (status)
        link_refuse(link, err.message);
}
