#include "server/room/messages.h"

#include <string.h>

#include "core/cave/limits.h"
#include "core/expedition/expedition.h"
#include "server/base/json.h"
#include "server/caves/cave_ref.h"

enum { LONGEST_PING_MS = 600000, USUAL_REWIND_MS = 500, LONGEST_REWIND_MS = 60000 };

static cc_status required_int(const cJSON *json, const char *key, int max, int *out,
                              cc_error *err) {
    return json_require(json, key, err) ? CC_INVALID : json_int(json, key, 0, max, out, err);
}

static cc_status required_choice(const cJSON *json, const char *key, const char *const *choices,
                                 int *out, cc_error *err) {
    return json_require(json, key, err) ? CC_INVALID : json_choice(json, key, choices, out, err);
}

static cc_status read_join(const cJSON *json, room_message *out, cc_error *err) {
    const char *name = "", *miner = "";
    bool bot = false;
    if (json_string(json, "token", &out->join.token, err) ||
        json_string(json, "name", &name, err) || json_bool(json, "bot", &bot, err) ||
        player_from_token(out->join.token, &out->join.who, err) ||
        player_set_name(&out->join.who, name, err) || json_string(json, "miner", &miner, err) ||
        player_set_miner(&out->join.who, miner, err))
        return CC_INVALID;
    out->join.who.bot = bot ? BOT_REMOTE : NO_BOT;
    return CC_OK;
}

static cc_status read_latency(const cJSON *json, room_message *out, cc_error *err) {
    double ms = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(json, "ms"));
    if (!(ms >= 0))
        return cc_fail(err, CC_INVALID, "\"ms\" must be a number from 0 up");
    out->latency_ms = ms < 1 ? 1 : ms < LONGEST_PING_MS ? (int)ms : LONGEST_PING_MS;
    return CC_OK;
}

static cc_status read_chat(const cJSON *json, room_message *out, cc_error *err) {
    out->chat = "";
    return json_string(json, "text", &out->chat, err);
}

static cc_status read_key(const cJSON *json, room_message *out, cc_error *err) {
    static const char *const KEYS[] = {"up", "down", "left", "right", "grab", "give_up", NULL};
    static const char *const STATES[] = {"released", "pressed", "held", NULL};
    int key = 0, state = 0;
    if (required_choice(json, "key", KEYS, &key, err) ||
        required_choice(json, "state", STATES, &state, err))
        return CC_INVALID;
    out->key.name = key;
    out->key.state = state;
    return CC_OK;
}

static cc_status read_turn_input(const cJSON *json, turn_input *out, cc_error *err) {
    int direction = CC_STILL, aim = -1;
    bool grab = false, give_up = false, dash = false, held = false;
    if (required_int(json, "turn", INT32_MAX, &out->turn, err) ||
        required_int(json, "direction", CC_UP_LEFT, &direction, err) ||
        json_int(json, "aim", 0, CC_EX_TURN - 1, &aim, err) ||
        json_bool(json, "grab", &grab, err) || json_bool(json, "give_up", &give_up, err) ||
        json_bool(json, "dash", &dash, err) || json_bool(json, "held", &held, err) ||
        json_bool(json, "first", &out->first, err))
        return CC_INVALID;
    out->input = (cc_input){direction, grab || aim >= 0 ? CC_BUTTON_GRAB : 0, aim >= 0 ? aim : 0};
    out->input.buttons |= (give_up ? CC_BUTTON_GIVE_UP : 0) | (dash ? CC_BUTTON_DASH : 0);
    if (held)
        out->then = (cc_input){direction, grab ? CC_BUTTON_GRAB : 0, 0};
    return CC_OK;
}

static cc_status read_input(const cJSON *json, room_message *out, cc_error *err) {
    if (required_int(json, "round", INT32_MAX, &out->input.round, err) ||
        required_int(json, "seen", INT32_MAX, &out->input.seen_turn, err) ||
        required_int(json, "waited", INT32_MAX, &out->input.waited_ms, err))
        return CC_INVALID;
    return read_turn_input(json, &out->input.given, err);
}

static cc_status read_steer(const cJSON *json, room_message *out, cc_error *err) {
    int direction = CC_STILL;
    cc_status status = required_int(json, "direction", CC_UP_LEFT, &direction, err);
    out->steer = direction;
    return status;
}

static cc_status read_throw(const cJSON *json, room_message *out, cc_error *err) {
    int aim = 0;
    cc_status status = required_int(json, "aim", CC_EX_TURN - 1, &aim, err);
    out->throw_aim = (uint8_t)aim;
    return status;
}

static cc_status read_pause(const cJSON *json, room_message *out, cc_error *err) {
    out->pause = true;
    return json_bool(json, "paused", &out->pause, err);
}

static cc_status read_ready(const cJSON *json, room_message *out, cc_error *err) {
    out->ready = true;
    return json_bool(json, "ready", &out->ready, err);
}

static cc_status read_add_bot(const cJSON *json, room_message *out, cc_error *err) {
    const char *name = cc_bot_strength_name(CC_BOT_MEDIUM);
    if (json_string(json, "strength", &name, err) || !cc_bot_strength_parse(name, &out->add_bot))
        return cc_fail(err, CC_INVALID, "\"strength\" must be easy, medium or hard");
    return CC_OK;
}

static cc_status read_kick(const cJSON *json, room_message *out, cc_error *err) {
    return required_int(json, "seat", CC_MAX_PLAYERS - 1, &out->kick_seat, err);
}

static cc_status read_choose(const cJSON *json, room_message *out, cc_error *err) {
    if (json_string(json, "set", &out->choose.set, err) ||
        json_int(json, "level", 1, CC_LEVELS, &out->choose.level, err))
        return CC_INVALID;
    return json_int(json, "cave", 1, CC_MAX_CAVES, &out->choose.cave, err);
}

static cc_status read_rewind(const cJSON *json, room_message *out, cc_error *err) {
    out->rewind_ms = USUAL_REWIND_MS;
    return json_int(json, "ms", 1, LONGEST_REWIND_MS, &out->rewind_ms, err);
}

static cc_status read_speed(const cJSON *json, room_message *out, cc_error *err) {
    return json_bool(json, "half", &out->half_speed, err);
}

static const struct {
    const char *name;
    cc_status (*read)(const cJSON *json, room_message *out, cc_error *err); /* NULL if no fields */
    bool numbered, frequent;
} TYPES[] = {
    [MESSAGE_JOIN] = {"join", read_join},
    [MESSAGE_LEAVE] = {"leave"},
    [MESSAGE_LATENCY] = {"latency", read_latency, .frequent = true},
    [MESSAGE_CHAT] = {"chat", read_chat},
    [MESSAGE_KEY] = {"key", read_key, .numbered = true, .frequent = true},
    [MESSAGE_RELEASE] = {"release", .numbered = true, .frequent = true},
    [MESSAGE_FORECASTS] = {"forecasts"},
    [MESSAGE_INPUT] = {"input", read_input, .frequent = true},
    [MESSAGE_STEER] = {"steer", read_steer, .numbered = true, .frequent = true},
    [MESSAGE_THROW] = {"throw", read_throw, .numbered = true, .frequent = true},
    [MESSAGE_DASH] = {"dash", .numbered = true, .frequent = true},
    [MESSAGE_PAUSE] = {"pause", read_pause},
    [MESSAGE_RETRY] = {"retry"},
    [MESSAGE_CONTINUE] = {"continue"},
    [MESSAGE_READY] = {"ready", read_ready},
    [MESSAGE_ADD_BOT] = {"add_bot", read_add_bot},
    [MESSAGE_KICK] = {"kick", read_kick},
    [MESSAGE_CHOOSE] = {"choose", read_choose},
    [MESSAGE_SELF_PACED] = {"self_paced"},
    [MESSAGE_AGAIN] = {"again"},
    [MESSAGE_REWIND] = {"rewind", read_rewind},
    [MESSAGE_SPEED] = {"speed", read_speed},
    [MESSAGE_HINT] = {"hint"},
};

message_type message_type_named(const char *name) {
    for (message_type type = MESSAGE_JOIN; type < CC_COUNT_OF(TYPES); type++)
        if (strcmp(TYPES[type].name, name) == 0)
            return type;
    return MESSAGE_UNKNOWN;
}

bool message_is_frequent(message_type type) {
    return TYPES[type].frequent;
}

static cc_status take_seq(const cJSON *json, int64_t *last_seq, cc_error *err) {
    int64_t seq = 0, expected = *last_seq + 1;
    if (json_int64(json, "seq", expected, expected, &seq, NULL) || seq != expected)
        return cc_fail(err, CC_INVALID, "\"seq\" must be %lld", (long long)expected);
    *last_seq = seq;
    return CC_OK;
}

cc_status message_read(message_type type, const cJSON *json, int64_t *last_seq, room_message *out,
                       cc_error *err) {
    memset(out, 0, sizeof *out);
    if (TYPES[type].numbered && take_seq(json, last_seq, err))
        return CC_INVALID;
    return TYPES[type].read ? TYPES[type].read(json, out, err) : CC_OK;
}
