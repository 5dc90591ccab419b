#include "server/people/spectators/rules.h"

#include <time.h>

#include "server/base/json.h"

static void drop_ended_mutes(chat_rules *self) {
    for (cJSON *each = cJSON_GetArrayItem(self->muted_until, 0), *next; each; each = next) {
        next = each->next;
        if (each->valuedouble <= (double)time(NULL))
            cJSON_Delete(cJSON_DetachItemViaPointer(self->muted_until, each));
    }
}

/* Leaves `id` empty if the field is absent. */
static cc_status read_player(const cJSON *json, const char *key, char id[PLAYER_ID_SIZE],
                             cc_error *err) {
    const char *text = NULL;
    cc_status status = json_string(json, key, &text, err);
    return status || !text ? status : player_id_parse(text, id, err);
}

static cc_status mute(chat_rules *self, const char *player_id, cc_error *err) {
    cJSON_DeleteItemFromObject(self->muted_until, player_id);
    if (cJSON_GetArraySize(self->muted_until) >= CHAT_MUTE_LIMIT)
        return cc_fail(err, CC_LIMIT, "a chat holds %d mutes; slow it down or close it",
                       CHAT_MUTE_LIMIT);
    if (!self->muted_until)
        self->muted_until = cJSON_CreateObject();
    bool added =
        cJSON_AddNumberToObject(self->muted_until, player_id, (double)(time(NULL) + CHAT_MUTE_S));
    return added ? CC_OK : cc_out_of_memory(err);
}

cc_status chat_rules_change(chat_rules *self, const cJSON *json, cc_error *err) {
    char muted[PLAYER_ID_SIZE] = "", unmuted[PLAYER_ID_SIZE] = "";
    int slow_s = self->slow_s;
    bool closed = self->closed;
    if (json_int(json, "slow_s", 0, CHAT_SLOW_MAX_S, &slow_s, err) ||
        json_bool(json, "closed", &closed, err) || read_player(json, "mute", muted, err) ||
        read_player(json, "unmute", unmuted, err))
        return CC_INVALID;
    drop_ended_mutes(self);
    cc_status status = *muted ? mute(self, muted, err) : CC_OK;
    if (status)
        return status;
    cJSON_DeleteItemFromObject(self->muted_until, unmuted);
    self->slow_s = slow_s;
    self->closed = closed;
    return CC_OK;
}

cc_status chat_rules_check(const chat_rules *self, const char *player_id, cc_error *err) {
    if (self->closed)
        return cc_fail(err, CC_FORBIDDEN, "this chat is closed");
    if (json_number(self->muted_until, player_id) > (double)time(NULL))
        return cc_fail(err, CC_FORBIDDEN, "you have been muted in this chat");
    return CC_OK;
}

bool chat_rules_are_usual(const chat_rules *self) {
    return !self->slow_s && !self->closed && cJSON_GetArraySize(self->muted_until) == 0;
}

cJSON *chat_rules_json(const chat_rules *self) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "slow_s", self->slow_s);
    cJSON_AddBoolToObject(json, "closed", self->closed);
    cJSON_AddItemToObject(json, "muted_until",
                          self->muted_until ? cJSON_Duplicate(self->muted_until, true)
                                            : cJSON_CreateObject());
    return json;
}

void chat_rules_restore(chat_rules *self, const cJSON *json) {
    chat_rules_free(self);
    self->muted_until = cJSON_Duplicate(cJSON_GetObjectItem(json, "muted_until"), true);
    chat_rules_change(self, json, NULL);
}

void chat_rules_free(chat_rules *self) {
    cJSON_Delete(self->muted_until);
    *self = (chat_rules){0};
}
