/* The messages that players send (docs/reference/protocol.md). Each is checked here, once, and
 * handlers see only the struct. */
#pragma once

#include <cjson/cJSON.h>

#include "core/bot/bot.h"
#include "server/base/player.h"
#include "server/room/forecast/turn_inputs.h"
#include "server/room/keys.h"

typedef enum {
    MESSAGE_UNKNOWN,
    MESSAGE_JOIN,
    MESSAGE_LEAVE,
    MESSAGE_LATENCY,
    MESSAGE_CHAT,
    MESSAGE_KEY,
    MESSAGE_RELEASE,
    MESSAGE_FORECASTS,
    MESSAGE_INPUT,
    MESSAGE_STEER,
    MESSAGE_THROW,
    MESSAGE_DASH,
    MESSAGE_PAUSE,
    MESSAGE_RETRY,
    MESSAGE_CONTINUE,
    MESSAGE_READY,
    MESSAGE_ADD_BOT,
    MESSAGE_KICK,
    MESSAGE_CHOOSE,
    MESSAGE_SELF_PACED,
    MESSAGE_AGAIN,
    MESSAGE_REWIND,
    MESSAGE_SPEED,
    MESSAGE_HINT,
} message_type;

/* The member that is named after its type. Strings are borrowed from the JSON. */
typedef union {
    struct {
        player who; /* as a guest, whatever the token */
        const char *token;
    } join;
    int latency_ms;
    const char *chat;
    struct {
        key_name name;
        key_state state;
    } key;
    struct {
        int round, seen_turn, waited_ms;
        turn_input given;
    } input;
    cc_direction steer;
    uint8_t throw_aim;
    bool pause, ready, half_speed;
    int rewind_ms;
    cc_bot_strength add_bot;
    int kick_seat;
    struct {
        const char *set; /* NULL, like 0 for the numbers, if it was left out */
        int cave, level;
    } choose;
} room_message;

message_type message_type_named(const char *name);
/* Such a message is limited only by the socket, and changes no document. */
bool message_is_frequent(message_type type);
/* CC_INVALID if it is malformed. If its type is numbered, `seq` must follow *last_seq, which is
 * then advanced. */
cc_status message_read(message_type type, const cJSON *json, int64_t *last_seq, room_message *out,
                       cc_error *err);
