/* What an organiser or a moderator has set for one spectators' chat. */
#pragma once

#include <cjson/cJSON.h>

#include "server/base/player.h"

enum { CHAT_SLOW_MAX_S = 300, CHAT_MUTE_LIMIT = 500, CHAT_MUTE_S = 24 * 3600 };

/* Zeroed, it restricts nobody. */
typedef struct {
    int slow_s;
    bool closed;
    cJSON *muted_until; /* seconds since 1970, by player id; may be NULL */
} chat_rules;

/* Takes the fields `slow_s`, `closed`, `mute` and `unmute`. A failure changes nothing. */
cc_status chat_rules_change(chat_rules *self, const cJSON *json, cc_error *err);
/* CC_FORBIDDEN if the chat is closed, or they are muted in it. */
cc_status chat_rules_check(const chat_rules *self, const char *player_id, cc_error *err);
bool chat_rules_are_usual(const chat_rules *self);

/* The stored form, which the caller frees, and back. */
cJSON *chat_rules_json(const chat_rules *self);
void chat_rules_restore(chat_rules *self, const cJSON *json);
void chat_rules_free(chat_rules *self);
